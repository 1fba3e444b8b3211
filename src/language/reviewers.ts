// Which steps a `merge_reviews` merges.
import { enclosing, lineOf, loopAround, type StepNode } from "./outline.js";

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

  const upstream = new Set(dependenciesOf(merge));
  for (const node of upstream) {
    if (node.type !== "merge_reviews" && node.type !== "loop")
      for (const next of dependenciesOf(node)) upstream.add(next);
  }
  const reviews = [...upstream].filter(({ raw }) => raw.output?.schema === "review");
  return reviews.length > 0 ? reviews : dependenciesOf(merge);
}
