// YAML's own errors name a symptom. These name the slip that caused it.
import type { Range, Source } from "./source.js";

export interface Slip {
  code: string;
  message: string;
  fix: string;
}

export const UNQUOTED_TEMPLATE: Slip = {
  code: "unquoted-template",
  message: "YAML reads a value that starts with {{ as a mapping",
  fix: 'Put the whole value in quotes: "{{name}}".',
};

export const CURLY_QUOTES: Slip = {
  code: "curly-quotes",
  message: "curly quotes are not quotes to YAML",
  fix: `Use straight quotes ("). To keep the curly ones, put straight quotes around them.`,
};

const UNQUOTED_VALUE = {
  code: "unquoted-value",
  fix: "Put the whole value in quotes, or on the lines below a `|`.",
};

export function startsWithSyntax(character: string): Slip {
  return { ...UNQUOTED_VALUE, message: `YAML gives a meaning to the "${character}" that starts this value` };
}

/** Each pattern's group is the part of the line to point at. */
const IN_A_LINE: [RegExp, Slip][] = [
  [/^(```)/d, { code: "yaml-syntax", message: "this is a Markdown fence", fix: "Remove it, and the closing one." }],
  [/^[ -]*(\t+)/d, { code: "tab-indent", message: "this line is indented with a tab", fix: "Indent with spaces." }],
  [
    /^[ -]*(?:[\w-]+:)?([\u00a0\u2000-\u200b\u202f\u3000]+)/d,
    {
      code: "odd-space",
      message: "this is a no-break or full-width space, which YAML reads as a letter",
      fix: "Type an ordinary space in its place.",
    },
  ],
  [
    /^[ -]*(?:\w[\w-]* *)(：)/d,
    { code: "full-width-colon", message: "this colon is full-width (：)", fix: 'Write ":" and a space.' },
  ],
  [/^[ -]*(?:\w[\w-]*: +)?(\{\{)/d, UNQUOTED_TEMPLATE],
  [/^[ -]*(?:\w[\w-]*: +)?([“”‘’])/d, CURLY_QUOTES],
  [
    /^[ -]*\w[\w-]*(:)[^\s/]/d,
    { code: "missing-space", message: "a key's colon needs a space after it", fix: "Add a space after the colon." },
  ],
  [
    /^[ -]*\w[\w-]*: +[^\s"'[{|>#&][^#]*?(:)(?: |$)/d,
    { ...UNQUOTED_VALUE, message: 'YAML reads the ": " in this value as the start of another mapping' },
  ],
];

const LONGEST_LINE = 2000;

/** The slip on the line that holds `offset`, if it shows a known one. */
export function slipAt(source: Source, offset: number): (Slip & { at: Range }) | undefined {
  const line = source.lineAt(offset);
  for (const [pattern, slip] of IN_A_LINE) {
    const found = pattern.exec(line.text.slice(0, LONGEST_LINE))?.indices?.[1];
    if (found) return { ...slip, at: { start: line.start + found[0], end: line.start + found[1] } };
  }
  return undefined;
}

export function reportSlip(source: Source, at: Range, { code, message, fix }: Slip): void {
  source.error(at, code, message, fix);
}

const COMMENT = / +(#)(.?)/dy;

/** In `prompt: Fix issue #12` the number is a comment. It is valid YAML, so only what looks unmeant is reported. */
export function warnIfCutShort(source: Source, value: string, end: number): void {
  if (source.text[end] !== " ") return;
  COMMENT.lastIndex = end;
  const comment = COMMENT.exec(source.text);
  const [start = end] = comment?.indices?.[1] ?? [];
  const isInQuotes = value.split('"').length % 2 === 0;
  if (!comment || !(isInQuotes || /[\d{]/.test(comment[2] ?? ""))) return;
  const message = "YAML takes the rest of this line for a comment";
  source.warn({ start, end: source.lineAt(start).end }, "cut-by-comment", message, UNQUOTED_VALUE.fix);
}
