import { isDeepStrictEqual } from "node:util";
import { nextCommand, UserError } from "../base/errors.js";
import type { Person } from "../engine/events.js";
import { fold } from "../engine/fold.js";
import { changedPaths, readsInput, reopening } from "../engine/reopen.js";
import type { RunState } from "../engine/state.js";
import { bindInputs } from "../workflow/language/inputs.js";
import type { Budget, Input, Json, Workflow } from "../workflow/language/model.js";
import { hasMemory } from "../workflow/language/tree.js";
import { budgetOf } from "../workflow/plan/budget.js";
import type { Knowledge } from "../workflow/plan/estimate.js";
import type { Team } from "../workflow/team/team.js";
import type { NewRun } from "./create.js";
import { pinOf } from "./journal/pin.js";
import type { Run } from "./journal/run.js";
import { lastRunNames } from "./last-run.js";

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
  if (hasMemory(workflow) && !state.start.memory)
    throw new UserError(`${entry} now has memory, which a run reads when it starts`, "Start a new run.");
  const lookedUp = lastRunNames(before);
  const unread = lastRunNames(workflow).find((name) => !lookedUp.includes(name));
  if (unread !== undefined)
    throw new UserError(
      `${entry} now reads last_run.outputs.${unread}, which a run looks up when it starts`,
      "Start a new run.",
    );
  const earlier = state.root.scope.inputs;
  const chosen = givenInputs(state).filter((name) => workflow.inputs.some((input) => input.name === name));
  const fixed = Object.keys(given).find((name) => chosen.includes(name));
  if (fixed !== undefined)
    throw new UserError(`the run already has the input "${fixed}"`, "Only inputs that were left out can be given.");
  const kept = Object.fromEntries(Object.entries(earlier).filter(([name]) => chosen.includes(name)));
  const bound = bindInputs(workflow, { ...kept, ...given }, environment.settings.inputs);
  const fresh = Object.fromEntries(Object.entries(bound).filter(([name]) => !chosen.includes(name)));
  const inputs = { ...bound, ...run.secrets.conceal(fresh) };
  const changedInputs = Object.keys(earlier).filter(
    (name) => Object.hasOwn(inputs, name) && !isDeepStrictEqual(earlier[name], inputs[name]),
  );

  const changed = changedPaths(before, workflow, changedInputs);
  const prepare = !isDeepStrictEqual(before.prepare, workflow.prepare) || readsInput(workflow.prepare, changedInputs);
  const plan = reopening(fold(state.start, workflow, journal.events), { changed });
  const pin = journal.store(JSON.stringify(pinOf({ entry, files }, team)));
  run.record({
    type: "reopened",
    by,
    ...plan,
    adopt: { pin, inputs, given: [...chosen, ...Object.keys(given)], prepare },
  });
  const budget = budgetAfterEdit(state, workflow, { settings: environment.settings, team, inputs }, earlier);
  if (!isDeepStrictEqual(budget, state.budget)) run.record({ type: "budgeted", by, budget });
  return [...(prepare ? ["prepare"] : []), ...[...changed].filter((path) => !path.endsWith("/"))];
}

/** The inputs that keep their values. Format 1 did not list them: there, one that equals its default is taken for it. */
function givenInputs({ given, root, workflow }: RunState): string[] {
  const differs = ({ name, default: usual = null }: Input) => !isDeepStrictEqual(root.scope.inputs[name], usual);
  return given ?? workflow.inputs.filter(differs).map(({ name }) => name);
}

/** Edited `resources` replace the budget. Otherwise a default that follows the estimate grows with it. */
function budgetAfterEdit(
  { workflow: before, budget }: RunState,
  after: Workflow,
  known: Knowledge,
  earlier: Knowledge["inputs"],
): Budget {
  const [old, now] = [budgetOf(before, { ...known, inputs: earlier }), budgetOf(after, known)];
  if (!isDeepStrictEqual(before.resources, after.resources)) return now;
  // A limit that differs from the old default is one that a person gave.
  const grown = (field: "tokens" | "seconds" | "apiCalls") =>
    budget[field] === old[field] ? Math.max(old[field], now[field]) : budget[field];
  return { ...budget, tokens: grown("tokens"), seconds: grown("seconds"), apiCalls: grown("apiCalls") };
}
