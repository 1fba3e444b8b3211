// The ways in which an edit takes a person's approval out of a step's way.

import type { Workflow } from "../language/model.js";
import type { Visit } from "../language/tree.js";
import { ACTING_ROLES, hasRole } from "../step-types/index.js";
import { changesBetween, stepFields, stepsByName } from "./diff-fields.js";
import type { PowerChange } from "./diff-powers.js";
import { guardsOf } from "./guards.js";
import { splitsAcrossJobs } from "./jobs-graph.js";

const isGate = (visit: Visit | undefined) => visit?.step.action.type === "approve";

export function gateChanges(before: Workflow | undefined, after: Workflow): PowerChange[] {
  const [old, current] = [stepsByName(before), stepsByName(after)];
  const gatesIn = (steps: Map<string, Visit>) => [...steps.keys()].filter((name) => isGate(steps.get(name)));
  const gates = gatesIn(old);
  const bits = new Map(gates.map((name, index) => [name, 1n << BigInt(index)]));
  const guarded = (workflow: Workflow | undefined, steps: Map<string, Visit>) => {
    const bitAt = new Map([...steps].map(([name, { path }]) => [path, bits.get(name)]));
    const guards = workflow && guardsOf(workflow, (path) => bitAt.get(path) ?? 0n);
    const acting = [...steps].filter(([, { step }]) => hasRole(step.action, ...ACTING_ROLES));
    return new Map(acting.map(([name, { path }]) => [name, guards?.get(path) ?? 0n]));
  };
  const [was, is] = [guarded(before, old), guarded(after, current)];
  const dropped = [...was].reduce((all, [name, guard]) => (is.has(name) ? all : all | guard), 0n);
  // A step that is renamed looks new. So when a guarded step goes, new steps must be behind its gates too.
  const lost = [...is].map(([name, guard]) => ({ name, gates: (was.get(name) ?? dropped) & ~guard }));
  const exposed = lost.filter((step) => step.gates !== 0n);

  const weakened = [...bits].flatMap(([name, bit]): PowerChange[] => {
    const steps = exposed.filter((step) => step.gates & bit).map((step) => step.name);
    const [from, to] = [old.get(name), current.get(name)];
    if (!from || !to || !isGate(to)) return [{ kind: "gate-removed", gained: true, name, steps }];
    const bypassed: PowerChange[] = steps.length > 0 ? [{ kind: "gate-bypassed", gained: true, name, steps }] : [];
    return [...bypassed, ...editsOf(name, from, to)];
  });
  const added = gatesIn(current).filter((name) => !bits.has(name));
  return [...weakened, ...added.map((name): PowerChange => ({ kind: "gate-added", gained: false, name, steps: [] }))];
}

function editsOf(name: string, from: Visit, to: Visit): PowerChange[] {
  const edits = changesBetween(stepFields(from), stepFields(to));
  const when = edits.find(({ key }) => key === "when");
  const [before, after] = [environmentOf(from), environmentOf(to)];
  const changes: PowerChange[] = [];
  if (when) {
    const gained = when.after !== undefined;
    changes.push({ kind: "gate-condition", gained, name, steps: [], before: when.before, after: when.after });
  }
  if (before !== after) changes.push({ kind: "gate-environment", gained: true, name, steps: [], before, after });
  return changes;
}

/** A gate that may be asked more than once cannot be an Actions job, so any writer's comment passes it. */
function environmentOf({ step, parents }: Visit): string {
  const repeats = parents.some((parent) => !splitsAcrossJobs(parent));
  const { environment, approvers, byComment } = step.action.type === "approve" ? step.action : {};
  const who = approvers ? `, of ${approvers.toSorted().join(", ")}` : "";
  if (repeats || step.forEach || ((approvers || byComment) && !environment)) return `(none: asked in a comment${who})`;
  return (environment ?? "(default)") + who;
}
