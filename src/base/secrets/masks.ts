// What stands in a text where a secret was.

export const MASK = "***";

/** A mask as it is stored. The id tells it from a text's own asterisks, and finds the real text on this machine. */
const STORED = /\*\*\*\[([\da-f]{12})\]/g;
export const ID_LENGTH = 12;

/** Where a text holds a secret. */
export interface Span {
  start: number;
  end: number;
  /** For people, as in "the value of $NPM_TOKEN" or "a GitHub token". */
  what: string;
  /** The known value that it is a form of. */
  value?: string;
}

export function storedMask(id: string): string {
  return `${MASK}[${id}]`;
}

export function replaceMasks(text: string, replacement: (id: string) => string): string {
  return text.replace(STORED, (_, id: string) => replacement(id));
}

/** A stored text as people are shown it. */
export function plainMasks(text: string): string {
  return replaceMasks(text, () => MASK);
}

/** In order, with those that overlap made one. */
export function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else result.push({ ...span });
  }
  return result;
}

export function replaceSpans(text: string, spans: Span[], replacement: (secret: string, span: Span) => string): string {
  let result = "";
  let copied = 0;
  for (const span of merged(spans)) {
    result += text.slice(copied, span.start) + replacement(text.slice(span.start, span.end), span);
    copied = span.end;
  }
  return result + text.slice(copied);
}

/** A copy of a JSON value with each of its strings and keys changed. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (typeof value !== "object" || value === null) return value;
  if (![null, Object.prototype].includes(Object.getPrototypeOf(value))) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [change(key), mapStrings(inner, change)])) as T;
}
