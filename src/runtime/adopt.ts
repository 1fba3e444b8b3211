import { isDeepStrictEqual } from "node:util";
import { nextCommand, UserError } from "../base/errors.js";
import type { Person } from "../engine/events.js";
import { fold } from "../engine/fold.js";
import { changedPaths, reopening } from "../engine/reopen.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { Json } from "../workflow/language/model.js";
import { budgetOf } from "../workflow/plan/budget.js";
import type { Team } from "../workflow/team/team.js";
import type { NewRun } from "./create.js";
import { pinOf } from "./journal/pin.js";
import type { Run } from "./journal/run.js";

/** Puts a run on its edited workflow, and gives the paths of the steps that changed. The caller holds the run. */
export function adopt(
  run: Run,
  { entry, files, workflow }: NewRun["loaded"],
  team: Team,
  by: Person,
  given: Record<string, Json> = {},
): string[] {
  const { state, journal, environment } = run;
  const before = state.workflow;
  if (state.end?.status === "aborted")
    throw new UserError(`run ${run.id} has ended (aborted)`, nextCommand("Start another", "run", before.name));
  if (workflow.name !== before.name)
    throw new UserError(`${entry} is now named ${workflow.name}, and the run is of ${before.name}`, "Start a new run.");
  const earlier = state.root.scope.inputs;
  const fixed = Object.keys(given).find((name) => Object.hasOwn(earlier, name));
  if (fixed !== undefined)
    throw new UserError(`the run already has the input "${fixed}"`, "Only inputs that the edit adds can be given.");
  const kept = Object.entries(earlier).filter(([name]) => workflow.inputs.some((input) => input.name === name));
  const inputs = bindInputs(
    workflow,
    { ...Object.fromEntries(kept), ...run.secrets.conceal(given) },
    environment.settings.inputs,
  );

  const changed = changedPaths(before, workflow);
  const plan = reopening(fold(state.start, workflow, journal.events), changed);
  const pin = journal.store(JSON.stringify(pinOf({ entry, files }, team)));
  run.record({ type: "reopened", by, ...plan, adopt: { pin, inputs } });
  if (!isDeepStrictEqual(before.resources, workflow.resources))
    run.record({ type: "budgeted", by, budget: budgetOf(workflow, environment.settings) });
  return [...changed].filter((path) => !path.endsWith("/"));
}
