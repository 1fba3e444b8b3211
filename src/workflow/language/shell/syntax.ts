// What the scanner finds out about a script.
import type { Hazard } from "./hazards.js";

/** Stands for a reference while a script is scanned. No bash script can hold this character. */
export const MARK = "\0";

/** Starts the value in the text of the word `a=(x y)`, to tell it from `a="(x y)"`. */
export const ARRAY_LITERAL = "\u0001";

/** `double` also covers here-documents, and `ansi` is `$'...'`. */
export type Quoting = "bare" | "double" | "single" | "ansi" | "comment";

/** The place of one reference. */
export interface Slot {
  quoting: Quoting;
  hazards: Set<Hazard>;
}

export interface Word {
  /** Without its quotes. An expansion is cut down to `$`, and there is one MARK for each slot. */
  text: string;
  /** Those inside its expansions too. */
  slots: Slot[];
}

export interface SimpleCommand {
  assignments: Word[];
  words: Word[];
  /** Here-documents, here-strings and `< <(...)`. */
  input: Word[];
  pipedFrom?: SimpleCommand;
}

export interface Findings {
  /** In the order of the script. */
  slots: Slot[];
  commands: SimpleCommand[];
}

export function flag(slots: Slot[] | undefined, hazard: Hazard): void {
  for (const slot of slots ?? []) slot.hazards.add(hazard);
}
