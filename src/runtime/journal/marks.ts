// What the GitHub doors keep with a run. A stored format. Anyone who can push can write these, so none opens a gate.
import type { CommentId } from "../../clients/github/comments.js";
import { type Instance, openWaits, type Wait } from "../../engine/state.js";
import type { Json } from "../../workflow/language/model.js";
import type { Run } from "./run.js";

/** An environment's review, asked for in one Actions run. It has none once the request is withdrawn. */
export type GateMark = { step: string; environment: string; actions?: number; reviewer?: string };

/** The Actions file that runs a run, and the ref to dispatch that on. */
export type DispatchTarget = { file: string; ref: string; compiled: boolean };

/** Only features/github-runs/marks.ts changes the `github/` ones. */
type Marks = {
  "github/home": DispatchTarget;
  /** The latest Actions run to take it up. */
  "github/actions": { run: number; attempt: number };
  "github/gates": GateMark[];
  /** A command that no job has taken up yet. `adopt` names who asked for the edited workflow. */
  "github/pending": { adopt?: string };
  /** How often the sweep has dispatched it since a person last did. */
  "github/resent": number;
  /** The run ahead of it in its queue. */
  "github/queued": string;
  /** Why the last job could not go on. */
  "github/trouble": string;
  /** The issue that was opened for it. */
  "github/issue": number;
  /** The commit that gets its status. */
  "github/commit": string;
  /** By the id of a wait, the comment that approved it. */
  "github/approvals": Record<string, CommentId>;
  /** The comments that have been acted on. */
  "github/heard": number[];
  /** The waits and failures of which notice has been given. */
  notified: string[];
};

export function markOf<Name extends keyof Marks>({ state }: Run, name: Name): Marks[Name] | undefined {
  return (state.marks.get(name) ?? undefined) as Marks[Name] | undefined;
}

/** Records nothing if the mark is so already. `undefined` clears it. */
export function setMark<Name extends keyof Marks>(run: Run, name: Name, value: Marks[Name] | undefined): void {
  if (JSON.stringify(value) === JSON.stringify(markOf(run, name))) return;
  run.record({ type: "marked", name, value: (value ?? null) as Json });
}

/** The reviews that the latest Actions run waits for. */
export function openGates(run: Run): GateMark[] {
  const actions = markOf(run, "github/actions")?.run;
  const gates = run.state.end ? [] : (markOf(run, "github/gates") ?? []);
  return gates.filter((gate) => gate.actions === actions && gate.reviewer === undefined);
}

/** The waits that a comment can answer. */
export function parkedWaits(run: Run): Wait[] {
  const gates = new Set((markOf(run, "github/gates") ?? []).map(({ step }) => step));
  const isParked = ({ instance, wait }: { instance: Instance; wait: Wait }) =>
    wait.kind !== "approve" || !gates.has(instance.path);
  return openWaits(run.state)
    .filter(isParked)
    .map(({ wait }) => wait);
}

/** The issue or pull request on which the run is discussed. */
export function issueOf(run: Run): number | undefined {
  const { issue, pr } = run.state.start.origin;
  return issue ?? pr?.number ?? markOf(run, "github/issue");
}
