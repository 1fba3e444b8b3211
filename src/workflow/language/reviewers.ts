// Which steps a `merge_reviews` merges.
import { enclosing, lineOf, loopAround, type StepNode } from "./outline.js";

/** By step, then by the loop of the merge that asked. */
const nearest = new WeakMap<StepNode, Map<StepNode | undefined, StepNode[]>>();

/** A parallel step stands for those inside it. */
export function opened(nodes: StepNode[]): StepNode[] {
  return nodes.flatMap((node) => (node.type === "parallel" ? opened(node.children) : [node]));
}

/**
 * The review steps upstream, as far back as an earlier merge, a finished loop or the start of the merge's own loop.
 * Where no step says that it is a review, the merge's direct dependencies are taken to be.
 */
export function reviewersFeeding(merge: StepNode): StepNode[] {
  const loop = loopAround(merge);
  const inReach = (node: StepNode) => loop === undefined || (node !== loop && lineOf(node).includes(loop));
  const dependenciesOf = (node: StepNode) =>
    opened([node, ...enclosing(node).filter(inReach)].flatMap(({ dependsOn }) => dependsOn)).filter(inReach);

  const reviews = new Set(nearestReviews(merge, dependenciesOf, loop));
  for (const review of reviews) {
    if (!isBarrier(review)) for (const next of nearestReviews(review, dependenciesOf, loop)) reviews.add(next);
  }
  return reviews.size > 0 ? [...reviews] : dependenciesOf(merge);
}

const isReview = ({ raw }: StepNode) => raw.output?.schema === "review";
const isBarrier = ({ type }: StepNode) => type === "merge_reviews" || type === "loop";

/** The first review on each path upstream. It is kept, or many merges after one long chain would each walk all of it. */
function nearestReviews(from: StepNode, dependenciesOf: (node: StepNode) => StepNode[], loop?: StepNode): StepNode[] {
  const known = (node: StepNode) => nearest.get(node)?.get(loop);
  const keep = (node: StepNode, found: StepNode[]) =>
    nearest.set(node, (nearest.get(node) ?? new Map()).set(loop, found));
  // A chain may be deeper than the call stack.
  const stack: [node: StepNode, dependencies?: StepNode[]][] = [[from]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [node, dependencies] = top;
    if (dependencies) {
      const lists = dependencies.map((next) => (isReview(next) ? [next] : isBarrier(next) ? [] : (known(next) ?? [])));
      keep(node, lists.length > 1 ? [...new Set(lists.flat())] : (lists[0] ?? []));
    } else if (!known(node)) {
      // This also ends a walk round a cycle.
      keep(node, []);
      const direct = dependenciesOf(node);
      stack.push([node, direct]);
      for (const next of direct) if (!isReview(next) && !isBarrier(next)) stack.push([next]);
    }
  }
  return known(from) ?? [];
}
