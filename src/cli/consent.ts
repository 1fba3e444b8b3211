// Asks before commits of the person's own go to origin along with a run.
import { count } from "../base/text/amounts.js";
import { indent, oneLine } from "../base/text/plain.js";
import { canAsk, confirm } from "./ask.js";
import type { CommonOptions } from "./define.js";
import { tell } from "./notes.js";

const MOST_SHOWN = 10;

/** `what` would publish them, as in "The pull request". With no terminal only `--yes` agrees. */
export async function agreesToPublish(what: string, commits: string[], { yes }: CommonOptions): Promise<boolean> {
  if (!yes && !canAsk()) return false;
  const more = commits.length > MOST_SHOWN ? [`and ${commits.length - MOST_SHOWN} more`] : [];
  const list = [...commits.slice(0, MOST_SHOWN).map(oneLine), ...more].join("\n");
  tell(`${what} would publish ${count(commits.length, "commit")} that origin lacks:\n${indent(list)}`);
  return confirm(`Publish ${commits.length === 1 ? "it" : "them"}?`, { yes });
}
