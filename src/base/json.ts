// JSON whose numbers keep their digits. JSON.parse rounds a long id, and makes 3.1 of the version 3.10.
import { compareNumber, isNumber, LosslessNumber, stringify } from "lossless-json";

/** A number that a JavaScript number would print differently. Every other number is a plain one. */
export class ExactNumber extends LosslessNumber {
  /** For JSON.stringify, and readers that want the nearest plain number. */
  toJSON(): number {
    return Number(this.value);
  }
}

export type Json = null | boolean | number | ExactNumber | string | Json[] | { [key: string]: Json };

/** Without a match every number is a short integer, which JSON.parse keeps. */
const MAY_LOSE_DIGITS = /(?:^|[:,[])\s*(?:-0|-?\d{16}|-?\d+[.eE])/;
const ESCAPE_QUOTE_OR_NUMBER = /\\.|"|-?\d[\d.eE+-]*/g;

/** The number that prints as this text, if the text is a number in JSON. */
export function exactNumber(text: string): number | ExactNumber | undefined {
  if (!isNumber(text)) return undefined;
  return String(Number(text)) === text ? Number(text) : new ExactNumber(text);
}

export function isNumeric(value: unknown): value is number | ExactNumber {
  return typeof value === "number" || value instanceof ExactNumber;
}

/** Negative, zero or positive, by every digit. */
export function compareNumbers(left: number | ExactNumber, right: number | ExactNumber): number {
  return compareNumber(left.toString(), right.toString());
}

/**
 * As JSON.parse, which is given each exact number as a marked text. The library's own parser builds a text a character
 * at a time, at some 30 bytes each, and Node 20's does not show a reviver the source.
 */
export function readJson<T = Json>(text: string): T {
  const plain: T = JSON.parse(text);
  if (!MAY_LOSE_DIGITS.test(text)) return plain;
  const mark = crypto.randomUUID();
  let inText = false;
  const marked = text.replace(ESCAPE_QUOTE_OR_NUMBER, (token) => {
    if (token === '"') inText = !inText;
    return inText || !(exactNumber(token) instanceof ExactNumber) ? token : `"${mark}${token}"`;
  });
  if (marked.length === text.length) return plain;
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "string" && value.startsWith(mark) ? new ExactNumber(value.slice(mark.length)) : value,
  );
}

/** As JSON.stringify. Use it for whatever may hold an input, an output or an item. */
export function writeJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? "null";
}

/** A copy with the nearest plain number for each exact one. */
export function withPlainNumbers(value: Json): Json {
  return JSON.parse(writeJson(value));
}
