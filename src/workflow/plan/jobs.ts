// Which Actions job does each step. `compile` writes this layout down, and the action works it out again to follow it.

import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Permissions, Step, Workflow } from "../language/model.js";
import { permissionsToRead } from "../language/references.js";
import type { Settings } from "../language/settings-model.js";
import { isModelAction, walk } from "../language/tree.js";
import { actionsOf, descriptorOf, hasRole } from "../step-types/index.js";
import { permissionsToAsk } from "../team/keys.js";
import { standings, union } from "./jobs-gates.js";
import { components, flatten, type Node } from "./jobs-graph.js";
import { environmentOf, groupByName, liftPlacement, type PlacementProblem } from "./jobs-groups.js";
import { type Draft, MAX_JOBS, onlyWaits, pack } from "./jobs-pack.js";

/** An `approve` that is a job with `environment:`. Any other `approve` parks the run. */
export interface Gate {
  /** The step's path. */
  step: string;
  environment: string;
  /** The id of the job that passes it. */
  job: string;
}

export interface Job {
  id: string;
  /** The `job` that its steps give, or else a list of them. */
  name: string;
  isNamed: boolean;
  /** Paths of the steps that act or wait here, in the order of the file. The first job may have none. */
  steps: string[];
  /** The jobs just before this one. */
  needs: string[];
  /** Every job before this one. Any of them may be the last that runs. */
  upstream: string[];
  /** The gate that this job passes before its other steps. */
  gate?: Gate;
  /** Its gate's, or the one that its steps name for the secrets. */
  environment?: string;
  /** The gates of earlier jobs. Each is passed or skipped before a step here starts. */
  behind: Gate[];
  runsOn: string | string[];
  /** What the steps need. `compile` adds what Baton itself does. */
  permissions: Permissions;
  secrets: string[];
  /** The size of the matrix: item i of the for_each belongs to matrix job i mod `spread`. */
  spread?: number;
  hasModelSteps: boolean;
  /** False where the job only starts the run or waits for people. */
  acts: boolean;
}

export interface Layout {
  /** Each after those it needs. The first starts the run, and is upstream of all others. */
  jobs: Job[];
  /** A job's id for the path of every step that acts or waits, and of every container that is placed whole. */
  jobOf: Map<string, string>;
  gates: Gate[];
  /** All that a compiled file and the action must agree on, as text. */
  wiring: string;
  problems: PlacementProblem[];
}

export const CONCLUDE_JOB = "conclude";
const START_JOB = "start";
const NAME_LENGTH = 60;

export function placeJobs(workflow: Workflow, settings: Settings): Layout {
  const nodes = flatten(workflow.steps);
  const units = nodes.filter(({ kind }) => kind === "unit");
  const isGate = ({ step: { action, forEach } }: Node) =>
    action.type === "approve" &&
    !forEach &&
    (action.environment !== undefined || !(action.approvers || action.byComment));
  const gates = settings.github.approvals === "environment" ? units.filter(isGate) : [];
  const standing = standings(components(nodes, ({ after }) => after).flat(), gates);
  const lifted = units.flatMap(liftPlacement);
  const { groups, problems } = groupByName(nodes, standing);
  const packed = pack(groups, standing);
  if (Array.isArray(packed)) return describe(packed, units, settings, [...lifted, ...problems]);
  const tooMany: PlacementProblem = {
    code: "too-many-jobs",
    path: packed.overflow.path,
    key: "id",
    message: `this workflow needs more than ${MAX_JOBS} Actions jobs`,
    fix: "Use fewer approvals and job names, or split the workflow.",
  };
  return describe([{ bit: 1n, upstream: 0n, behind: 0n, units }], units, settings, [tooMany]);
}

export function placementErrors(workflow: Workflow, settings: Settings, locate: Loaded["locate"]): Diagnostic[] {
  const { problems } = placeJobs(workflow, settings);
  return problems.map(({ path, key, ...problem }) => ({ ...locate(path, key), severity: "error", ...problem }));
}

/** The paths of the `approve` steps that are no gate, and so park the run until a comment passes them. */
export function parkingApprovals(workflow: Workflow, gates: Gate[]): string[] {
  return [...walk(workflow.steps)]
    .filter(({ step, path }) => step.action.type === "approve" && !gates.some((gate) => gate.step === path))
    .map(({ path }) => path);
}

/** The strongest level that any of them gives each scope, by scope name. */
export function mergePermissions(all: (Permissions | undefined)[]): Permissions {
  const merged = new Map<string, "read" | "write">();
  for (const [scope, level] of all.flatMap((permissions) => Object.entries(permissions ?? {}))) {
    if (level !== "none" && merged.get(scope) !== "write") merged.set(scope, level);
  }
  return Object.fromEntries([...merged].sort(([a], [b]) => (a < b ? -1 : 1)));
}

