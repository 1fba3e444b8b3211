// Decisions from the served dashboard. Each gets a process of its own, which goes on with the run as `baton approve`
// would. So the run outlives the page and its server, and no step descends from the process that knows the token.
import { fork } from "node:child_process";
import { once } from "node:events";
import { explanationOf, UserError } from "../base/errors.js";
import { neededLimits } from "../engine/needs.js";
import { openWaits } from "../engine/state.js";
import type { Order, OrderReply } from "../features/dashboard/model.js";
import { type Decide, requireFresh } from "../features/dashboard/orders.js";
import { type Decision, decideRun, endsRun, forkRun, steerRun } from "../runtime/api.js";
import { openByName } from "../runtime/journal/catalog.js";
import { refuseOwnStep } from "../runtime/journal/inbox.js";
import type { Run } from "../runtime/journal/run.js";
import { openProject, type Project } from "../workflow/project/project.js";
import { editOf } from "./adoption.js";
import { driveAndAsk, outlastQuotas } from "./carry-on.js";
import { reviewedOnGitHub } from "./handlers/decide.js";
import { localEnvironment, localPerson } from "./session.js";

export const decideApart: Decide = (order, onTrouble) =>
  new Promise((resolve, reject) => {
    const child = fork(process.argv[1] ?? "", ["dashboard", "--carry-out"], {
      detached: true,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    let accepted: string | undefined;
    child.on("message", (reply: OrderReply) => {
      if (!("error" in reply)) accepted = reply.run;
      else if (accepted) onTrouble(accepted, reply.error);
      resolve(reply);
    });
    child.on("error", reject);
    child.on("disconnect", () => resolve({ error: "The process that was to decide ended without an answer." }));
    child.send(order);
  });

/** The other end of `decideApart`. */
export async function carryOutOrder(): Promise<void> {
  if (!process.send) throw new UserError("--carry-out is for the dashboard's server alone");
  const [order] = (await once(process, "message")) as [Order];
  // The server may be gone by the time that there is something to say.
  const reply = (message: OrderReply) => new Promise((sent) => process.send?.(message, undefined, {}, sent));
  try {
    await carryOut(order, ({ journal }) => void reply({ run: journal.name }));
  } catch (error) {
    const differs = error instanceof UserError && error.details?.differences !== undefined;
    await reply({ error: explanationOf(error), mayAcceptChanges: differs || undefined });
  }
}

async function carryOut(order: Order, onRecorded: (run: Run) => void): Promise<void> {
  const project = await openProject();
  const [environment, person] = await Promise.all([localEnvironment(project), localPerson(project.root)]);
  const original = await openByName(environment, order.run);
  refuseOwnStep(original);
  requireFresh(original, order);
  const decision = decisionFor(project, original, order, { ...person, via: "dashboard" });
  if (await reviewedOnGitHub(original, decision)) return onRecorded(original);
  if (endsRun(decision) || order.choice === "steer") {
    await (order.choice === "steer" ? steerRun : decideRun)(original, decision);
    return onRecorded(original);
  }
  const isFork = order.choice === "fork";
  const run = isFork ? await forkRun(original, { ...decision, step: order.step ?? "" }) : original;
  const first = { decision: isFork ? undefined : decision, onStart: () => onRecorded(run) };
  const stopped = await driveAndAsk(run, { json: true }, first);
  onRecorded(run);
  await outlastQuotas(run, { json: true, wait: true }, stopped);
}

function decisionFor(project: Project, run: Run, order: Order, by: Decision["by"]): Decision {
  const { choice, wait, step, model, backend, acceptChanges } = order;
  const asked = openWaits(run.state).find((open) => open.wait.id === wait)?.wait;
  return {
    choice: choice === "fork" ? "redo" : choice === "adopt" ? "resume" : choice,
    ...{ by, wait, model, backend, acceptChanges },
    // An environment's gate is looked for by this, so a wait that has ended finds none.
    step: step ?? wait,
    text: order.text?.trim() ? order.text : undefined,
    budget: asked?.kind === "budget" ? neededLimits(run.state, run.state.clockedAt) : undefined,
    adopt: editOf(project, run, { adopt: choice === "adopt" }),
  };
}
