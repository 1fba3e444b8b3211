// What the modes that deal in runs have in common: the repository, and finding a run on origin.

import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { actionsRunUrl } from "../../clients/github/actions.js";
import type { Frame } from "../../engine/tasks.js";
import { findOnOrigin, openByName } from "../../runtime/journal/catalog.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run, RunEnvironment } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { withRetries } from "../../runtime/journal/sharing.js";
import { RUN_INPUT } from "../../workflow/compile/wiring.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import type { Project } from "../../workflow/project/project.js";
import type { CliType } from "../../workflow/team/catalog.js";
import type { JobContext } from "./job.js";

/** A job's context, once its checkout has been opened as a project. */
export interface ProjectContext extends JobContext {
  project: Project;
  environment: RunEnvironment;
  machine: Machine;
}

/** What only the runner's own process can do for a run. */
export interface Machine {
  /** Their install scripts see only `env`. */
  installClis(types: CliType[], env: Environment): Promise<void>;
  /** Does nothing on a runner that outlasts the job. */
  setUpBubblewrap(env: Environment): Promise<void>;
  /** What a step's `permissions` add to its variables. */
  grantedVariables(frame: Frame): Environment;
  /** From this call on, cancelling the job aborts the signal and no longer ends the process. */
  catchCancellation(): AbortSignal;
}

/** An earlier job of this Actions run, as GitHub reports it. */
export interface Need {
  result?: string;
  outputs?: { ready?: string; shown?: string; deferred?: string };
}

/** The run that the job's inputs name, if any. */
export function namedRun({ inputs, eventName, payload }: JobContext): string | undefined {
  const dispatched = eventName === "workflow_dispatch" ? String(payload.inputs?.[RUN_INPUT] ?? "").trim() : "";
  return inputs.run ?? (dispatched || undefined);
}

/** `workflow` may be `*`. */
export async function findRun({ environment }: ProjectContext, workflow: string, id: string): Promise<Run | undefined> {
  if (!/^[\w-]{1,100}$/.test(id)) throw new UserError(`"${id.slice(0, 100)}" is not a run's id`);
  const found = await withRetries(() => findOnOrigin(environment.repo, `${workflow}/${id}`));
  if (!found) return undefined;
  const run = await openByName(environment, found.name);
  if (found.name !== `${run.state.workflow.name}/${run.state.start.run}`)
    throw run.journal.damaged("it is the journal of another run");
  // A self-hosted runner keeps its checkout, and with it an older copy of the run.
  if (run.journal.committed.head !== found.commit) await update(run);
  return run;
}

export function needsOf({ inputs }: JobContext): Map<string, Need> {
  const needs = parseJson(inputs.needs ?? "{}");
  if (!isRecord(needs)) throw new UserError("the `needs` input is not a JSON object", "Run `baton compile`.");
  return new Map(Object.entries(needs as Record<string, Need>));
}

/** The page of the latest Actions run to take the run up. */
export function urlOf({ github }: JobContext, run: Run): string | undefined {
  const latest = markOf(run, "github/actions");
  return latest && actionsRunUrl(github, Number(latest.run));
}
