// A `once` step is the same step when the container around it starts over, though it is then a new instance.
import { writeJson } from "../base/json.js";
import type { Result } from "./events.js";
import { memo } from "./shape.js";
import type { Attempt, Body, Instance } from "./state.js";

const itemOf = ({ item }: Body) => writeJson(item?.value ?? null);

/** Only for attempts that are over, whose bodies no longer change. */
const bodiesByItem = memo(({ bodies, dropped = [] }: Attempt) => {
  const byItem = new Map<string, Body[]>();
  for (const body of [...dropped, ...bodies]) byItem.get(itemOf(body))?.push(body) ?? byItem.set(itemOf(body), [body]);
  return byItem;
});

/** The same step, for the same items, in earlier attempts at the containers around it. Oldest first. */
function inEarlierAttempts({ body, step }: Instance): Instance[] {
  if (!body.owner) return [];
  const { instance: container, attempt } = body.owner;
  const earlier = [
    ...inEarlierAttempts(container).flatMap(({ attempts }) => attempts),
    ...container.attempts.slice(0, attempt.number - 1),
  ].flatMap((over) => bodiesByItem(over).get(itemOf(body)) ?? []);
  const sameRound = attempt.dropped?.filter((round) => round !== body && round.iteration === body.iteration) ?? [];
  return [...earlier, ...sameRound].flatMap(({ instances }) => instances.get(step.id) ?? []);
}

/** Bash gives a command that a signal ended a code above this. */
const SIGNALLED = 128;

/** Only a failure that the step itself reported is taken to have had no effect. */
export function mayHaveActed({ error, exitCode }: Result): boolean {
  if (!error || error.cause || error.quota || error.retryAfter !== undefined) return true;
  // With an exit code of 0 it ran to its end, and failed a check of its result.
  return exitCode === 0 || (exitCode ?? 0) > SIGNALLED;
}

/** The last result of a `once` step that is to start afresh, if it took effect or may have. */
export function earlierEffect(instance: Instance): Result | undefined {
  if (!instance.step.once) return undefined;
  const latest = [...inEarlierAttempts(instance), instance]
    .flatMap(({ attempts }) => attempts)
    .findLast(({ via, result }) => via.kind !== "degrade" || !result?.error)?.result;
  return latest && mayHaveActed(latest) ? latest : undefined;
}
