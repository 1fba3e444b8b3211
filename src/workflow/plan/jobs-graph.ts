// A workflow as a flat graph of the things that can be placed in a job.
import type { Placement, Step } from "../language/model.js";
import { stepsInside, type Visit, walk } from "../language/tree.js";

/** A unit goes into one job, whole. A `parallel` or a sub-workflow is an `open`, its children, and a `close`. */
export interface Node extends Visit {
  kind: "unit" | "open" | "close";
  /** The `open` of the container that holds this node; for a `close`, its own. */
  container?: Node;
  /** What must have ended first. */
  after: Node[];
  /** What `run_if` judges. */
  dependsOn: Node[];
  /** A unit's step and every step inside it. */
  members: Visit[];
  /** The step's own keys over those of its containers. */
  placement: Placement;
}

/** Work that may happen more than once stays in one job: Actions cannot go back to an earlier one. */
export function splitsAcrossJobs(step: Step): boolean {
  const repeats = step.forEach || step.standIn || step.retry.maxAttempts > 1 || step.fallbacks.length > 0;
  return (step.action.type === "parallel" || step.action.type === "workflow") && !repeats;
}

/** The nodes in the order of the file. */
export function flatten(steps: Step[]): Node[] {
  const nodes: Node[] = [];
  const links: (() => void)[] = [];

  /** `ends` maps each id of one file to the node whose end is that step's end. */
  function add(step: Step, ends: Map<string, Node>, container?: Node): Node {
    const parents = container ? [...container.parents, container.step] : [];
    const path = container ? `${container.path}/${step.id}` : step.id;
    const placement = { ...container?.placement, ...definedKeys(step.placement) };
    const first: Node = {
      kind: "unit",
      step,
      parents,
      path,
      container,
      after: [],
      dependsOn: [],
      members: [],
      placement,
    };
    nodes.push(first);
    links.push(() => {
      const find = (ids: string[]) => ids.flatMap((id) => ends.get(id) ?? []);
      first.after = [...(container ? [container] : []), ...find(step.after)];
      first.dependsOn = find(step.dependsOn).filter((node) => node !== first);
    });
    if (!splitsAcrossJobs(step)) {
      first.members = [...walk([step], parents)];
      for (const member of first.members) {
        const inOtherFile = member.parents.slice(parents.length).some(({ action }) => action.type === "workflow");
        if (!inOtherFile) ends.set(member.step.id, first);
      }
      return first;
    }
    first.kind = "open";
    const inner = step.action.type === "workflow" ? new Map<string, Node>() : ends;
    const children = stepsInside(step.action).map((child) => add(child, inner, first));
    const close: Node = { ...first, kind: "close", container: first, after: [first, ...children], dependsOn: [] };
    nodes.push(close);
    ends.set(step.id, close);
    return close;
  }

  const ends = new Map<string, Node>();
  for (const step of steps) add(step, ends);
  for (const link of links) link();
  return nodes;
}

function definedKeys(placement: Placement): Placement {
  return Object.fromEntries(Object.entries(placement).filter(([, value]) => value !== undefined));
}

/** Tarjan's strongly connected components, each after those it points at. It keeps its own stack, for long chains. */
export function components<T>(items: T[], edges: (item: T) => T[]): T[][] {
  const found: T[][] = [];
  const open: T[] = [];
  const depthOf = new Map<T, number>();
  const frames: { depth: number; low: number; rest: Iterator<T> }[] = [];
  const enter = (item: T) => {
    const depth = open.push(item) - 1;
    depthOf.set(item, depth);
    frames.push({ depth, low: depth, rest: edges(item).values() });
  };
  for (const root of items) {
    if (!depthOf.has(root)) enter(root);
    for (let frame = frames.at(-1); frame; frame = frames.at(-1)) {
      const next = frame.rest.next();
      if (!next.done) {
        const depth = depthOf.get(next.value);
        if (depth === undefined) enter(next.value);
        else frame.low = Math.min(frame.low, depth);
        continue;
      }
      frames.pop();
      const caller = frames.at(-1);
      if (caller) caller.low = Math.min(caller.low, frame.low);
      if (frame.low < frame.depth) continue;
      const component = open.splice(frame.depth);
      for (const item of component) depthOf.set(item, Infinity);
      found.push(component);
    }
  }
  return found;
}
