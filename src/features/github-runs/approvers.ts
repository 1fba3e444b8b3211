// Who may decide a wait by comment, and a job's proof that they did.

import { UserError } from "../../base/errors.js";
import { latestTimeOf, readComment } from "../../clients/github/comments.js";
import { isAmong } from "../../clients/github/people.js";
import { type Request, waitsNamed } from "../../engine/requests.js";
import type { Instance, Wait } from "../../engine/state.js";
import { issueOf, markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import type { Gate } from "../../workflow/plan/jobs.js";
import { lacksAccess } from "./access.js";
import type { JobContext } from "./job.js";
import { parseSlash } from "./slash.js";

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

/**
 * Throws unless GitHub has a comment of an approver's for each `approve` with `approvers` that the run has got past.
 * Anyone who can push can write a decision into the journal. `gates` are proved by their environments' reviews.
 */
export async function requireApprovals(context: JobContext, run: Run, gates: Gate[]): Promise<void> {
  const used = new Set<number>();
  for (const instance of run.state.instances.values()) {
    const approvers = approversOf(instance);
    if (!approvers || !isPassed(instance) || gates.some(({ step }) => step === instance.path)) continue;
    const wait = run.state.waits.findLast(({ key }) => key === instance.key);
    const id = wait && markOf(run, "github/approvals")?.[wait.id];
    const comment = id && !used.has(id.id) ? await readComment(context.github, id) : undefined;
    const fault = wait && comment ? faultOf(run, wait, comment, approvers) : "no comment approved it";
    if (fault) {
      const hint = `One of ${approvers.join(", ")} must approve it by comment. Start another run.`;
      throw new UserError(`the gate ${instance.key} stays shut: ${fault}`, hint);
    }
    if (id) used.add(id.id);
  }
}

/** Whether the steps behind an `approve` may start, other than because its own `when` waived it. */
function isPassed({ end, wait, step, attempts }: Instance): boolean {
  // Each item of a `for_each` answers for itself.
  if (step.forEach && attempts.at(-1)?.items) return false;
  const isWaived = end?.skip === "when" && step.when !== undefined;
  const letsOn = end?.status === "success" || end?.skip === "tolerated" || (end?.skip === "when" && !isWaived);
  return letsOn || wait?.decision?.choice === "approve";
}

type FoundComment = NonNullable<Awaited<ReturnType<typeof readComment>>>;

function faultOf(run: Run, wait: Wait, comment: FoundComment, approvers: string[]): string | undefined {
  const { user, body, issue, isEdited } = comment;
  if (!isAmong(approvers, user)) return `${user} is not one of its approvers`;
  // Anyone with write access can edit anyone's comment.
  if (isEdited) return `the comment of ${user} has been edited`;
  const slash = parseSlash(body);
  if (slash?.kind !== "run" || slash.verb !== "approve") return `the comment of ${user} is no approval`;
  const isForRun = slash.run ? slash.run === run.id : issue === issueOf(run);
  return isForRun && latestTimeOf(comment) >= wait.since ? undefined : `the comment of ${user} approves something else`;
}
