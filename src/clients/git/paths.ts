// File names as git has them: any bytes. A byte that is not UTF-8 is kept as a lone surrogate, which JSON preserves.
import { isUtf8 } from "node:buffer";

const ESCAPE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;

/** The fields of a listing that git printed with `-z`. */
export function splitFields(listing: Buffer): string[] {
  const fields = isUtf8(listing) ? listing.toString().split("\0") : listing.toString("latin1").split("\0").map(decode);
  return fields.filter(Boolean);
}

function decode(latin1: string): string {
  const bytes = Buffer.from(latin1, "latin1");
  if (isUtf8(bytes)) return bytes.toString();
  return latin1.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(ESCAPE + byte.charCodeAt(0)));
}

function encode(text: string): Buffer {
  const parts = text.split(ESCAPED_BYTE);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - ESCAPE) : Buffer.from(part))));
}

/** Input for a command that reads with `-z`. */
export function joinFields(fields: string[]): Buffer {
  return encode(fields.map((field) => `${field}\0`).join(""));
}

/** A path in a folder, for `node:fs`. */
export function onDisk(folder: string, path: string): Buffer | string {
  const whole = `${folder}/${path}`;
  return ESCAPED_BYTE.test(whole) ? encode(whole) : whole;
}

/** The folders above a path, outermost first: `a` and `a/b` for `a/b/c`. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index));
}

/** Says whether a path is one of these, or is under one that ends in a slash. */
export function covering(paths: Iterable<string>): (path: string) => boolean {
  const known = new Set(paths);
  return (path) => known.has(path) || foldersAbove(path).some((folder) => known.has(`${folder}/`));
}

/** In double quotes, as git reads a path on a line of its input, or a value in its settings. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
