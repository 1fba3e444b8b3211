// In any long history something recurs by chance. This tells a habit from that.

const CHANCE = 0.005;
/** A history is taken to hold this many unrelated things more, so that in a short one nothing looks common. */
export const ASSUMED_OTHERS = 10;

/**
 * Whether a pattern with this probability turned up too often in so many tries to be chance. Each pattern is held
 * to a bar in proportion to its own probability, which allows for the number of patterns that could have recurred.
 */
export function isBeyondChance(seen: number, probability: number, tries: number): boolean {
  return poissonTail(seen, probability * tries) < CHANCE * probability;
}

/** An upper bound on the chance of `seen` events or more where `expected` is the mean. */
function poissonTail(seen: number, expected: number): number {
  if (seen <= expected) return 1;
  let logChance = -expected;
  for (let event = 1; event <= seen; event++) logChance += Math.log(expected / event);
  return Math.exp(logChance) / (1 - expected / (seen + 1));
}
