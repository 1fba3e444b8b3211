// Which branch and pull request a run's commits go to.
import { UserError } from "../../base/errors.js";
import { currentBranch } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import type { GitHub } from "../../clients/github/client.js";
import { findFollowUp, type OpenPull, openPullFrom } from "../../clients/github/own-pulls.js";
import { lookUpPull } from "../../clients/github/pulls.js";
import { defaultBranch } from "../../clients/github/repository.js";
import type { Origin } from "../../engine/events.js";
import type { GitHubWork } from "../../engine/task.js";
import type { OpenPrAction } from "../../workflow/step-types/open-pr.js";
import type { Run } from "../journal/run.js";

type OpenPrWork = GitHubWork<OpenPrAction["type"]>;
type Values = OpenPrWork["values"];

export interface Target {
  head: string;
  base: string;
  /** The pull request that is open from `head`. */
  open?: OpenPull;
  /** The run is about that pull request, or about the issue for which its workflow opened it. */
  isFollowUp: boolean;
}

export async function targetOf(github: GitHub, git: Git, run: Run, work: OpenPrWork): Promise<Target> {
  const { values, patternBranch } = work;
  const trunk = await defaultBranch(github);
  const followed = await pullToFollow(github, run, values);
  if (followed && followed.head !== trunk) {
    return { head: followed.head, base: followed.base, open: followed, isFollowUp: true };
  }
  const { base: began, origin } = run.state.start;
  const named = values.branch || patternBranch;
  // The branch of a pull request that has closed is no place for more work, and no base for it.
  const closed = followed || wantsOwnPull(values, origin.pr) ? undefined : origin.pr;
  const base = (values.base ?? closed?.base ?? (began.branch === named ? trunk : began.branch)) || trunk;
  const isTaken = (name: string) => name === base || name === trunk;
  const current = currentBranch(git);
  const head = named || (current && !isTaken(current) && current !== closed?.head ? current : `baton/${run.id}`);
  if (isTaken(head)) throw new UserError(`${work.type} does not push to "${head}": name another \`branch\``);
  return { head, base, open: await openPullFrom(github, head), isFollowUp: false };
}

/** A step that names another branch, or the pull request's own as its base, asks for a pull request of its own. */
function wantsOwnPull({ branch, base }: Values, pr: Origin["pr"]): boolean {
  return branch ? branch !== pr?.head : pr !== undefined && base === pr.head;
}

async function pullToFollow(github: GitHub, run: Run, values: Values): Promise<OpenPull | undefined> {
  const { pr, issue, trigger } = run.state.start.origin;
  if (wantsOwnPull(values, pr)) return undefined;
  // An earlier command may have opened one since this run began.
  if (!pr) return issue && trigger === "command" ? findFollowUp(github, run.state.workflow.name, issue) : undefined;
  const open = await openPullFrom(github, pr.head);
  if (open?.number === pr.number) return open;
  if (!(await lookUpPull(github, pr.number)).isFork) return undefined;
  throw new UserError(`pull request #${pr.number} comes from a fork, to which Baton does not push`);
}
