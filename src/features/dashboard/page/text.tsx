// What steps and people wrote. It only ever becomes a text node.
import { useMemo, useState } from "preact/hooks";
import { count } from "../../../base/text/amounts.js";
import type { Excerpt, TextRef } from "../model.js";
import { boot, useExcerpt } from "./data.js";
import type { Loaded } from "./requests.js";
import { useScene } from "./tree.js";
import { Copy, Scroller } from "./widgets.js";

export function useText(text: TextRef): Loaded<Excerpt> {
  const loaded = useExcerpt(useScene().run.name, typeof text === "string" ? undefined : text.id);
  return useMemo(() => (typeof text === "string" ? { value: { head: text } } : loaded), [text, loaded]);
}

export function Unloaded({ loaded: { error, offline } }: { loaded: Loaded<unknown> }) {
  const { run } = useScene();
  return (
    <p class="cut">
      {error ?? (offline ? `${offline} Trying again…` : "Loading…")}
      {error && !boot.live && (
        <>
          {" "}
          See it with <code>baton dashboard {run.id} --serve</code>
        </>
      )}
    </p>
  );
}

export function Text({ text }: { text: TextRef }) {
  const loaded = useText(text);
  return loaded.value ? <Shown excerpt={loaded.value} /> : <Unloaded loaded={loaded} />;
}

/** JSON on one line is hard to read. It is indented only if that changes nothing else, such as a long number. */
function indented(text: string): string {
  if (!/^[[{]/.test(text)) return text;
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? JSON.stringify(value, null, 2) : text;
  } catch {
    return text;
  }
}

function Shown({ excerpt: { head, omitted, tail }, atEnd }: { excerpt: Excerpt; atEnd?: boolean }) {
  const { run } = useScene();
  return (
    <Scroller class="text" atEnd={atEnd}>
      <pre>{indented(head)}</pre>
      {omitted !== undefined && (
        <>
          <p class="cut">
            {count(omitted, "character")} cut here. <code>baton logs {run.id}</code> has them.
          </p>
          <pre>{tail}</pre>
        </>
      )}
    </Scroller>
  );
}

interface TitledProps {
  title: string;
  text: TextRef | undefined;
  /** It is not loaded until it is opened. */
  folded?: boolean;
  /** It opens at its end, where a failed step's log says why. */
  atEnd?: boolean;
}

export function Titled({ title, text, folded, atEnd }: TitledProps) {
  const [isOpen, setOpen] = useState(!folded);
  if (!text) return null;
  return (
    <details class="titled" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <Copyable title={title} text={text} atEnd={atEnd} />}
    </details>
  );
}

function Copyable({ title, text, atEnd }: TitledProps & { text: TextRef }) {
  const loaded = useText(text);
  const { value } = loaded;
  if (!value) return <Unloaded loaded={loaded} />;
  return (
    <>
      {value.omitted === undefined ? <Copy text={value.head} what={title} /> : <span class="tag corner">cut</span>}
      <Shown excerpt={value} atEnd={atEnd} />
    </>
  );
}
