// Where the graph's boxes and arrows go. Each list of steps is laid out alone, and becomes one box of the list around it.
import { Graph, layout } from "@dagrejs/dagre";
import type { BodyView, StepView } from "../model.js";
import { roundsOf } from "./tree.js";

const NODE = { width: 184, height: 42 };
const CELL = { width: 24, height: 24 };
const GAP = 14;
const CELL_GAP = 3;
export const PADDING = 12;
const ROUND_CHIP = { width: 50, height: 30 };
/** Past either, arrows are a tangle and slow to place, so the steps are drawn as cells. */
const MOST_NODES = 100;
const MOST_ARROWS = 300;

interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Size, Point {
  step: StepView;
  /** For an open container. `top` is the height of its heading. */
  inside?: Drawing & { top: number; bodies: BodyView[] };
}

export interface Drawing extends Size {
  boxes: Box[];
  arrows: { from: StepView; to: StepView; points: Point[] }[];
  asCells?: boolean;
}

/** The bodies to draw inside a step: none if it is closed. */
export type Opened = (step: StepView, siblings: number) => BodyView[];

/** `room` is the width to keep within, where there is a choice. */
export function draw(steps: StepView[], opened: Opened, room: number): Drawing {
  const links = steps.length > MOST_NODES ? undefined : linksAmong(steps);
  if (!links || links.length > MOST_ARROWS) return drawCells(steps, opened, room);
  const boxes = steps.map((step) => boxOf(step, opened(step, steps.length), opened, room));
  return links.length === 0 ? inRows(boxes, room, GAP) : inRanks(boxes, links);
}

function boxOf(step: StepView, bodies: BodyView[], opened: Opened, room: number): Box {
  if (bodies.length === 0) return { step, x: 0, y: 0, ...NODE };
  const steps = bodies.flatMap((body) => body.steps);
  const inner = draw(steps, opened, room - 2 * PADDING);
  const rounds = roundsOf(step).length;
  const width = Math.max(inner.width, NODE.width + 40, Math.min(rounds, 5) * ROUND_CHIP.width);
  const top = NODE.height + 2 + Math.ceil(rounds / Math.floor(width / ROUND_CHIP.width)) * ROUND_CHIP.height;
  const size = { width: width + 2 * PADDING, height: top + inner.height + PADDING };
  return { step, x: 0, y: 0, ...size, inside: { ...inner, top, bodies } };
}

/** A container that is open is drawn in full, below the cells. */
function drawCells(steps: StepView[], opened: Opened, room: number): Drawing {
  const cells = inRows(
    steps.map((step) => ({ step, x: 0, y: 0, ...CELL })),
    room,
    CELL_GAP,
  );
  const open = steps
    .map((step) => boxOf(step, opened(step, steps.length), opened, room))
    .filter(({ inside }) => inside);
  const below = inRows(open, room, GAP);
  const top = cells.height + (open.length > 0 ? GAP : 0);
  return {
    width: Math.max(cells.width, below.width),
    height: top + below.height,
    boxes: [...cells.boxes, ...below.boxes.map((box) => ({ ...box, y: box.y + top }))],
    arrows: [],
    asCells: true,
  };
}

/** Dependencies, less those that a longer way implies. */
function linksAmong(steps: StepView[]): [from: StepView, to: StepView][] {
  const byId = new Map(steps.map((step) => [step.id, step]));
  const before = (step: StepView) => step.after.flatMap((id) => byId.get(id) ?? []);
  const known = new Map<StepView, Set<StepView>>();
  const ancestors = (step: StepView): Set<StepView> => {
    const all = known.get(step) ?? new Set(before(step).flatMap((one) => [one, ...ancestors(one)]));
    known.set(step, all);
    return all;
  };
  return steps.flatMap((step) => {
    const direct = before(step);
    const needed = direct.filter((one) => !direct.some((other) => ancestors(other).has(one)));
    return needed.map((one): [StepView, StepView] => [one, step]);
  });
}

function inRows(unplaced: Box[], room: number, gap: number): Drawing {
  const drawing: Drawing = { width: 0, height: 0, boxes: [], arrows: [] };
  let [x, y] = [0, 0];
  for (const box of unplaced) {
    if (x > 0 && x + box.width > room) [x, y] = [0, drawing.height + gap];
    drawing.boxes.push({ ...box, x, y });
    drawing.width = Math.max(drawing.width, x + box.width);
    drawing.height = Math.max(drawing.height, y + box.height);
    x += box.width + gap;
  }
  return drawing;
}

function inRanks(unplaced: Box[], links: [StepView, StepView][]): Drawing {
  const graph = new Graph();
  graph.setGraph({ nodesep: GAP, edgesep: 8, ranksep: 24 });
  const names = new Map(unplaced.map(({ step }, index) => [step, `n${index}`]));
  const nameOf = (step: StepView) => names.get(step) ?? "";
  for (const { step, width, height } of unplaced) graph.setNode(nameOf(step), { width, height });
  for (const [from, to] of links) graph.setEdge(nameOf(from), nameOf(to), {});
  layout(graph);
  const boxes = unplaced.map((box) => {
    const { x, y }: Point = graph.node(nameOf(box.step));
    return { ...box, x: Math.round(x - box.width / 2), y: Math.round(y - box.height / 2) };
  });
  const placed = new Map(boxes.map((box) => [box.step, box]));
  const arrows = links.flatMap(([from, to]) => {
    const [above, below] = [placed.get(from), placed.get(to)];
    if (!above || !below) return [];
    // Arrows leave and enter at the middle of a box. Only one that passes a rank needs dagre's bends.
    const bends: Point[] = graph.edge(nameOf(from), nameOf(to)).points.slice(2, -2);
    const start = { x: above.x + above.width / 2, y: above.y + above.height };
    return { from, to, points: [start, ...bends, { x: below.x + below.width / 2, y: below.y }] };
  });
  const { width = 0, height = 0 }: Partial<Size> = graph.graph();
  return { width, height, boxes, arrows };
}
