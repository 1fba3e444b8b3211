// Finding one's way in a run's steps.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { BodyView, RunRow, RunView, StepView } from "../model.js";
import type { Route } from "./route.js";

/** A step, or with `body` one of its rounds or items. */
export interface Spot {
  key: string;
  step: StepView;
  body?: BodyView;
  parent?: Spot;
  /** The steps that `step` stands among. */
  siblings: StepView[];
}

/** Every step and body, by key, each before what it holds. */
export function spotsOf(steps: StepView[], parent?: Spot, spots = new Map<string, Spot>()): Map<string, Spot> {
  for (const step of steps) {
    const own = { key: step.key, step, parent, siblings: steps };
    spots.set(own.key, own);
    for (const body of bodiesOf(step)) {
      const inner = { ...own, key: body.key, body, parent: own };
      spots.set(inner.key, inner);
      spotsOf(body.steps, inner, spots);
    }
  }
  return spots;
}

export function bodiesOf({ attempts }: StepView): BodyView[] {
  return attempts.flatMap(({ bodies = [] }) => bodies);
}

export function roundsOf(step: StepView): BodyView[] {
  return bodiesOf(step).filter(({ round }) => round !== undefined);
}

/** Outermost first, ending with the spot itself. */
export function lineageOf(spot: Spot | undefined): Spot[] {
  return spot ? [...lineageOf(spot.parent), spot] : [];
}

/** An item's step is named by its item. */
export function labelOf({ step, body, parent }: Spot): string {
  if (body?.round !== undefined) return `round ${body.round}${body.dropped ? " (taken back)" : ""}`;
  return (body ?? parent?.body)?.item || step.id;
}

export interface Span {
  from: number;
  to: number;
}

/** Without `to`, it goes on. */
type Stretch = { from: number; to?: number };

/** From its first attempt or question to its last, if it has had any. */
export function spanOf(steps: StepView[], now: number): Span | undefined {
  const parts = steps.flatMap(({ attempts, waits = [] }) => [...attempts, ...waits]);
  if (parts.length === 0) return undefined;
  return parts.reduce<Span>(
    (all, { from, to = now }) => ({ from: Math.min(all.from, from), to: Math.max(all.to, to) }),
    {
      from: Infinity,
      to: -Infinity,
    },
  );
}

/** The milliseconds during which these steps, or any inside them, acted. For steps that only ask, those of the wait. */
export function timeOf(steps: StepView[], now: number): number | undefined {
  const actsOf = ({ attempts }: StepView): Stretch[] =>
    attempts.flatMap((attempt) => attempt.bodies?.flatMap((body) => body.steps.flatMap(actsOf)) ?? attempt);
  const acts = steps.flatMap(actsOf);
  const onlyAsk = steps.every(({ attempts }) => attempts.length === 0);
  const parts: Stretch[] = onlyAsk ? steps.flatMap(({ waits = [] }) => waits) : acts;
  if (parts.length === 0) return undefined;
  let [sum, counted] = [0, 0];
  for (const { from, to = now } of parts.toSorted((a, b) => a.from - b.from)) {
    sum += Math.max(0, to - Math.max(from, counted));
    counted = Math.max(counted, to);
  }
  return sum;
}

export function needsALook({ status }: StepView): boolean {
  return status === "failed" || status === "paused" || status === "running";
}

/** What every part of a run's page shares. */
export interface Scene {
  run: RunView;
  route: Route;
  /** The other runs of its workflow. */
  relatives: RunRow[];
  spots: Map<string, Spot>;
  selected?: Spot;
  now: number;
  /** The address at which a key is selected. */
  linkTo(key: string | undefined): string;
}

export const SceneContext = createContext<Scene | undefined>(undefined);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("used outside a run's page");
  return scene;
}
