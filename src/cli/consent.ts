// Asks before commits of the person's own go to origin along with a run.

import { count } from "../base/text/amounts.js";
import { indent, oneLine } from "../base/text/plain.js";
import type { Run } from "../runtime/journal/run.js";
import { commitsToAgreeTo, noteAgreement } from "../runtime/secrets/outgoing.js";
import { canAsk, confirm } from "./ask.js";
import type { CommonOptions } from "./define.js";
import { tell, warn } from "./notes.js";

const MOST_SHOWN = 10;

export interface ConsentOptions extends CommonOptions {
  /** Whether the person gave `--yes`, where a command has since set `yes` for itself. */
  agrees?: boolean;
}

/** Asked before the steps act, since nobody may be there when the pull request is due. */
export async function askAboutOwnCommits(run: Run, { yes, agrees = yes }: ConsentOptions): Promise<void> {
  const commits = await commitsToAgreeTo(run);
  if (commits.length === 0) return;
  if (await agreesToPublish("The run's pull request", commits, { yes: agrees })) noteAgreement(run);
  else warn("the run rests on commits that origin lacks, and opens no pull request until you push them or add --yes");
}

/** `what` would publish them, as in "The pull request". With no terminal only `--yes` agrees. */
export async function agreesToPublish(what: string, commits: string[], { yes }: CommonOptions): Promise<boolean> {
  if (!yes && !canAsk()) return false;
  const more = commits.length > MOST_SHOWN ? [`and ${commits.length - MOST_SHOWN} more`] : [];
  const list = [...commits.slice(0, MOST_SHOWN).map(oneLine), ...more].join("\n");
  tell(`${what} would publish ${count(commits.length, "commit")} that origin lacks:\n${indent(list)}`);
  return confirm(`Publish ${commits.length === 1 ? "it" : "them"}?`, { yes });
}
