// What every source of history is boiled down to, and what the detectors find in it.
import type { Json } from "../../workflow/language/model.js";

export type Source = "run" | "git" | "claude" | "codex" | "hermes";

/** One use of a tool. */
export interface Move {
  kind: "command" | "search" | "fetch" | "write" | "tool";
  /** The same for every use of the same kind: `npm run build`, `git tag`, `search`. */
  shape: string;
  /** The command line, query, address or path. */
  detail: string;
}

/** One thing that a person did: a request to an agent, a commit, or a run started by hand. It holds no secret. */
export interface Activity {
  source: Source;
  /** Milliseconds since the epoch. */
  at: number;
  /** The session, commit or run. */
  id: string;
  /** The request, the commit's subject, or the workflow's name. */
  text: string;
  moves: Move[];
  /** What a commit changed. */
  files?: string[];
  /** What a run was given. */
  inputs?: Record<string, string>;
}

/** A workflow file's content, less its name, description and trigger. */
export interface Draft {
  inputs: { [key: string]: Json }[];
  steps: { [key: string]: Json }[];
}

export interface Habit {
  mode: "history" | "tool_sequence" | "time_pattern";
  name: string;
  /** What was done, in a line. */
  summary: string;
  /** Oldest first. */
  occurrences: Activity[];
  confidence: number;
  /** Five-field cron, for a time pattern. */
  schedule?: string;
  draft: Draft;
}

const LEAST_OCCASIONS = 3;
const SITTING = 30 * 60_000;

/** 0.75 for three occasions, and nearer 1 with each more; 0 for fewer. Tries in one sitting are one occasion. */
export function repetition(occurrences: Activity[]): number {
  const latest = new Map<string, number>();
  let occasions = 0;
  for (const { source, id, at } of occurrences) {
    const sitting = source === "git" ? source : id;
    if (at - (latest.get(sitting) ?? -Infinity) > SITTING) occasions++;
    latest.set(sitting, at);
  }
  return occasions < LEAST_OCCASIONS ? 0 : occasions / (occasions + 1);
}

/** Adds to the list under a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The items grouped by key, the largest group first. */
export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | number): Item[][] {
  const groups = new Map<string | number, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()].sort((one, other) => other.length - one.length);
}
