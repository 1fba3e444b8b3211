// What steps and people wrote. It only ever becomes a text node.
import { useMemo, useState } from "preact/hooks";
import { count } from "../../../base/text/amounts.js";
import type { Excerpt, TextRef } from "../model.js";
import { boot, type Loaded, useExcerpt } from "./data.js";
import { useScene } from "./tree.js";
import { Copy, Scroller } from "./widgets.js";

export function useText(text: TextRef): Loaded<Excerpt> {
  const loaded = useExcerpt(useScene().run.name, typeof text === "string" ? undefined : text.id);
  return useMemo(() => (typeof text === "string" ? { value: { head: text } } : loaded), [text, loaded]);
}

export function Unloaded({ error }: { error: string | undefined }) {
  const { run } = useScene();
  return (
    <p class="cut">
      {error ?? "Loading…"}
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
  const { value, error } = useText(text);
  return value ? <Shown excerpt={value} /> : <Unloaded error={error} />;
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

function Shown({ excerpt: { head, omitted, tail } }: { excerpt: Excerpt }) {
  const { run } = useScene();
  return (
    <Scroller class="text">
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

/** A text under a heading. One that is `folded` is not loaded until it is opened. */
export function Titled({ title, text, folded }: { title: string; text: TextRef | undefined; folded?: boolean }) {
  const [isOpen, setOpen] = useState(!folded);
  if (!text) return null;
  return (
    <details class="titled" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && <Copyable title={title} text={text} />}
    </details>
  );
}

function Copyable({ title, text }: { title: string; text: TextRef }) {
  const { value, error } = useText(text);
  if (!value) return <Unloaded error={error} />;
  return (
    <>
      {value.omitted === undefined ? <Copy text={value.head} what={title} /> : <span class="tag corner">cut</span>}
      <Shown excerpt={value} />
    </>
  );
}
