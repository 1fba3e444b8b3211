// Values never enter a script's text: each reference becomes a variable, quoted for the place where it stands.
import type { Problem } from "../diagnostic.js";
import type { Command, Reference } from "../model.js";
import { scanScript } from "./commands.js";
import { checkCommands } from "./evaluators.js";
import { explain } from "./hazards.js";
import { MARK, type Quoting, type Slot } from "./syntax.js";

/** Where the template scanner found a reference. */
export interface Span {
  start: number;
  end: number;
  reference: Reference;
}

/** What goes before and after `${BATON_VALUE_n}`. None holds a backslash, so they work inside backticks too. */
const QUOTES: Record<Exclude<Quoting, "comment">, [string, string]> = {
  bare: ['"', '"'],
  double: ["", ""],
  single: [`'"`, `"'`],
  ansi: [`'"`, `"$'`],
};
const UNREAD: Slot = { quoting: "bare", hazards: new Set(["tooDeep"]) };

function slotsBetween(texts: string[]): Slot[] {
  const found = texts.length > 1 ? scanScript(texts.join(MARK)) : undefined;
  if (found) checkCommands(found.commands);
  return found?.slots ?? [];
}

/** `spans` are in the order of the source. */
export function bindCommand(source: string, spans: Span[]): { command: Command; problems: Problem[] } {
  const nul = source.indexOf(MARK);
  if (nul >= 0) {
    const message = "the command holds a NUL character, which bash cannot read";
    const problem = { code: "command-unreadable", message, fix: "Remove it.", start: nul, end: nul + 1 };
    return { command: { source, script: source, values: [] }, problems: [problem] };
  }
  const texts = [0, ...spans.map(({ end }) => end)].map((from, index) =>
    source.slice(from, spans[index]?.start).replaceAll("\\{{", "{{"),
  );
  const slots = slotsBetween(texts);
  const values: Reference[] = [];
  const numbers = new Map<string, number>();
  const problems: Problem[] = [];

  const bound = spans.map(({ start, end, reference }, index) => {
    const typed = source.slice(start, end);
    const { quoting, hazards } = slots[index] ?? UNREAD;
    if (quoting === "comment") return typed;
    const explanation = explain(hazards, typed);
    if (explanation) problems.push({ ...explanation, start, end });
    const key = JSON.stringify(reference);
    if (!numbers.has(key)) numbers.set(key, values.push(reference) - 1);
    const [before, after] = QUOTES[quoting];
    return `${before}\${BATON_VALUE_${numbers.get(key)}}${after}`;
  });
  const script = texts.map((text, index) => text + (bound[index] ?? "")).join("");
  return { command: { source, script, values }, problems };
}
