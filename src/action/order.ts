// A decision by comment: which run it is for, whether it may be made, and what follows.
import * as core from "@actions/core";
import { UserError } from "../base/errors.js";
import { code } from "../base/text/markdown.js";
import { hasEnded } from "../clients/github/actions.js";
import type { Request } from "../engine/requests.js";
import { openWaits } from "../engine/state.js";
import { gatesMeantBy } from "../runtime/environment-gates.js";
import { recordRequest } from "../runtime/journal/inbox.js";
import { issueOf, markOf, setMark } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { update } from "../runtime/journal/run-lock.js";
import { isAsker } from "./gate.js";
import { log } from "./log.js";
import { findRun, type Session, urlOf } from "./session.js";
import { firstWord, type Order } from "./slash.js";
import { announce, runsOn } from "./status.js";
import { statusComment } from "./status-text.js";
import { stopActions, wake } from "./wake.js";

export interface Comment {
  id: number;
  issue: number;
  user: string;
  /** To the second. */
  at: number;
}

/** How many of an issue's latest runs are looked at. An older one must be named. */
const MOST_RUNS = 10;

/** Gives the reply, if the status comment does not say it all. */
export async function obey(session: Session, order: Order, comment: Comment): Promise<string | undefined> {
  const run = await runFor(session, order, comment);
  core.setOutput("run", run.id);
  if (order.verb === "status") return run.secrets.redact(statusComment(run, urlOf(session, run)));
  const request = requestFrom(run, order, comment);
  const link = wasHeard(run, comment) ? undefined : await reviewLink(session, run, request);
  if (link) return link;

  await update(run, () => {
    if (wasHeard(run, comment)) return log("This comment has been acted on already.");
    if (
      request.choice === "approve" &&
      session.project.settings.github.preventSelfReview &&
      isAsker(run, comment.user)
    ) {
      throw new UserError(`${comment.user} asked for this run, and may not approve it too`);
    }
    if (order.takeOver)
      for (const executor of [...run.state.executors.keys()]) run.record({ type: "left", executor, lost: true });
    if (order.adopt && run.state.executors.size > 0) {
      throw new UserError("a job is still at work on the run", "Wait for it to end. If it is gone, add --take-over.");
    }
    const undecided = openWaits(run.state).map(({ wait }) => wait);
    recordRequest(run, request);
    // A second `/baton approve`, meant for one wait, must not pass the next.
    const unseen = undecided.find(({ decision, since }) => decision && since >= comment.at + 1000);
    if (unseen)
      throw new UserError(
        `${unseen.key} began to wait after that comment was written`,
        "Comment again if you mean it.",
      );
    run.settle();
    setMark(run, "github/heard", [...(markOf(run, "github/heard") ?? []), comment.id]);
    setMark(run, "github/pending", run.state.end ? undefined : { adopt: order.adopt ? comment.user : undefined });
    for (const name of ["github/trouble", "github/resent"] as const) setMark(run, name, undefined);
  });
  if (run.state.end?.status === "aborted") await stopActions(session, run);
  await announce(session, run);
  if (markOf(run, "github/pending")) await wake(session, run);
  return issueOf(run) === comment.issue ? undefined : `Recorded for run ${code(run.id)}.`;
}

function wasHeard(run: Run, { id }: Comment): boolean {
  return markOf(run, "github/heard")?.includes(id) ?? false;
}

async function runFor(session: Session, order: Order, comment: Comment): Promise<Run> {
  if (order.run) {
    const named = await findRun(session, "*", order.run);
    if (!named) throw new UserError(`there is no run "${order.run}"`);
    return named;
  }
  const runs: Run[] = [];
  for (const name of await runsOn(session, comment.issue)) {
    const [workflow = "", id = ""] = name.split("/");
    const run = runs.length < MOST_RUNS ? await findRun(session, workflow, id) : undefined;
    // Anyone can type a marker, so the run itself must say that it belongs here.
    if (run && issueOf(run) === comment.issue) runs.push(run);
  }
  const live = runs.filter(({ state }) => !state.end);
  const waiting = live.filter(({ state }) =>
    openWaits(state).some(({ wait }) => wait.choices.some((one) => one === order.verb)),
  );
  const [only = runs[0], second] = waiting.length > 0 ? waiting : live;
  const chosen = runs.find((run) => wasHeard(run, comment)) ?? (second && order.verb !== "status" ? undefined : only);
  if (chosen) return chosen;
  if (!only) throw new UserError("no run reports here", `Name one: baton ${order.verb} --run ID`);
  throw new UserError(
    `several runs are open here: ${live.map(({ id }) => id).join(", ")}`,
    `Name one: baton ${order.verb} --run ${only.id}`,
  );
}

/** The text's first word is a step only if that step waits, and is not the whole of an answer. */
function requestFrom(run: Run, { verb, skip, step, text, budget }: Order, { user }: Comment): Request {
  const [word, rest] = firstWord(text);
  const isStep =
    step === undefined &&
    (verb !== "answer" || rest !== "") &&
    [...run.state.instances.values()].some(
      (one) =>
        (one.key === word || one.step.id === word) &&
        (one.wait || (verb === "approve" && one.step.action.type === "approve")),
    );
  const said = isStep ? rest : text;
  if (verb === "answer" && said === "") throw new UserError("the answer is empty", "Write it after the command.");
  const choice = skip ? "skip" : verb === "status" ? "resume" : verb;
  return { choice, by: { name: user, via: "comment" }, step: isStep ? word : step, text: said || undefined, budget };
}

/** GitHub's token cannot review an environment, so an approval that is meant for one is sent there. */
async function reviewLink(session: Session, run: Run, { choice, step }: Request): Promise<string | undefined> {
  if (choice !== "approve" || run.state.end || markOf(run, "github/home")?.compiled === false) return undefined;
  if (gatesMeantBy(run, { step }).length === 0) return undefined;
  const latest = markOf(run, "github/actions");
  const opening = "A comment cannot pass this gate: it needs a review of its environment.";
  return latest && !(await hasEnded(session.github, latest))
    ? `${opening} [Review it here](${urlOf(session, run)}).`
    : `${opening} Comment ${code(`/baton resume ${run.id}`)} to have GitHub ask for one.`;
}
