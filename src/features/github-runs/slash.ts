// What a comment asks of Baton. Only its very start counts, so a quoted or fenced command asks nothing.
import { explanationOf, spellCommand } from "../../base/errors.js";
import { BUDGET_FLAGS } from "../../engine/budget.js";
import { BLANKS, SLASHES } from "../../workflow/compile/wiring.js";
import { parseDuration } from "../../workflow/language/duration.js";
import type { Budget } from "../../workflow/language/model.js";
import { suggest } from "../../workflow/language/suggest.js";

export const VERBS = [
  "approve",
  "revise",
  "reject",
  "answer",
  "resume",
  "abort",
  "force-pass",
  "reset-iteration",
  "status",
] as const;
export type Verb = (typeof VERBS)[number];

export interface RunCommand {
  kind: "run";
  verb: Verb;
  run?: string;
  step?: string;
  adopt?: boolean;
  skip?: boolean;
  takeOver?: boolean;
  budget: Partial<Budget>;
  /** An answer, or a reason. It may start with a step's id, which only the run can tell. */
  text: string;
}

export type Slash =
  | RunCommand
  /** Any other `/word`, whole. It may be a workflow's command, or meant for another bot. */
  | { kind: "command"; text: string }
  /** `/baton` and free text. */
  | { kind: "message"; text: string }
  | { kind: "help" }
  | { kind: "mistake"; problem: string };

const BUDGETS = new Map(Object.entries(BUDGET_FLAGS).map(([name, flag]) => [flag as string, name as keyof Budget]));
const SWITCHES = new Map<string, "adopt" | "skip" | "takeOver">([
  ["--adopt", "adopt"],
  ["--skip", "skip"],
  ["--take-over", "takeOver"],
]);
const COMMON_FLAGS = ["--run", "--step"];
const RESUME_FLAGS = [...COMMON_FLAGS, ...SWITCHES.keys(), ...BUDGETS.keys()];

/** The ids that runs get on GitHub: from an Actions run, or from a comment. */
const RUN_ID = /^gh-c?\d+$/;

export function parseSlash(body: string): Slash | undefined {
  if (![...BLANKS, ...SLASHES].some((opening) => body.startsWith(opening))) return undefined;
  const text = body.replace(/\r\n?/g, "\n").trim().replace(/^／/, "/");
  if (!/^\/\p{L}/u.test(text)) return undefined;
  const [name, message] = firstWord(text);
  if (!/^\/baton[:,]?$/i.test(name)) return { kind: "command", text };
  const [word, rest] = firstWord(message);
  const typed = word.toLowerCase().replace(/[.!,:。！，：]$/, "");
  if (message === "" || (typed === "help" && rest === "")) return { kind: "help" };
  const verb = VERBS.find((known) => known === typed);
  return verb ? readRunCommand(verb, rest) : { kind: "message", text: message };
}

/** An error for people who read it on GitHub, where each of `VERBS` is a comment. */
export function explainInComment(error: unknown): string {
  return explanationOf(error, (next) =>
    spellCommand(next, VERBS.some((verb) => verb === next.verb) ? "/baton" : "baton"),
  );
}

export function firstWord(text: string): [word: string, rest: string] {
  const end = text.search(/\s|$/);
  return [text.slice(0, end), text.slice(end).trimStart()];
}

/** The run's id and the flags come first, in any order. Whatever follows is text, kept as typed. */
function readRunCommand(verb: Verb, words: string): Slash {
  const command: RunCommand = { kind: "run", verb, budget: {}, text: words };
  const flags = verb === "resume" ? RESUME_FLAGS : COMMON_FLAGS;
  for (;;) {
    const [word, rest] = firstWord(command.text);
    if (word === "--") return { ...command, text: rest };
    if (command.run === undefined && RUN_ID.test(word.replaceAll("`", ""))) {
      Object.assign(command, { run: word.replaceAll("`", ""), text: rest });
      continue;
    }
    if (!/^--[a-z]/.test(word)) return command;
    const [flag = "", attached] = word.split(/=(.*)/s);
    if (!flags.includes(flag)) {
      const meant = suggest(flag, flags);
      return mistake(
        `${verb} has no option ${flag}. ${meant ? `Did you mean ${meant}?` : `It takes ${flags.join(", ")}.`}`,
      );
    }
    const setting = SWITCHES.get(flag);
    if (setting) {
      if (attached !== undefined) return mistake(`${flag} takes no value.`);
      Object.assign(command, { [setting]: true, text: rest });
      continue;
    }
    const [value, after] = attached === undefined ? firstWord(rest) : [attached, rest];
    if (value === "") return mistake(`${flag} needs a value.`);
    command.text = after;
    const limit = BUDGETS.get(flag);
    if (!limit) command[flag === "--run" ? "run" : "step"] = value;
    else {
      const amount = limit === "seconds" ? parseDuration(value) : Number(value.replace(/[,_](?=\d{3}(?!\d))/g, ""));
      if (!amount || amount < 0 || !Number.isFinite(amount)) return mistake(`${flag} needs a number above 0.`);
      command.budget[limit] = amount;
    }
  }
}

function mistake(problem: string): Slash {
  return { kind: "mistake", problem };
}
