// Packs groups of steps into as few jobs as their gates and placement keys allow.

import type { Placement } from "../language/model.js";
import { hasRole } from "../step-types/index.js";
import { type StandingOf, union } from "./jobs-gates.js";
import type { Node } from "./jobs-graph.js";
import { environmentOf, fitsEnvironment, runnerKey } from "./jobs-groups.js";

export const MAX_JOBS = 256;

/** A job in the making. A set of jobs is a bigint with one bit for each. */
export interface Draft {
  bit: bigint;
  /** Every job that must end first. */
  upstream: bigint;
  /** Every step of a job is behind the same gates, so none waits for a gate that it does not depend on. */
  behind: bigint;
  gate?: Node;
  /** Steps with the same key share the job. Absent when it takes no more by key. */
  key?: string;
  /** Absent in a gate's job until a step that acts decides it. */
  runner?: string;
  units: Node[];
}

/** The first draft starts the run, and all others follow it. Gives the unit that overflowed when there are too many. */
export function pack(groups: Node[][], standing: StandingOf): Draft[] | { overflow: Node } {
  const start: Draft = { bit: 1n, upstream: 0n, behind: 0n, key: sharingKey({}), units: [] };
  const drafts = [start];
  const endsIn = new Map<Node, bigint>();
  const guardsSecrets = union(groups.flat(), (node) => (namesSecrets(node) ? standing(node).passed : 0n));

  function takesBehindGate({ gate, runner }: Draft, unit: Node): boolean {
    if (!gate || (standing(unit).passed & standing(gate).own) === 0n || !fitsEnvironment(unit, gate)) return false;
    // A gate with `when` stands alone, unless that would keep its environment's secrets from the steps it guards.
    if (gate.step.when && (guardsSecrets & standing(gate).own) === 0n) return false;
    return runner === undefined || onlyWaits(unit) || runner === runnerKey(unit.placement);
  }

  function existingJob(unit: Node, tooEarly: bigint): Draft | undefined {
    const { own, behind } = standing(unit);
    if (own !== 0n || unit.placement.job || unit.placement.spread) return undefined;
    const key = sharingKey(unit.placement, unit);
    const open = drafts.filter((draft) => draft.behind === behind && (draft.bit & tooEarly) === 0n);
    return open.find((draft) => takesBehindGate(draft, unit)) ?? open.find((draft) => draft.key === key);
  }

  function newJob(unit: Node, units: Node[]): Draft {
    const gate = units.find((member) => standing(member).own !== 0n);
    const key = gate || unit.placement.job || unit.placement.spread ? undefined : sharingKey(unit.placement, unit);
    const draft = {
      bit: 1n << BigInt(drafts.length),
      upstream: 0n,
      behind: standing(unit).behind,
      gate,
      key,
      units: [],
    };
    drafts.push(draft);
    return draft;
  }

  for (const group of groups) {
    let needs = start.bit | union(group, (node) => union(node.after, (earlier) => endsIn.get(earlier) ?? 0n));
    const units = group.filter(({ kind }) => kind === "unit");
    const [unit] = units;
    if (unit) {
      const tooEarly = union(drafts, (draft) => (draft.bit & needs ? draft.upstream : 0n));
      const job = existingJob(unit, tooEarly) ?? newJob(unit, units);
      if (drafts.length > MAX_JOBS) return { overflow: unit };
      for (const member of units) job.units.push(member);
      const decides = units.find(({ placement }) => placement.runsOn) ?? units.find((member) => !onlyWaits(member));
      if (decides) job.runner ??= runnerKey(decides.placement);
      follow(drafts, job, (needs | tooEarly) & ~job.bit);
      needs = job.bit;
    }
    for (const node of group) endsIn.set(node, needs);
  }
  return withoutIdleStart(start, drafts.slice(1));
}

function follow(drafts: Draft[], job: Draft, earlier: bigint): void {
  if ((earlier & ~job.upstream) === 0n) return;
  for (const draft of drafts) {
    if (draft === job || draft.upstream & job.bit) draft.upstream |= earlier;
  }
}

/** A first job with no steps costs a minute, so it goes when one other job can start the run in its place. */
function withoutIdleStart(start: Draft, rest: Draft[]): Draft[] {
  const [first, second] = rest.filter(({ upstream }) => upstream === start.bit);
  const needed = start.units.length > 0 || !first || second || first.gate || first.units[0]?.placement.spread;
  if (needed) return [start, ...rest];
  return [first, ...rest.filter((draft) => draft !== first)];
}

/** Bookkeeping writes contents, and mostly issues, so a step that asks for those gains nothing from a job of its own. */
function sharingKey(placement: Placement, unit?: Node): string {
  const asked = [placement, ...(unit?.members ?? []).map(({ step }) => step.placement)]
    .flatMap(({ permissions }) => Object.entries(permissions ?? {}))
    .filter(([scope, level]) => scope !== "contents" && scope !== "issues" && level !== "none")
    .map((entry) => entry.join(":"));
  return JSON.stringify([runnerKey(placement), [...new Set(asked)].sort(), unit && environmentOf(unit)?.toLowerCase()]);
}

export function onlyWaits({ step: { action } }: Node): boolean {
  return hasRole(action, "wait");
}

function namesSecrets({ members }: Node): boolean {
  return members.some(({ step }) => step.secrets.length > 0);
}
