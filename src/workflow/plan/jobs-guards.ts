import type { Workflow } from "../language/model.js";
import type { Gate } from "./jobs.js";
import { standings } from "./jobs-gates.js";
import { components, flatten } from "./jobs-graph.js";

/** Gives, for a step's path, the gates that were surely passed whenever it runs. It asks nothing of the journal. */
export function guardsIn(workflow: Workflow, gates: Gate[]): (path: string) => Gate[] {
  const nodes = flatten(workflow.steps);
  const units = new Map(nodes.flatMap((node) => node.members.map(({ path }) => [path, node] as const)));
  const gateNodes = gates.flatMap(({ step }) => units.get(step) ?? []);
  const standing = standings(components(nodes, ({ after }) => after).flat(), gateNodes);
  return (path) => {
    const unit = units.get(path);
    const passed = unit ? standing(unit).passed : 0n;
    return gates.filter((_, index) => passed & (1n << BigInt(index)));
  };
}
