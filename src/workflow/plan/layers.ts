// Order among siblings. Nothing here recurses along dependencies, so a chain may be as long as a file allows.
import type { Step } from "../language/model.js";

/** Each step is one layer after the last of those it waits for. Within a layer, steps keep the order of the file. */
export function layersOf(steps: Step[]): Step[][] {
  const waiting = new Map(steps.map((step) => [step, step.after.length]));
  const dependents = new Map(steps.map(({ id }): [string, Step[]] => [id, []]));
  for (const step of steps) for (const id of step.after) dependents.get(id)?.push(step);

  const depths = new Map(steps.filter(({ after }) => after.length === 0).map((step) => [step, 0]));
  // A Map also visits the entries that are added while it is walked.
  for (const [step, depth] of depths) {
    for (const dependent of dependents.get(step.id) ?? []) {
      const left = (waiting.get(dependent) ?? 0) - 1;
      waiting.set(dependent, left);
      if (left === 0) depths.set(dependent, depth + 1);
    }
  }

  const layers: Step[][] = [];
  for (const step of steps) {
    const depth = depths.get(step) ?? 0;
    layers[depth] ??= [];
    layers[depth].push(step);
  }
  return layers;
}

interface Chain {
  step: Step;
  seconds: number;
  length: number;
  previous?: Chain;
}

function longest(chains: (Chain | undefined)[]): Chain | undefined {
  const beats = (chain: Chain, best: Chain) => (chain.seconds - best.seconds || chain.length - best.length) > 0;
  return chains.reduce((best, chain) => (chain && (!best || beats(chain, best)) ? chain : best), undefined);
}

/** The chain of steps that takes longest; of equal ones, that with the most steps. */
export function criticalPath(steps: Step[], secondsOf: (step: Step) => number): { steps: Step[]; seconds: number } {
  const chains = new Map<string, Chain>();
  for (const step of layersOf(steps).flat()) {
    const previous = longest(step.after.map((id) => chains.get(id)));
    const seconds = (previous?.seconds ?? 0) + secondsOf(step);
    chains.set(step.id, { step, previous, seconds, length: (previous?.length ?? 0) + 1 });
  }
  const last = longest([...chains.values()]);
  const path: Step[] = [];
  for (let chain = last; chain; chain = chain.previous) path.push(chain.step);
  return { steps: path.reverse(), seconds: last?.seconds ?? 0 };
}
