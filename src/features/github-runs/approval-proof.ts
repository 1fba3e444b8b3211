// A job's proof that each `approve` with no environment was passed by a comment. Anyone who can push, and any step with
// `permissions`, can write a decision into the journal.
import { readComment } from "../../clients/github/comments.js";
import { canWrite, isAmong } from "../../clients/github/people.js";
import { type Instance, unfinishedIn, type Wait } from "../../engine/state.js";
import { everythingBefore } from "../../engine/upstream.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { type Gate, parkingApprovals } from "../../workflow/plan/jobs.js";
import { approversOf } from "./approvers.js";
import { isAsker } from "./gate.js";
import type { ProjectContext } from "./project-context.js";
import { readReceipt } from "./receipts.js";
import { parseSlash } from "./slash.js";

export class ApprovalProof {
  private readonly paths: Set<string>;
  /** The ids of waits. */
  private readonly proved = new Set<string>();

  /** `gates` are proved by their environments' reviews. */
  constructor(
    private readonly context: ProjectContext,
    private readonly run: Run,
    gates: Gate[],
  ) {
    this.paths = new Set(parkingApprovals(run.state.workflow, gates));
  }

  /** By key, why each approval that a step still depends on does not count. */
  async faults(): Promise<Map<string, string>> {
    const { state } = this.run;
    const faults = new Map<string, string>();
    if (this.paths.size === 0 || state.end) return faults;
    const waitOf = ({ key }: Instance) => state.waits.findLast((wait) => wait.key === key);
    const passed = [...state.instances.values()].filter(
      (one) =>
        this.paths.has(one.path) &&
        isPassed(one) &&
        !state.unconfirmed.has(one) &&
        !this.proved.has(waitOf(one)?.id ?? ""),
    );
    const needed = passed.length > 0 ? everythingBefore(unfinishedIn(state.root)) : undefined;
    for (const instance of passed.filter((one) => needed?.has(one))) {
      const wait = waitOf(instance);
      const fault = wait ? await this.faultOf(instance, wait) : "no comment approved it";
      if (fault) faults.set(instance.key, fault);
      else if (wait) this.proved.add(wait.id);
    }
    return faults;
  }

  /** Asks those again, and no step starts until they are answered. An approval that was given in a clone is one. */
  async askAgain(): Promise<void> {
    const { context, run } = this;
    run.scheduler.settle();
    const faults = await this.faults();
    if (faults.size === 0) return;
    for (const [key, fault] of faults) context.log.annotate("warning", `The gate ${key} asks again: ${fault}.`);
    const by = { name: context.actor, via: context.eventName };
    run.record({ type: "reopened", by, again: [], inside: [], bodies: [], unproved: [...faults.keys()] });
    run.scheduler.settle();
  }

  private async faultOf(instance: Instance, wait: Wait): Promise<string | undefined> {
    const { context, run } = this;
    const { github } = context;
    const id = markOf(run, "github/approvals")?.[wait.id];
    const comment = id && (await readComment(github, id));
    if (!id || !comment) return "no comment approved it";
    const { user, body, issue, isEdited } = comment;
    const approvers = approversOf(instance);
    if (approvers && !isAmong(approvers, user)) return `${user} is not one of its approvers`;
    if (!approvers && !(await canWrite(github, user))) return `${user} has no write access`;
    if (context.project.settings.github.preventSelfReview && isAsker(run, user)) return `${user} asked for the run`;
    // Anyone with write access can edit anyone's comment.
    if (isEdited) return `the comment of ${user} has been edited`;
    const slash = parseSlash(body);
    if (slash?.kind !== "run" || slash.verb !== "approve") return `the comment of ${user} is no approval`;
    const receipt = await readReceipt(github, { ...id, issue });
    const isForThis = receipt?.run === run.id && receipt.wait === wait.id && (slash.run ?? run.id) === run.id;
    return isForThis ? undefined : `no reply of Baton's says that the comment of ${user} answers this question`;
  }
}

/** Whether the steps behind an `approve` may start, other than because its own `when` waived it. */
function isPassed({ end, step, attempts }: Instance): boolean {
  // Each item of a `for_each` answers for itself.
  if (step.forEach && attempts.at(-1)?.items) return false;
  const isWaived = end?.skip === "when" && step.when !== undefined;
  return end?.status === "success" || end?.skip === "tolerated" || (end?.skip === "when" && !isWaived);
}
