// Which environment gates each node stands behind. A set of gates is a bigint with one bit for each.
import type { Step } from "../language/model.js";
import type { Node } from "./jobs-graph.js";

export interface Standing {
  /** The node's own bit, if it is a gate. */
  own: bigint;
  /** The gates that end before this node does, itself included. */
  behind: bigint;
  /** Those of them that were surely passed, and not skipped, whenever this node runs. */
  passed: bigint;
  /** Whether it can be skipped in a run that goes on. */
  maySkip: boolean;
}

export type StandingOf = (node: Node) => Standing;

const NOWHERE: Standing = { own: 0n, behind: 0n, passed: 0n, maySkip: false };

export function union<T>(items: T[], bits: (item: T) => bigint): bigint {
  return items.reduce((all, item) => all | bits(item), 0n);
}

/** `ordered` has each node after those it waits for. */
export function standings(ordered: Node[], gates: Node[]): StandingOf {
  const bitOf = new Map(gates.map((gate, index) => [gate, 1n << BigInt(index)]));
  const known = new Map<Node, Standing>();
  const of: StandingOf = (node) => known.get(node) ?? NOWHERE;
  let unskippable = 0n;

  for (const node of ordered) {
    const own = bitOf.get(node) ?? 0n;
    const behind = own | union(node.after, (earlier) => of(earlier).behind);
    const maySkip = skipsItself(node.step) || node.after.some((earlier) => of(earlier).maySkip);
    if (!maySkip && !node.parents.some(forgivesFailure)) unskippable |= own;

    let passed = own | (node.container ? of(node.container).passed : 0n) | passedByDependencies(node, of);
    const startsAfterFailure = [...node.parents, node.step].some(
      ({ runIf }) => runIf === "failure" || runIf === "always",
    );
    // A container also ends by failing, and that says nothing of the gates inside it.
    if (!startsAfterFailure && node.kind !== "close") passed |= behind & unskippable;
    known.set(node, { own, behind, passed, maySkip });
  }
  return of;
}

function passedByDependencies({ step, dependsOn }: Node, of: StandingOf): bigint {
  if (step.runIf === "success") return union(dependsOn, (dependency) => of(dependency).passed);
  // Only a gate's own `when` lets its direct dependents go on without it.
  const direct = union(dependsOn, (dependency) => (dependency.step.when ? 0n : of(dependency).own));
  if (step.runIf !== "failure" || dependsOn.length === 0) return direct;
  // One dependency ran and failed, and it may be any of them.
  return direct | dependsOn.reduce((all, dependency) => all & of(dependency).passed, -1n);
}

function skipsItself(step: Step): boolean {
  return (
    Boolean(step.when || step.forEach) || ["failure", "any_success"].includes(step.runIf) || step.onTimeout === "skip"
  );
}

function forgivesFailure(container: Step): boolean {
  return container.onFail === "skip" || container.onTimeout === "skip";
}
