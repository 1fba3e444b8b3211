// Gets a run's commits onto the branch of its pull request, losing nobody else's.
import { UserError } from "../../base/errors.js";
import { agentBranchRef, noteAgentBranch } from "../../clients/git/agent-branches.js";
import type { Git } from "../../clients/git/git.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { fetchBranch, isRunnersWork, moveBranch, refusalOf } from "../../clients/git/publish.js";
import { isAncestor } from "../../clients/git/refs.js";
import { changeRecord } from "../../clients/git/remote-record.js";
import { commitsBeyond, replay } from "../../clients/git/replay.js";
import type { GitHub } from "../../clients/github/client.js";
import { hasClosedPull } from "../../clients/github/own-pulls.js";
import type { Run } from "../journal/run.js";
import { holdsAgentWork } from "../sandbox/grants.js";
import { isOnRunner, requirePublishable } from "../secrets/outgoing.js";
import type { Target } from "./open-pr-target.js";

const OWN_COMMIT = "commit/";
const MOST_TRIES = 4;

interface Push {
  run: Run;
  github: GitHub;
  /** In the person's checkout, so that a hook is theirs and never one that the run's work supplies. */
  git: Git;
  target: Target;
}

/** Gives the branch's new tip, and whether the run's commits are all that it holds beyond its base. */
export async function pushWork(push: Push, work: string): Promise<{ tip: string; isWhole: boolean }> {
  const { run, git, target } = push;
  const { head, base } = target;
  const baseTip = await fetchBranch(git, base);
  if (!baseTip) throw new UserError(`origin has no branch "${base}"`, "Push it, or give the step another `base`.");
  let commit = work;
  let tip = await fetchBranch(git, head);
  for (let tries = 1; ; tries++) {
    const next = tip ? await joined(push, commit, tip, baseTip) : commit;
    if (!target.isFollowUp && (await isAncestor(git, next, baseTip))) {
      throw new UserError(`there is no commit beyond "${base}" to open a pull request for`);
    }
    const known = tip ? [baseTip, tip] : [baseTip];
    await requirePublishable(run, next, known);
    // HEAD stays where it is, so a later try makes these commits afresh and has to know them as the run's own.
    for (const id of await commitsBeyond(git, next, known)) {
      run.record({ type: "marked", name: OWN_COMMIT + id, value: true });
    }
    run.journal.flush();
    // First, since the push may start a run on the branch.
    if (next !== tip && holdsAgentWork(run.state)) await markAsAgents(push);
    try {
      if (next !== tip) await moveBranch(git, head, next, { from: tip, verify: !isOnRunner(run) });
      return { tip: next, isWhole: next === commit };
    } catch (error) {
      const refusal = refusalOf(error);
      if (tries === MOST_TRIES || !refusal) throw error;
      if (refusal === "workflows") {
        if (target.isFollowUp || (await isAncestor(git, baseTip, commit))) throw error;
        commit = await replayOnto(push, await commitsBeyond(git, commit, [baseTip]), baseTip, base);
      }
      tip = await fetchBranch(git, head);
    }
  }
}

async function markAsAgents({ run, git, target: { head } }: Push): Promise<void> {
  const { repo } = run.environment;
  if (head !== run.state.start.base.branch) noteAgentBranch(repo, head);
  const record = JSON.stringify({ version: 1, at: Date.now() });
  await changeRecord(git, agentBranchRef(head), async () => record);
}

/** The commit to move the branch to from `tip`. */
async function joined(push: Push, commit: string, tip: string, baseTip: string): Promise<string> {
  const { run, git, target } = push;
  const { base: began, origin } = run.state.start;
  const theirs = (await commitsBeyond(git, tip, [baseTip])).filter((id) => !run.state.marks.has(OWN_COMMIT + id));
  const onto = theirs.at(-1);
  if (onto === undefined) return commit;
  // A runner's run began on a commit that was on origin. If the branch has lost that, someone took it out on purpose.
  const known = origin.ref === undefined ? [] : [began.commit];
  const wasRewound = known.length > 0 && onto !== began.commit && (await isAncestor(git, onto, began.commit));
  if (!wasRewound && (await isAncestor(git, onto, commit))) return commit;
  if (!target.isFollowUp) {
    if (await isReplaceable(push, onto, [commit, baseTip])) return commit;
    if (!target.open?.isOurs && !(await isRunnersWork(git, theirs))) {
      throw new UserError(
        `the branch "${target.head}" on origin has commits that this run lacks`,
        "Merge them in an earlier step, or give the step another `branch`.",
      );
    }
  }
  return replayOnto(push, await commitsBeyond(git, commit, [onto, baseTip, ...known]), onto, target.head);
}

/**
 * A workflow's new proposal replaces its last one, unless something was added to that, or it rests on commits that none
 * of `kept` holds. A closed one is kept by GitHub.
 */
async function isReplaceable({ run, github, git, target }: Push, tip: string, kept: string[]): Promise<boolean> {
  if (!target.open) return hasClosedPull(github, target.head, tip);
  const { workflow, issue, commit, began } = target.open.source ?? {};
  const { state } = run;
  const isLastProposal =
    workflow === state.workflow.name && commit === tip && (issue === undefined || issue === state.start.origin.issue);
  if (!isLastProposal || began === undefined) return isLastProposal;
  return (await Promise.all(kept.map((one) => isAncestor(git, began, one)))).includes(true);
}

function replayOnto({ run }: Push, commits: string[], onto: string, branch: string): Promise<string> {
  return replay(objectsGit(run.environment.repo), commits, onto, `"${branch}"`);
}
