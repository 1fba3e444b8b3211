// What comes before what: dependencies, cycles, and whether a step that is read has ended by then.
// Chains may be 10,000 long, so nothing here recurses along one or keeps a set of ancestors for each step.
import type { Document } from "./document.js";
import { findStep, isStandIn, lineOf, type Outline, type StepNode } from "./outline.js";
import { quoted, type Range, type Source } from "./source.js";

/** One step's use of another's result. */
export interface Read {
  /** What it reads is this conversation, not a value. */
  session?: string;
  /** For a message: what the step does with it, if not `reads`. */
  verb?: string;
  reader: StepNode;
  target: StepNode;
  at: () => Range;
}

/** The two steps' ancestors that are siblings. One is absent where that step holds, or is, the other. */
function branches(a: StepNode, b: StepNode): [StepNode | undefined, StepNode | undefined] {
  if (a !== b && a.parent === b.parent) return [a, b];
  const [lineA, lineB] = [lineOf(a), lineOf(b)];
  let depth = 0;
  while (depth < lineA.length && lineA[depth] === lineB[depth]) depth++;
  return [lineA[depth], lineB[depth]];
}

/** Fills in `dependsOn` and `after`. */
export function linkDependencies(document: Document, outline: Outline): void {
  const previous = new Map<StepNode, StepNode | undefined>();
  for (const { type, children } of outline.all) {
    if (type === "loop") for (const [index, child] of children.entries()) previous.set(child, children[index - 1]);
  }
  for (const node of outline.all) {
    const { raw } = node;
    const before = previous.get(node);
    // With nothing else to place it, a merge comes after the reviews that it names.
    const listed = raw.depends_on ?? (before ? undefined : raw.from);
    node.inDoubt ||= document.refused(raw, "depends_on") || (node.parent !== undefined && !node.parent.type);
    if (before && !listed) link(document.source, node, before, document.at(raw, "id"));
    listed?.forEach((id, index) => {
      const at = document.at(listed, index);
      const target = findStep(document, outline, id, at);
      if (target) link(document.source, node, target, at);
      else node.inDoubt = true;
    });
    if (node.inDoubt) for (const outer of lineOf(node)) outer.inDoubt = true;
    node.dependsOn = [...new Set(node.dependsOn)];
  }
}

function link(source: Source, node: StepNode, named: StepNode, at: Range): void {
  // A stand-in's result becomes that of the step it replaces, and it may never run at all.
  let target = named;
  while (target.parent && isStandIn(target) && !lineOf(node).includes(target)) target = target.parent;
  const [own, other] = branches(node, target);
  if (own && isStandIn(own)) return;
  if (own && other && !isStandIn(other)) {
    node.dependsOn.push(target);
    if (!own.after.has(other)) own.after.set(other, at);
    return;
  }
  const message =
    node === target
      ? `${quoted(node.id)} depends on itself`
      : `${quoted(node.id)} depends on ${quoted(target.id)}, and one is inside the other`;
  source.error(at, "dependency-cycle", message, `Remove ${quoted(named.id)} from depends_on.`);
}

/** Reports each cycle, and gives the steps with every one after those that it waits for. */
export function sortSteps(source: Source, nodes: StepNode[]): StepNode[] {
  const sorted = new Set<StepNode>();
  const open = new Map<StepNode, number>();
  const reported = new Set<StepNode>();
  const stack: { node: StepNode; edges: Iterator<[StepNode, Range], undefined> }[] = [];
  const enter = (node: StepNode) => open.set(node, stack.push({ node, edges: node.after.entries() }) - 1);

  for (const start of nodes) {
    if (!sorted.has(start)) enter(start);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const [next, at] = top.edges.next().value ?? [];
      if (!next || !at) {
        stack.pop();
        open.delete(top.node);
        sorted.add(top.node);
      } else if (open.has(next)) {
        top.node.inDoubt = true;
        if (reported.has(top.node) || reported.has(next)) continue;
        const cycle = [top.node, ...stack.slice(open.get(next)).map(({ node }) => node)];
        for (const node of cycle) reported.add(node);
        const message = `these steps wait for each other: ${cycle.map(({ id }) => id).join(" -> ")}`;
        source.error(at, "dependency-cycle", message, 'Remove one of these dependencies. To repeat, use "type: loop".');
      } else if (!sorted.has(next)) enter(next);
    }
  }
  return [...sorted];
}

const BITS = 32;

/** Asks about 32 targets at a time: one pass over the sorted steps gives each a bit for every target upstream. */
export function checkReads(source: Source, sorted: StepNode[], reads: Read[]): void {
  const questions = new Map<StepNode, { asker: StepNode; read: Read }[]>();
  for (const read of reads) {
    const [own, other] = branches(read.reader, read.target);
    if (own && isStandIn(own)) continue;
    if (!own || !other || isStandIn(other)) reportUnended(source, read);
    else if (!own.after.has(other)) {
      const asked = questions.get(other) ?? [];
      asked.push({ asker: own, read });
      questions.set(other, asked);
    }
  }
  if (questions.size === 0) return;

  const positions = new Map(sorted.map((node, index) => [node, index]));
  const positionOf = (node: StepNode) => positions.get(node) ?? 0;
  const edges = sorted.map((node) => [...node.after.keys()].map(positionOf));
  const targets = [...questions];
  for (let first = 0; first < targets.length; first += BITS) {
    const batch = targets.slice(first, first + BITS);
    const upstream = new Int32Array(sorted.length);
    for (const [bit, [target]] of batch.entries()) upstream[positionOf(target)] = 1 << bit;
    edges.forEach((before, index) => {
      let bits = sorted[index]?.inDoubt ? -1 : (upstream[index] ?? 0);
      for (const position of before) bits |= upstream[position] ?? 0;
      upstream[index] = bits;
    });
    for (const [bit, [, asked]] of batch.entries()) {
      for (const { asker, read } of asked) {
        if (((upstream[positionOf(asker)] ?? 0) & (1 << bit)) === 0) reportNotUpstream(source, read, asker);
      }
    }
  }
}

function reportUnended(source: Source, { reader, target, at, verb = "reads" }: Read): void {
  const message = `${quoted(reader.id)} ${verb} ${reader === target ? "itself" : quoted(target.id)}, which has not ended then`;
  source.error(at(), "not-upstream", message, "Read a step that ends before this one starts.");
}

function reportNotUpstream(
  source: Source,
  { reader, target, at, session, verb = "reads" }: Read,
  asker: StepNode,
): void {
  if (session !== undefined) {
    const message = `${quoted(reader.id)} and ${quoted(target.id)} share the session ${quoted(session)}, and neither waits for the other`;
    source.warn(at(), "unordered-session", message, `Add ${quoted(target.id)} to its depends_on.`);
    return;
  }
  const fix =
    asker.parent?.type === "loop"
      ? `Put ${quoted(target.id)} earlier in the loop. For the last round's, write {{previous.${target.id}.output}}.`
      : `Add ${quoted(target.id)} to its depends_on.`;
  source.error(
    at(),
    "not-upstream",
    `${quoted(reader.id)} ${verb} ${quoted(target.id)}, which is not upstream of it`,
    fix,
  );
}
