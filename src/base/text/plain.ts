import { stripVTControlCharacters } from "node:util";

/** Others' text, made safe for a terminal: it cannot move the cursor, recolour the screen or reorder a line. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

/** What a terminal is left showing of a line that was redrawn with `\r`. */
export function lastDrawn(line: string): string {
  return line.includes("\r") ? (line.split("\r").findLast((drawing) => drawing !== "") ?? "") : line;
}

/** `printable` for a program's output, in which a progress bar redraws its line. */
export function printableOutput(text: string): string {
  return printable(text.includes("\r") ? text.split("\n").map(lastDrawn).join("\n") : text);
}

/** For text that a person vets, such as a command: `printable` would drop parts of it, and this spells them out. */
export function revealed(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Cf}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, " ").trim();
}

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

/** One word for a shell, whatever it holds. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
