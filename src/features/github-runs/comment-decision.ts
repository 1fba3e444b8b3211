// A decision by comment: which run it is for, whether it may be made, and what follows.

import { nextCommand, UserError } from "../../base/errors.js";
import { code } from "../../base/text/markdown.js";
import { hasEnded } from "../../clients/github/actions.js";
import { type CommentId, latestTimeOf } from "../../clients/github/comments.js";
import { canWrite } from "../../clients/github/people.js";
import { factsFor, type Request } from "../../engine/requests.js";
import { openWaits } from "../../engine/state.js";
import { decideRun, requireIdle } from "../../runtime/api.js";
import { gatesMeantBy } from "../../runtime/environment-gates.js";
import { issueOf, markOf, openGates } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { lacksAccess } from "./access.js";
import { requireEntitled } from "./approvers.js";
import { cancelActionsRun, dispatchRun } from "./dispatch.js";
import { isAsker } from "./gate.js";
import { markApproved, markRequested, withdrawReviews } from "./marks.js";
import { findRun, type ProjectContext, urlOf } from "./project-context.js";
import { postReceipt, readReceipt } from "./receipts.js";
import { firstWord, type RunCommand } from "./slash.js";
import { announce, runsOn } from "./status.js";
import { statusComment } from "./status-text.js";

export interface Comment extends CommentId {
  issue: number;
  user: string;
  /** In milliseconds, rounded down to the second. */
  at: number;
}

/** How many of an issue's latest runs are looked at. An older one must be named. */
const MOST_RUNS = 10;
/** A step may have asked these of a person with no write access. */
const OPEN_VERBS = ["answer", "approve", "revise", "reject"];

/** Gives the reply, if the status comment does not say it all. */
export async function decideByComment(
  context: ProjectContext,
  command: RunCommand,
  comment: Comment,
  acknowledge: () => Promise<unknown>,
): Promise<string | undefined> {
  const isWriter = await canWrite(context.github, comment.user);
  const refusal = lacksAccess(comment.user);
  if (!isWriter && !OPEN_VERBS.includes(command.verb)) throw refusal;
  const { run, request } = await runFor(context, command, comment)
    .then((run) => ({ run, request: requestFrom(run, command, comment) }))
    .catch((error: unknown) => {
      throw isWriter || !(error instanceof UserError) ? error : refusal;
    });
  if (!wasHandled(run, comment)) requireEntitled(run, request, isWriter);
  await acknowledge();
  context.log.setOutput("run", run.id);
  if (command.verb === "status") return run.secrets.redact(statusComment(run, urlOf(context, run)));
  const link = wasHandled(run, comment) ? undefined : await reviewLink(context, run, request);
  if (link) return link;

  const isNewApproval = request.choice === "approve" && !wasHandled(run, comment);
  if (isNewApproval && context.project.settings.github.preventSelfReview && isAsker(run, comment.user))
    throw new UserError(`${comment.user} asked for this run, and may not approve it too`);
  const wait = isNewApproval ? await bindToQuestion(context, run, request, comment) : undefined;
  const around = (record: () => void) => {
    if (wasHandled(run, comment)) return context.log.info("This comment has been acted on already.");
    // The job that is dispatched adopts: it has the workflow as the run's own branch holds it.
    if (command.adopt && !command.takeOver) requireIdle(run);
    const open = openWaits(run.state);
    record();
    for (const { wait } of open) if (wait.decision?.choice === "approve") markApproved(run, wait.id, comment);
    if (request.choice === "revise") withdrawReviews(run);
    run.settle();
    markRequested(run, comment.id, command.adopt ? comment.user : undefined);
  };
  const wasAskingReviewers = openGates(run).length > 0;
  await decideRun(run, { ...request, wait, takeOver: command.takeOver }, { around });
  const isWithdrawn = wasAskingReviewers && openGates(run).length === 0;
  if (run.state.end?.status === "aborted" || isWithdrawn) await cancelActionsRun(context, run);
  await announce(context, run);
  if (markOf(run, "github/pending")) await dispatchRun(context, run);
  return issueOf(run) === comment.issue ? undefined : `Recorded for run ${code(run.id)}.`;
}

