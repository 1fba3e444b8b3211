// Every change to a run's `github/` marks. Each is made within a transaction on the run.
import type { CommentId } from "../../clients/github/comments.js";
import type { Fact } from "../../engine/events.js";
import { type DispatchTarget, type GateMark, markOf, setMark } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import type { JobContext } from "./job.js";

/** A new run. It is `pending` when the job that starts it leaves its steps to another. */
export function firstMarks(target: DispatchTarget, { pending = false } = {}): Fact[] {
  const home: Fact = { type: "marked", name: "github/home", value: target };
  return pending ? [home, { type: "marked", name: "github/pending", value: {} }] : [home];
}

/** A comment has decided, and a job is to go on. `adopter` asked for the edited workflow. */
export function markRequested(run: Run, comment: number, adopter: string | undefined): void {
  setMark(run, "github/heard", [...(markOf(run, "github/heard") ?? []), comment]);
  setMark(run, "github/pending", run.state.end ? undefined : { adopt: adopter });
  setMark(run, "github/trouble", undefined);
  setMark(run, "github/resent", undefined);
}

export function commitMark(commit: string): Fact {
  return { type: "marked", name: "github/commit", value: commit };
}

export function markApproved(run: Run, wait: string, { id, isOnLine }: CommentId): void {
  setMark(run, "github/approvals", { ...markOf(run, "github/approvals"), [wait]: { id, isOnLine } });
}

export function markAdopted(run: Run): void {
  setMark(run, "github/pending", {});
}

/** A job has claimed the run. */
export function markTakenUp(run: Run, target: DispatchTarget, actions: JobContext["actions"]): void {
  setMark(run, "github/home", markOf(run, "github/home") ?? target);
  setMark(run, "github/actions", { run: actions.run, attempt: actions.attempt });
  for (const name of ["github/pending", "github/queued", "github/trouble"] as const) setMark(run, name, undefined);
}

export function markQueued(run: Run, ahead: string): void {
  setMark(run, "github/queued", ahead);
  markStopped(run);
}

/** No job is about to go on with the run. Without `trouble`, an earlier reason stays. */
export function markStopped(run: Run, trouble?: string): void {
  if (trouble !== undefined) setMark(run, "github/trouble", trouble);
  setMark(run, "github/pending", undefined);
  run.settle({ interrupted: true });
}

/** The run no longer starts by itself. */
export function markUnqueued(run: Run): void {
  setMark(run, "github/queued", undefined);
}

/** The run was next in its queue, and GitHub refused to start a job for it. */
export function markUndispatchable(run: Run, trouble: string): void {
  markUnqueued(run);
  setMark(run, "github/trouble", trouble);
}

/** The sweep is about to dispatch the run. `times` counts from when a person last did. */
export function markResent(run: Run, times: number): void {
  setMark(run, "github/resent", times);
  setMark(run, "github/pending", markOf(run, "github/pending") ?? {});
}

/** A review has been asked for, or given if it has a `reviewer`. */
export function markGate(run: Run, gate: GateMark): void {
  const others = (markOf(run, "github/gates") ?? []).filter(({ step }) => step !== gate.step);
  setMark(run, "github/gates", [...others, gate]);
}

/** The work was sent back, so the reviews that were asked for no longer count. */
export function withdrawReviews(run: Run): void {
  const asked = markOf(run, "github/gates")?.map((gate) => (gate.reviewer ? gate : { ...gate, actions: undefined }));
  setMark(run, "github/gates", asked);
}

export function markIssue(run: Run, issue: number): void {
  setMark(run, "github/issue", issue);
}
