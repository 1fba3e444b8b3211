import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { boot } from "./data.js";
import { moment } from "./format.js";
import type { Loaded } from "./requests.js";
import { hrefOf, lastList } from "./route.js";

interface Props {
  /** For the browser's tab. */
  title: string;
  loaded: Loaded<unknown>;
  isRun?: boolean;
  children: ComponentChildren;
}

/** What is around every view: the way back, and how fresh the data is. */
export function Frame({ title, loaded, isRun, children }: Props) {
  useEffect(() => {
    document.title = `${title} · Baton`;
  }, [title]);
  return (
    <>
      <header class="top">
        <span class="brand">Baton</span>
        {isRun && (boot.live || !boot.only) && (
          <a class="link" href={hrefOf(lastList)}>
            ← All runs
          </a>
        )}
        <span class="freshness" role="status">
          {!boot.live ? (
            `As of ${moment(boot.writtenAt)}`
          ) : loaded.offline ? (
            <span class="pulse is-failed">{loaded.offline}</span>
          ) : (
            <span class="pulse is-success">Live</span>
          )}
        </span>
      </header>
      <main>{children}</main>
    </>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h1>{title}</h1>
      {children}
    </div>
  );
}