/** Gives the id of the one wait that an approval answers, now and for good. A job at work may see the decision at once. */
async function bindToQuestion({ github }: ProjectContext, run: Run, request: Request, comment: Comment) {
  const earlier = await readReceipt(github, comment);
  if (earlier && (earlier.run !== run.id || earlier.wait === undefined))
    throw new UserError("that comment has answered another question", "Say it again if you mean it.");
  if (earlier) return earlier.wait;
  const [decided] = factsFor(run.state, request, Date.now()).filter((fact) => fact.type === "decided");
  const wait = run.state.waits.findLast(({ id }) => id === decided?.wait);
  if (wait?.kind === "approve") await postReceipt(github, comment, wait.key, { run: run.id, wait: wait.id });
  return wait?.id;
}

function wasHandled(run: Run, { id }: Comment): boolean {
  return markOf(run, "github/heard")?.includes(id) ?? false;
}

async function runFor(context: ProjectContext, command: RunCommand, comment: Comment): Promise<Run> {
  if (command.run) {
    const named = await findRun(context, "*", command.run);
    if (!named) throw new UserError(`there is no run "${command.run}"`);
    return named;
  }
  const runs: Run[] = [];
  for (const name of await runsOn(context, comment.issue)) {
    const [workflow = "", id = ""] = name.split("/");
    const run = runs.length < MOST_RUNS ? await findRun(context, workflow, id) : undefined;
    // Anyone can type a marker, so the run itself must say that it belongs here.
    if (run && issueOf(run) === comment.issue) runs.push(run);
  }
  const live = runs.filter(({ state }) => !state.end);
  const waiting = live.filter(({ state }) =>
    openWaits(state).some(({ wait }) => wait.choices.some((one) => one === command.verb)),
  );
  const [only = runs[0], second] = waiting.length > 0 ? waiting : live;
  const chosen =
    runs.find((run) => wasHandled(run, comment)) ?? (second && command.verb !== "status" ? undefined : only);
  if (chosen) return chosen;
  if (!only) throw new UserError("no run reports here", nextCommand("Name one", command.verb, "--run", "ID"));
  throw new UserError(
    `several runs are open here: ${live.map(({ id }) => id).join(", ")}`,
    nextCommand("Name one", command.verb, "--run", only.id),
  );
}

/** The text's first word is a step only if that step waits, and is not the whole of an answer. */
function requestFrom(run: Run, { verb, skip, step, text, budget }: RunCommand, comment: Comment): Request {
  const [word, rest] = firstWord(text);
  const needsText = verb === "answer" || verb === "revise";
  const isStep =
    step === undefined &&
    (!needsText || rest !== "") &&
    [...run.state.instances.values()].some(
      (one) =>
        (one.key === word || one.step.id === word) &&
        (one.wait || (verb === "approve" && one.step.action.type === "approve")),
    );
  const said = isStep ? rest : text;
  if (needsText && said === "")
    throw new UserError(`the ${verb === "answer" ? "answer" : "feedback"} is empty`, "Write it after the command.");
  const choice = skip ? "skip" : verb === "status" ? "resume" : verb;
  return {
    choice,
    by: { name: comment.user, via: "comment" },
    step: isStep ? word : step,
    text: said || undefined,
    budget,
    madeAt: latestTimeOf(comment),
  };
}

/** GitHub's token cannot review an environment, so an approval that is meant for one is sent there. */
async function reviewLink(context: ProjectContext, run: Run, { choice, step }: Request): Promise<string | undefined> {
  if (choice !== "approve" || run.state.end || markOf(run, "github/home")?.compiled === false) return undefined;
  if (gatesMeantBy(run, { step }).length === 0) return undefined;
  const latest = markOf(run, "github/actions");
  const opening = "A comment cannot pass this gate: it needs a review of its environment.";
  return latest && !(await hasEnded(context.github, latest))
    ? `${opening} [Review it here](${urlOf(context, run)}).`
    : `${opening} Comment ${code(`/baton resume ${run.id}`)} to have GitHub ask for one.`;
}
