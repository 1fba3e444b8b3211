// What a comment asks of Baton. Only its very start counts, so a quoted or fenced command asks nothing.
import { parseDuration } from "../workflow/language/duration.js";
import type { Budget } from "../workflow/language/model.js";
import { suggest } from "../workflow/language/suggest.js";

export const VERBS = [
  "approve",
  "reject",
  "answer",
  "resume",
  "abort",
  "force-pass",
  "reset-iteration",
  "status",
] as const;
export type Verb = (typeof VERBS)[number];

export interface Order {
  kind: "order";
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
  | Order
  /** Any other `/word`, whole. It may be a workflow's command, or meant for another bot. */
  | { kind: "command"; text: string }
  /** `/baton` and free text. */
  | { kind: "message"; text: string }
  | { kind: "help" }
  | { kind: "mistake"; problem: string };

const BUDGET_FLAGS = new Map<string, keyof Budget>([
  ["--max-tokens", "tokens"],
  ["--max-time", "seconds"],
  ["--max-api-calls", "apiCalls"],
  ["--max-cost", "cost"],
]);
const SWITCHES = new Map<string, "adopt" | "skip" | "takeOver">([
  ["--adopt", "adopt"],
  ["--skip", "skip"],
  ["--take-over", "takeOver"],
]);
const COMMON_FLAGS = ["--run", "--step"];
const RESUME_FLAGS = [...COMMON_FLAGS, ...SWITCHES.keys(), ...BUDGET_FLAGS.keys()];

/** The ids that runs get on GitHub: from an Actions run, or from a comment. */
const RUN_ID = /^gh-c?\d+$/;

export function parseSlash(body: string): Slash | undefined {
  const text = body.replace(/\r\n?/g, "\n").trim().replace(/^／/, "/");
  if (!/^\/\p{L}/u.test(text)) return undefined;
  const [name, message] = firstWord(text);
  if (!/^\/baton[:,]?$/i.test(name)) return { kind: "command", text };
  const [word, rest] = firstWord(message);
  const typed = word.toLowerCase().replace(/[.!,:。！，：]$/, "");
  if (message === "" || (typed === "help" && rest === "")) return { kind: "help" };
  const verb = VERBS.find((known) => known === typed);
  return verb ? readOrder(verb, rest) : { kind: "message", text: message };
}

export function firstWord(text: string): [word: string, rest: string] {
  const end = text.search(/\s|$/);
  return [text.slice(0, end), text.slice(end).trimStart()];
}

/** The run's id and the flags come first, in any order. Whatever follows is text, kept as typed. */
function readOrder(verb: Verb, words: string): Slash {
  const order: Order = { kind: "order", verb, budget: {}, text: words };
  const flags = verb === "resume" ? RESUME_FLAGS : COMMON_FLAGS;
  for (;;) {
    const [word, rest] = firstWord(order.text);
    if (word === "--") return { ...order, text: rest };
    if (order.run === undefined && RUN_ID.test(word.replaceAll("`", ""))) {
      Object.assign(order, { run: word.replaceAll("`", ""), text: rest });
      continue;
    }
    if (!/^--[a-z]/.test(word)) return order;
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
      Object.assign(order, { [setting]: true, text: rest });
      continue;
    }
    const [value, after] = attached === undefined ? firstWord(rest) : [attached, rest];
    if (value === "") return mistake(`${flag} needs a value.`);
    order.text = after;
    const limit = BUDGET_FLAGS.get(flag);
    if (!limit) order[flag === "--run" ? "run" : "step"] = value;
    else {
      const amount = limit === "seconds" ? parseDuration(value) : Number(value.replace(/[,_](?=\d{3}(?!\d))/g, ""));
      if (!amount || amount < 0 || !Number.isFinite(amount)) return mistake(`${flag} needs a number above 0.`);
      order.budget[limit] = amount;
    }
  }
}

function mistake(problem: string): Slash {
  return { kind: "mistake", problem };
}
