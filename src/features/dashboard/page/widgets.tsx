import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { number } from "../../../base/text/amounts.js";
import type { Link } from "../model.js";
import { ago, moment } from "./format.js";
import { useKeys } from "./keys.js";

const NEAR_END = 24;

/** By the reader's clock, even in a file that was written long ago. */
export function When({ at }: { at: number }) {
  return <span title={moment(at)}>{ago(at, Date.now())}</span>;
}

export function OutsideLink({ link }: { link: Link }) {
  return (
    <a class="link" href={link.url} rel="noreferrer">
      {link.label}
    </a>
  );
}

export function Copy({ text, what }: { text: string; what: string }) {
  const [copied, setCopied] = useState<string>();
  // A page on plain HTTP, away from loopback, has no clipboard.
  if (!navigator.clipboard) return null;
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <button type="button" class="small" aria-label={`Copy ${what}`} onClick={copy} onBlur={() => setCopied(undefined)}>
      {copied === text ? "Copied" : "Copy"}
    </button>
  );
}

export function Search({ label, value, onChange }: { label: string; value: string; onChange(value: string): void }) {
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.focus() });
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={`${label}  ( / )`}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

/** Whether every word of a query is in the text. */
export function matches(query: string, text: string): boolean {
  const lower = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

/** Draws a long list a page at a time. `more` is the button for the next page. */
export function usePaged<Item>(items: Item[], pageSize: number): { shown: Item[]; more: ComponentChildren } {
  const [pages, setPages] = useState(1);
  const left = items.length - pages * pageSize;
  const more = left > 0 && (
    <button type="button" class="more" onClick={() => setPages(pages + 1)}>
      Show {number(Math.min(left, pageSize))} more{left > pageSize && ` of ${number(left)}`}
    </button>
  );
  return { shown: items.slice(0, pages * pageSize), more };
}

/** Rows without a value are left out. */
export function Facts({ rows }: { rows: [label: string, value: ComponentChildren][] }) {
  return (
    <dl class="facts">
      {rows.map(
        ([label, value]) =>
          (value || value === 0) && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

interface ScrollerProps {
  class: string;
  /** It opens at its end, and stays there as it grows, unless the reader has scrolled up. */
  atEnd?: boolean;
  children: ComponentChildren;
}

/** A box that scrolls must be reachable from the keyboard. */
export function Scroller({ class: kind, atEnd, children }: ScrollerProps) {
  const box = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (atEnd && follows.current) box.current?.scrollTo(0, box.current.scrollHeight);
  });
  const onScroll = ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: { currentTarget: Element }) => {
    follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <div class={`scroller ${kind}`} tabIndex={0} ref={box} onScroll={onScroll}>
      {children}
    </div>
  );
}
