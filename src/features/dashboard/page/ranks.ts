// Lays out steps that depend on one another, from the top down, with dagre.
import { Graph, layout } from "@dagrejs/dagre";
import type { StepView } from "../model.js";
import type { Box, Drawing, Size } from "./layout.js";

const SIDE_GAP = 14;
const ARROW_GAP = 24;
const RANK_GAP = 30;
const ARROWHEAD = 6;

export interface Order {
  /** Dependencies, less those that a longer way implies. */
  links: [from: StepView, to: StepView][];
  /** The steps that nothing can run beside, first to last. */
  alone: Set<StepView>;
  /** How many other steps are as far from the start, and so are likely to share its rank. */
  peers(step: StepView): number;
}

export function orderOf(steps: StepView[]): Order {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const before = (step: StepView) => step.after.flatMap((id) => byId.get(id) ?? []);
  const known = new Map<StepView, Set<StepView>>();
  const ancestors = (step: StepView): Set<StepView> => {
    const all = known.get(step) ?? new Set(before(step).flatMap((one) => [one, ...ancestors(one)]));
    known.set(step, all);
    return all;
  };
  const links = steps.flatMap((step) => {
    const direct = before(step);
    const needed = direct.filter((one) => !direct.some((other) => ancestors(other).has(one)));
    return needed.map((one): [StepView, StepView] => [one, step]);
  });
  const alone = steps.filter((step) =>
    steps.every((other) => other === step || ancestors(step).has(other) || ancestors(other).has(step)),
  );
  const inOrder = (some: StepView[]) => some.toSorted((a, b) => ancestors(a).size - ancestors(b).size);
  const depths = new Map<StepView, number>();
  for (const step of inOrder(steps))
    depths.set(step, 1 + Math.max(0, ...before(step).map((one) => depths.get(one) ?? 0)));
  const peers = (step: StepView) => steps.filter((other) => depths.get(other) === depths.get(step)).length - 1;
  return { links, alone: new Set(inOrder(alone)), peers };
}

/** Boxes side by side, which dagre places as one. */
interface Row extends Size {
  name: string;
  boxes: Box[];
}

/** A plain chain of steps would be a tall, thin column, so it runs across like a line of text. */
function rowsOf(boxes: Box[], { links, alone }: Order, room: number): Map<StepView, Row> {
  const rows = new Map(
    boxes.map((box, index) => [box.step, { name: `n${index}`, width: box.width, height: box.height, boxes: [box] }]),
  );
  for (const step of alone) {
    const previous = links.find(([from, to]) => to === step && alone.has(from))?.[0];
    const [row, box] = [previous && rows.get(previous), rows.get(step)?.boxes[0]];
    if (!row || !box || box.inside || row.boxes[0]?.inside || row.width + ARROW_GAP + box.width > room) continue;
    row.boxes.push({ ...box, x: row.width + ARROW_GAP });
    row.width += ARROW_GAP + box.width;
    rows.set(step, row);
  }
  return rows;
}

export function inRanks(unplaced: Box[], order: Order, room: number): Drawing {
  const rowOf = rowsOf(unplaced, order, room);
  const rows = [...new Set(rowOf.values())];
  const nameOf = (step: StepView) => rowOf.get(step)?.name ?? "";
  const graph = new Graph();
  graph.setGraph({ nodesep: SIDE_GAP, edgesep: 8, ranksep: RANK_GAP });
  // Where crossings don't decide, dagre puts what it was given last on the left.
  for (const { name, width, height } of rows.toReversed()) graph.setNode(name, { width, height });
  for (const [from, to] of order.links.toReversed()) {
    if (nameOf(from) !== nameOf(to)) graph.setEdge(nameOf(from), nameOf(to), {});
  }
  layout(graph);
  const boxes = rows.flatMap(({ name, width, height, boxes: members }) => {
    const { x, y } = graph.node(name);
    return members.map((box) => ({ ...box, x: Math.round(x - width / 2) + box.x, y: Math.round(y - height / 2) }));
  });
  const placed = new Map(boxes.map((box) => [box.step, box]));
  const arrows = order.links.flatMap(([from, to]) => {
    const [start, end] = [placed.get(from), placed.get(to)];
    if (!start || !end) return [];
    const isAcross = nameOf(from) === nameOf(to);
    return { from, to, path: isAcross ? across(start, end) : down(start, end, graph.edge(nameOf(from), nameOf(to))) };
  });
  const { width = 0, height = 0 }: Partial<Size> = graph.graph();
  return { width, height, boxes, arrows };
}

function across(start: Box, end: Box): string {
  return `M${start.x + start.width} ${start.y + start.height / 2}H${end.x - 1}m-4-3.5l4 3.5l-4 3.5`;
}

/** Every second one of dagre's points lies between two ranks. An arrow moves sideways only there, so it hits no box. */
function down(start: Box, end: Box, { points }: { points: { x: number; y: number }[] }): string {
  let x = start.x + start.width / 2;
  let path = `M${x} ${start.y + start.height}`;
  for (const [index, point] of points.entries()) {
    if (index % 2 === 0) continue;
    const next = index + 2 < points.length ? (points[index + 1]?.x ?? x) : end.x + end.width / 2;
    const [top, bottom] = [point.y - RANK_GAP / 2, point.y + RANK_GAP / 2 - ARROWHEAD];
    path += `V${top}C${x} ${bottom} ${next} ${top} ${next} ${bottom}`;
    x = next;
  }
  return `${path}V${end.y - 1}m-3.5-4l3.5 4l3.5-4`;
}
