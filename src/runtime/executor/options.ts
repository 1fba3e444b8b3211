// What a door tells the executor: who it is, which steps are its to do, and how it reaches the outside.

import type { Environment } from "../../base/process-spec.js";
import type { Executor, Snapshot } from "../../engine/events.js";
import { placeOf, type StepPlace } from "../../engine/scheduler.js";
import type { Frame } from "../../engine/tasks.js";
import type { ReadyAttempt } from "../../engine/transitions.js";
import type { ActivityListener } from "../activity/recorder.js";
import type { GitHubLink } from "../steps/github-link.js";

export interface ExecutorOptions extends ActivityListener {
  /** How many steps may act at once. */
  jobs?: number;
  /** Stops the steps and leaves the run ready to resume. */
  signal?: AbortSignal;
  /** Replaces an executor that may still be at work. */
  takeOver?: boolean;
  /** Whether an executor elsewhere is known to have ended. */
  hasEnded?(executor: Executor): Promise<boolean>;
  /** Records facts in the claim's own transaction, such as a decision. It may be called again, with newer state. */
  onClaim?(): void | Promise<void>;
  /** The claim has been stored and the workspace is ready: steps are about to start. */
  onStart?(): void;
  /** Called whenever steps are about to start. What it records may hold them back. */
  beforeSteps?(): Promise<void>;
  /** Whether this executor may do a step. All, unless given. */
  owns?(place: StepPlace, act: ReadyAttempt): boolean;
  runner?: Runner;
  /** The caller has locked the checkout for this run. */
  hasCheckout?: boolean;
  /** Waits for the checkout, where another run has it, instead of refusing. */
  onQueued?(holder: string): void;
  /** More variables for a step, such as a token that its `permissions` ask for. */
  env?(frame: Frame): Environment;
  /** Without it, a step that writes to GitHub fails unless it has a stub. */
  github?: GitHubLink;
  onNotice?(text: string): void;
}

/** A checkout that is there only for this job: it is made to hold the run's work, and its work is always pushed. */
export interface Runner {
  actions: NonNullable<Executor["actions"]>;
  /** Whose work this job builds on. Everyone's, unless given. */
  sees?(work: Pick<Snapshot, "job">): boolean;
}

export function ownedBy(options: ExecutorOptions): (act: ReadyAttempt) => boolean {
  return (act) => options.owns?.(placeOf(act.instance), act) ?? true;
}
