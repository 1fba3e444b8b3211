// The chain of steps that decided how long a run took: the last to end, the dependency that it waited for longest,
// and so on back to the start. It passes through every round of a loop, and through a `for_each`'s last item to end.
import type { Body, Instance } from "../../engine/state.js";

export function criticalPath(root: Body): Set<Instance> {
  const path = new Set<Instance>();
  const follow = (from: Instance | undefined): void => {
    for (let current = from; current; current = lastToEnd(dependenciesOf(current))) {
      path.add(current);
      for (const { bodies, items } of current.attempts) {
        for (const together of items ? [bodies] : bodies.map((body) => [body])) {
          follow(lastToEnd(together.flatMap(begunIn)));
        }
      }
    }
  };
  follow(lastToEnd(begunIn(root)));
  return path;
}

function begunIn({ instances }: Body): Instance[] {
  return [...instances.values()].filter(({ attempts, waitsOpened }) => attempts.length + waitsOpened > 0);
}

function dependenciesOf({ step, body }: Instance): Instance[] {
  return step.after.flatMap((id) => body.instances.get(id) ?? []);
}

/** One that has not ended is later than all that have. */
function lastToEnd(instances: Instance[]): Instance | undefined {
  const endOf = ({ end }: Instance) => end?.at ?? Infinity;
  return instances.reduce<Instance | undefined>(
    (last, one) => (last && endOf(last) > endOf(one) ? last : one),
    undefined,
  );
}
