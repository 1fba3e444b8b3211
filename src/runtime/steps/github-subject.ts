// What the steps that write to GitHub read from their keys and their place in the run.
import { UserError } from "../../base/errors.js";
import { asText, parseJson } from "../../workflow/language/values.js";
import type { Run } from "../journal/run.js";
import type { GitHubLink } from "./github-link.js";

/** Allows for a clock that is ahead of GitHub's. */
const CLOCK_SLACK_MS = 3600_000;

/** An empty text is an error too: it must not turn a step on one issue into a step on another. */
export function numberIn(key: string, text: string, what: string): number {
  if (/^\s*#?[1-9]\d{0,14}\s*$/.test(text)) return Number(text.replace("#", ""));
  throw new UserError(`\`${key}\` must be the number of ${what}, not "${text.trim().slice(0, 80)}"`);
}

/** The one that the step names, or else the run's own. */
export async function issueToActOn(named: string | undefined, link: GitHubLink, verb: string): Promise<number> {
  const issue = named?.trim() ? numberIn("issue", named, "an issue or pull request") : await link.issue();
  if (issue !== undefined) return issue;
  throw new UserError(`there is no issue or pull request to ${verb}: set \`issue\`, or run with --pr N`);
}

export function pullOf({ state }: Run, verb: string): number {
  const { pr } = state.start.origin;
  if (pr) return pr.number;
  throw new UserError(`there is no pull request to ${verb}: start the run from one, or with --pr N`);
}

/** A reference may give several names: as a JSON list, or between commas or on lines. */
export function namesIn(texts: string[]): string[] {
  const names = texts.flatMap((text) => {
    const list = parseJson(text);
    return Array.isArray(list) ? list.map(asText) : text.split(/[,\n]/);
  });
  return [...new Set(names.map((name) => name.trim()).filter(Boolean))];
}

/** Every round updates one post: `loop#2/say` is `loop/say`. An item keeps its number, as in `say#2/say`. */
export function withoutRounds(key: string): string {
  const parts = key.split("/");
  const idOf = (part = "") => part.replace(/#\d+$/, "");
  return parts.map((part, index) => (idOf(parts[index + 1]) === idOf(part) ? part : idOf(part))).join("/");
}

/** Nothing that this run has posted is older. */
export function beforeStart({ state }: Run): Date {
  return new Date(state.start.at - CLOCK_SLACK_MS);
}
