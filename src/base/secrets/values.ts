// Finds known values in a text: as they are, as programs commonly encode them, and wrapped over several lines.
import type { Span } from "./masks.js";

export interface KnownValue {
  value: string;
  /** As in "the value of $NPM_TOKEN". */
  what: string;
}

/** Masking anything shorter would shred ordinary text. */
const SHORTEST = 4;
const SHORTEST_LINE = 12;
/** A form is looked for by its first two pieces of this length. A line break can split only one of them. */
const ANCHOR = 4;
/** A line break, also as JSON writes it, with what a diff or an indent puts after it. */
const LINE_BREAK = /(?:\r?\n|(?:\\r)?\\n)[-+]?[ \t]{0,32}/y;
const LONGEST_BREAK = 37;

interface Form extends KnownValue {
  text: string;
  /** Where in `text` the anchor is. */
  offset: number;
}

export function valueFinder(values: KnownValue[]): (text: string) => Span[] {
  const byAnchor = new Map<string, Form[]>();
  for (const { value, what } of values) {
    for (const text of new Set(formsOf(value))) {
      for (const offset of text.length >= 2 * ANCHOR ? [0, ANCHOR] : [0]) {
        const anchor = text.slice(offset, offset + ANCHOR);
        byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), { text, value, what, offset }]);
      }
    }
  }
  if (byAnchor.size === 0) return () => [];
  const anchors = new RegExp([...byAnchor.keys()].map((anchor) => anchor.replace(/[^\w]/g, escaped)).join("|"), "g");
  return (text) => {
    const spans: Span[] = [];
    for (let match = anchors.exec(text); match; match = anchors.exec(text)) {
      anchors.lastIndex = match.index + 1;
      for (const form of byAnchor.get(match[0]) ?? []) {
        const span = spanAround(text, match.index, form);
        if (span) spans.push(span);
      }
    }
    return spans;
  };
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function spanAround(text: string, anchorAt: number, form: Form): Span | undefined {
  // The second anchor serves only where a break splits the first.
  const [nearest, farthest] = form.offset === 0 ? [0, 0] : [form.offset + 1, form.offset + LONGEST_BREAK];
  for (let start = anchorAt - nearest; start >= Math.max(0, anchorAt - farthest); start--) {
    const end = text[start] === form.text[0] ? endOf(text, start, form.text) : undefined;
    if (end !== undefined && end > anchorAt) return { start, end, what: form.what, value: form.value };
  }
  return undefined;
}

/** Where `form` ends if it starts here, not counting line breaks. */
function endOf(text: string, start: number, form: string): number | undefined {
  let at = start;
  for (let index = 0; index < form.length; index++, at++) {
    if (text[at] === form[index]) continue;
    LINE_BREAK.lastIndex = at;
    if (!LINE_BREAK.test(text)) return undefined;
    at = LINE_BREAK.lastIndex;
    // What looked like a diff's sign may be the form's own character.
    if (text[at] !== form[index] && text[--at] !== form[index]) return undefined;
  }
  return at;
}

function formsOf(secret: string): string[] {
  const value = secret.trim();
  if (value.length < SHORTEST) return [];
  const lines = value
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.length >= SHORTEST_LINE && !line.startsWith("-----"));
  const json = JSON.stringify(value).slice(1, -1);
  const escapes = [
    json,
    JSON.stringify(json).slice(1, -1),
    json.replaceAll("/", "\\/"),
    value.replaceAll("'", "'\\''"),
    new URLSearchParams({ v: value }).toString().slice(2),
    encodeURIComponent(Buffer.from(value).toString()),
  ];
  const base64 = base64Of(value);
  const hex = Buffer.from(value).toString("hex");
  const encodings = [
    ...base64,
    ...base64.map((form) => form.replaceAll("+", "-").replaceAll("/", "_")),
    // As in a Kubernetes secret that holds a registry's login.
    ...base64.flatMap(base64Of),
    hex,
    hex.toUpperCase(),
  ];
  return [value, ...lines, ...escapes, ...encodings.filter((form) => form.length >= 2 * ANCHOR)];
}

/** Base64 of a longer text holds the value at one of three alignments, less the characters shared with its neighbours. */
function base64Of(value: string): string[] {
  return [0, 1, 2].map((shift) => {
    const bytes = Buffer.from("\0".repeat(shift) + value);
    return bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
}
