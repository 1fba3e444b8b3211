// Where the graph's boxes and arrows go. Each list of steps is laid out alone, and becomes one box of the list around it.
import type { BodyView, StepView } from "../model.js";
import { inRanks, orderOf } from "./ranks.js";
import { roundsOf } from "./tree.js";

const NODE = { width: 168, height: 42 };
const CELL = { width: 24, height: 24 };
const GAP = 14;
const CELL_GAP = 3;
const PADDING = 12;
const ROUND_CHIP = { width: 50, height: 30 };
/** Past either, arrows are a tangle and slow to place, so the steps are drawn as cells. */
const MOST_NODES = 100;
const MOST_ARROWS = 300;

export interface Size {
  width: number;
  height: number;
}

interface Point {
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
  arrows: { from: StepView; to: StepView; path: string }[];
  asCells?: boolean;
}

/** The bodies to draw inside a step: none if it is closed. */
export type Opened = (step: StepView, siblings: number) => BodyView[];

/** `room` is the width to keep within, where there is a choice. */
export function draw(steps: StepView[], opened: Opened, room: number): Drawing {
  const order = steps.length > MOST_NODES ? undefined : orderOf(steps);
  if (!order || order.links.length > MOST_ARROWS) return drawCells(steps, opened, room);
  const isFlat = order.links.length === 0;
  const roomFor = (step: StepView) =>
    isFlat ? room : Math.max(room / 2, room - order.peers(step) * (NODE.width + GAP));
  const boxes = steps.map((step) => boxOf(step, opened(step, steps.length), opened, roomFor(step)));
  return isFlat ? inRows(boxes, room, GAP) : inRanks(boxes, order, room);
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
