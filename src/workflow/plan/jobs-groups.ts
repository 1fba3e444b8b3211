// Steps that must share a job: those that give one `job:` name, and those inside one loop or for_each.
import type { Placement } from "../language/model.js";
import { hasRole } from "../step-types/index.js";
import type { StandingOf } from "./jobs-gates.js";
import { components, type Node } from "./jobs-graph.js";

/** A placement that cannot be honoured. The layout leaves that key out, and `compile` refuses. */
export interface PlacementProblem {
  code: "job-crosses-gate" | "job-cycle" | "job-conflict" | "too-many-jobs";
  /** The step at fault. */
  path: string;
  key: "job" | "runs_on" | "environment" | "spread" | "id";
  message: string;
  fix: string;
}

export function runnerKey({ runsOn }: Placement): string {
  return [runsOn ?? []].flat().sort().join();
}

/** The environment whose secrets a unit asks for. A wait needs none, whatever its container says. */
export function environmentOf({ step, placement }: Node): string | undefined {
  return hasRole(step.action, "wait") ? undefined : placement.environment;
}

/** Whether a unit can be in the job of a gate, or of another unit. GitHub ignores the case of these names. */
export function fitsEnvironment(unit: Node, other: Node): boolean {
  const { action } = other.step;
  const theirs = action.type === "approve" ? action.environment : environmentOf(other);
  const ours = environmentOf(unit);
  return ours === undefined || ours.toLowerCase() === theirs?.toLowerCase();
}

/** Gives a unit the `job`, `runs_on` and `environment` of the steps inside it. */
export function liftPlacement(unit: Node): PlacementProblem[] {
  const problems: PlacementProblem[] = [];
  // A matrix job would end before the limit let its own items start.
  if (unit.placement.spread && unit.step.forEach?.maxParallel) {
    const message = `"${unit.step.id}" is spread over a matrix, whose jobs cannot share one max_parallel`;
    problems.push({
      code: "job-conflict",
      path: unit.path,
      key: "spread",
      message,
      fix: "Remove one of the two keys.",
    });
  }
  for (const { step, path } of unit.members.slice(1)) {
    const conflict = (key: PlacementProblem["key"]) =>
      problems.push({
        code: "job-conflict",
        path,
        key,
        message: `"${step.id}" cannot have ${key === "environment" ? "an" : "a"} ${key} of its own: all of "${unit.step.id}" runs in one job`,
        fix: `Put ${key} on "${unit.step.id}", or move "${step.id}" out of it.`,
      });
    const { job, runsOn, environment, spread } = step.placement;
    unit.placement.job ??= job;
    unit.placement.runsOn ??= runsOn;
    unit.placement.environment ??= environment;
    if (job && job !== unit.placement.job) conflict("job");
    if (runsOn && runnerKey(step.placement) !== runnerKey(unit.placement)) conflict("runs_on");
    if (environment && environment.toLowerCase() !== unit.placement.environment?.toLowerCase()) conflict("environment");
    if (spread) conflict("spread");
  }
  return problems;
}

/** The nodes in groups, each after the groups it waits for. A group's units are one step, or all of one `job:` name. */
export function groupByName(nodes: Node[], standing: StandingOf): { groups: Node[][]; problems: PlacementProblem[] } {
  const named = new Map<string, Node[]>();
  for (const node of nodes) {
    const name = node.kind === "unit" ? node.placement.job : undefined;
    if (!name) continue;
    if (!named.has(name)) named.set(name, []);
    named.get(name)?.push(node);
  }
  const problems: PlacementProblem[] = [];
  const refuse = (name: string, problem: PlacementProblem) => {
    problems.push(problem);
    for (const unit of named.get(name) ?? []) unit.placement.job = undefined;
    named.delete(name);
  };
  for (const [name, units] of named) {
    const problem = cannotShare(name, units, standing);
    if (problem) refuse(name, problem);
  }
  for (const group of joinNamed(nodes, named)) {
    const units = group.filter(({ kind }) => kind === "unit");
    const byName = new Map(units.map((unit) => [unit.placement.job, unit]));
    const [one, another] = byName.values();
    if (!one || !another) continue;
    for (const [name, unit] of byName) {
      if (name) refuse(name, cycleThrough(name, unit, unit === one ? another : one));
    }
  }
  return { groups: joinNamed(nodes, named), problems };
}

/** A ring through each name's steps makes them, and whatever lies between them, one component. */
function joinNamed(nodes: Node[], named: Map<string, Node[]>): Node[][] {
  const ring = new Map<Node, Node[]>();
  for (const units of named.values()) {
    for (const [index, unit] of units.entries()) ring.set(unit, [units[index + 1] ?? units[0] ?? unit]);
  }
  return components(nodes, (node) => node.after.concat(ring.get(node) ?? []));
}

function cycleThrough(name: string, unit: Node, between: Node): PlacementProblem {
  return {
    code: "job-cycle",
    path: unit.path,
    key: "job",
    message: `job "${name}" would have to run both before and after "${between.step.id}", which is not in it`,
    fix: `Give "${between.step.id}" job: ${name} too, or give the later steps another job name.`,
  };
}

function cannotShare(name: string, units: Node[], standing: StandingOf): PlacementProblem | undefined {
  const gate = units.find((unit) => standing(unit).own !== 0n);
  const first = gate ?? units[0];
  if (!first) return undefined;
  const { own, behind } = standing(first);
  const withRunner = units.find(({ placement }) => placement.runsOn);
  const withEnvironment = gate ?? units.find(environmentOf);
  for (const unit of units) {
    const { path, step, placement } = unit;
    if (standing(unit).behind !== behind || (standing(unit).passed & own) !== own) {
      return {
        code: "job-crosses-gate",
        path,
        key: "job",
        message: `"${step.id}" and "${first.step.id}" cannot share job "${name}": they do not need the same approvals`,
        fix: "Give the steps on each side of an approval job names of their own.",
      };
    }
    if (placement.spread && units.length > 1) {
      const message = `"${step.id}" is spread over a matrix, so no other step can share job "${name}"`;
      return { code: "job-conflict", path, key: "spread", message, fix: "Give it a job name of its own." };
    }
    if (withRunner && placement.runsOn && runnerKey(placement) !== runnerKey(withRunner.placement)) {
      const message = `"${step.id}" and "${withRunner.step.id}" share job "${name}" but ask for different runners`;
      return { code: "job-conflict", path, key: "runs_on", message, fix: "Give them one runs_on, or two job names." };
    }
    if (withEnvironment && !fitsEnvironment(unit, withEnvironment)) {
      const message = `"${step.id}" and "${withEnvironment.step.id}" share job "${name}" but have different environments`;
      return { code: "job-conflict", path, key: "environment", message, fix: "Give them one, or two job names." };
    }
  }
  return undefined;
}
