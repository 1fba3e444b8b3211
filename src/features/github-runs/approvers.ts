// Who may decide a wait by comment.

import { UserError } from "../../base/errors.js";
import { isAmong } from "../../clients/github/people.js";
import { type Request, waitsNamed } from "../../engine/requests.js";
import type { Instance } from "../../engine/state.js";
import type { Run } from "../../runtime/journal/run.js";
import { lacksAccess } from "./access.js";

export function approversOf({ step: { action } }: Instance): string[] | undefined {
  return action.type === "approve" ? action.approvers : undefined;
}

/** Throws unless the commenter may make this decision. Without write access, that takes having been asked. */
export function requireEntitled(run: Run, request: Request, isWriter: boolean): void {
  const { name } = request.by;
  const meant = waitsNamed(run.state, request).filter(({ wait }) => wait.choices.some((one) => one === request.choice));
  const [only, second] = meant;
  // With none or several, the request is refused for that.
  const approvers = only && !second ? approversOf(only.instance) : undefined;
  if (!isWriter && !meant.some(({ instance }) => isAmong(askedBy(run, instance), name))) throw lacksAccess(name);
  if (approvers && !isAmong(approvers, name))
    throw new UserError(`${name} may not decide ${only?.wait.key}`, `Its approvers are ${approvers.join(", ")}.`);
}

function askedBy({ state }: Run, instance: Instance): string[] {
  const { wait, step } = instance;
  if (wait?.kind !== "user_input") return approversOf(instance) ?? [];
  return [state.start.origin.by.name, ...step.notify.flatMap((one) => (one.startsWith("@") ? one.slice(1) : []))];
}
