// Whether a step whose turn has come is skipped for how the steps before it ended.

import type { End } from "./events.js";
import { locate } from "./outputs.js";
import { approvalsIn, holdsApproval } from "./shape.js";
import { type Instance, wasLeftOut } from "./state.js";
import { haltOver } from "./transitions.js";

/** The ended steps that an instance depends on. One that is still open encloses it, as with a stand-in. */
export function dependenciesOf({ body, step }: Instance): Instance[] {
  return step.dependsOn.flatMap((id) => locate(body, id).found).filter(({ end }) => end);
}

const hasFailed = ({ end }: Instance) => end?.status === "failed" || end?.skip === "failure";
const wasStopped = ({ end }: Instance) => end?.skip === "halted";

/** An approval that was never reached guards its steps whatever their `run_if`. Only its own `when` waives it. */
function unreachedApproval({ body, step }: Instance): Instance | undefined {
  const approvals = step.dependsOn.filter((id) => approvalsIn(body.scope.workflow).has(id));
  // In a group that never opened, the group is found in its place.
  const guards = (id: string) =>
    locate(body, id).found.filter(
      (found) => wasLeftOut(found) && !(found.step.id === id && found.end?.skip === "when"),
    );
  return approvals.flatMap(guards)[0];
}

export function whySkipped(instance: Instance): End | undefined {
  const { runIf } = instance.step;
  const dependencies = dependenciesOf(instance);
  const failed = dependencies.find(hasFailed);
  const unapproved = dependencies.find(({ end }) => end?.blocked);
  const stopped = haltOver(instance)?.cause;
  const skipped = (skip: End["skip"], reason: string): End => {
    const undecided = (skip === "failure" || skip === "halted") && holdsApproval(instance.step);
    return { status: "skipped", skip, reason, blocked: unapproved || undecided ? true : undefined };
  };

  if (unapproved) return skipped(failed ? "failure" : "halted", `the approval before it was not given`);
  if (runIf !== "failure" && runIf !== "always") {
    if (failed) return skipped("failure", `${failed.step.id} did not succeed`);
    if (stopped !== undefined) return skipped("halted", `${stopped} failed`);
    const short = dependencies.find(wasStopped);
    if (short) return skipped("halted", `${short.step.id} did not finish`);
  }
  if (runIf === "failure" && !failed) return skipped("condition", "nothing before it failed");
  if (runIf === "any_success" && dependencies.length > 0 && !dependencies.some(({ end }) => end?.status === "success"))
    return skipped("condition", "nothing before it succeeded");
  const leftOut = runIf === "success" ? dependencies.find(wasLeftOut) : unreachedApproval(instance);
  if (leftOut) return skipped("condition", `${leftOut.step.id} was skipped`);
  return undefined;
}