function describe(unsorted: Draft[], units: Node[], settings: Settings, problems: PlacementProblem[]): Layout {
  const before = (draft: Draft) => unsorted.filter(({ bit }) => bit & draft.upstream);
  const drafts = components(unsorted, before).flat();
  const position = new Map(units.map((unit, index) => [unit, index]));
  for (const draft of drafts) draft.units.sort((a, b) => (position.get(a) ?? 0) - (position.get(b) ?? 0));
  const idOf = jobIds(drafts);
  const gateOf = gatesOf(drafts, idOf);
  const jobOf = new Map<string, string>();

  const jobs = drafts.map((draft): Job => {
    const id = idOf(draft);
    const members = draft.units.flatMap((unit) => unit.members);
    for (const { path } of members) jobOf.set(path, id);
    const steps = [...new Set(members.flatMap(({ step, parents }) => [...parents, step]))];
    const actions = steps.flatMap(actionsOf);
    const upstream = drafts.filter(({ bit }) => bit & draft.upstream);
    const indirect = union(upstream, (earlier) => earlier.upstream);
    return {
      id,
      name: nameOf(draft),
      isNamed: givenName(draft) !== undefined,
      steps: members.filter(({ step }) => !hasRole(step.action, "container")).map(({ path }) => path),
      needs: upstream.filter(({ bit }) => (bit & indirect) === 0n).map(idOf),
      upstream: upstream.map(idOf),
      gate: gateOf.get(draft),
      environment: gateOf.get(draft)?.environment ?? draft.units.map(environmentOf).find(Boolean),
      behind: upstream.flatMap((earlier) => gateOf.get(earlier) ?? []),
      runsOn: runnerOf(draft) ?? settings.github.runsOn,
      permissions: mergePermissions([
        ...steps.map(({ placement }) => placement.permissions),
        ...actions.map((action) => descriptorOf(action).permissions),
        ...actions.filter(isModelAction).map((action) => permissionsToAsk(action, settings)),
        ...steps.flatMap(permissionsToRead),
      ]),
      secrets: [...new Set(steps.flatMap(({ secrets }) => secrets))].sort(),
      spread: draft.units.length === 1 ? draft.units[0]?.placement.spread : undefined,
      hasModelSteps: actions.some(isModelAction),
      acts: !draft.units.every(onlyWaits),
    };
  });

  const wires = jobs.map((job) => [job.id, job.needs, job.environment, job.spread, job.secrets, job.permissions]);
  const wiring = JSON.stringify([wires, drafts.map(runnerOf)]);
  return { jobs, jobOf, gates: [...gateOf.values()], wiring, problems };
}

function runnerOf({ units }: Draft): string | string[] | undefined {
  return units.find(({ placement }) => placement.runsOn)?.placement.runsOn;
}

function givenName({ units }: Draft): string | undefined {
  return units.find(({ placement }) => placement.job)?.placement.job;
}

function nameOf(draft: Draft): string {
  const ids = draft.units.map(({ step }) => step.id);
  let length = 0;
  const shown = ids.filter((id, index) => {
    length += id.length + 2;
    return index === 0 || length <= NAME_LENGTH;
  });
  const more = ids.length - shown.length;
  return givenName(draft) ?? (shown.join(", ") + (more > 0 ? ` and ${more} more` : "") || START_JOB);
}

/** GitHub's ids are ASCII, under 100 characters and unique in any case. Names that the user gave are served first. */
function jobIds(drafts: Draft[]): (draft: Draft) => string {
  const taken = new Set([CONCLUDE_JOB]);
  const ids = new Map<Draft, string>();
  for (const draft of new Set([...drafts.filter(givenName), ...drafts])) {
    const fallback = draft === drafts[0] ? START_JOB : (draft.gate ?? draft.units[0])?.step.id;
    const letters = (givenName(draft) ?? fallback ?? "").replace(/[^\w-]+/g, "-").replace(/^[_-]+|-+$/g, "");
    const stem = (/^[a-z]/i.test(letters) ? letters : `job${letters && "-"}${letters}`).slice(0, 90);
    ids.set(draft, unused(stem, taken));
  }
  return (draft) => ids.get(draft) ?? START_JOB;
}

function gatesOf(drafts: Draft[], idOf: (draft: Draft) => string): Map<Draft, Gate> {
  const gated = drafts.flatMap((draft) => (draft.gate ? [{ draft, ...draft.gate }] : []));
  const named = ({ action }: Step) => (action.type === "approve" ? action.environment : undefined);
  const taken = new Set(gated.flatMap(({ step }) => named(step)?.toLowerCase() ?? []));
  return new Map(
    gated.map(({ draft, step, path }) => {
      const environment = named(step) ?? unused(gated.length === 1 ? "approval" : `approval-${step.id}`, taken);
      return [draft, { step: path, environment, job: idOf(draft) }];
    }),
  );
}

function unused(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
  taken.add(name.toLowerCase());
  return name;
}
