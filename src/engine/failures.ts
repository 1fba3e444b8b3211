// Failures: that of an attempt which was cut short, and the steps that made a run fail.
import type { Failure } from "./events.js";
import { type Body, type Instance, lastAttempt } from "./state.js";

export const INTERRUPTED: Failure = { message: "interrupted", retryable: true, cause: "interrupted" };

/** The innermost steps that failed, the one that stopped this body first. */
export function failedSteps({ instances, halt }: Body): Instance[] {
  const failed = [...instances.values()].filter(({ end }) => end?.status === "failed");
  const isCause = ({ key }: Instance) => Number(key === halt?.cause);
  return failed
    .sort((a, b) => isCause(b) - isCause(a))
    .flatMap((instance) => {
      const halted = lastAttempt(instance)?.bodies.filter((body) => body.halt?.kind === "failure") ?? [];
      const inner = halted.flatMap(failedSteps);
      return inner.length > 0 ? inner : instance;
    });
}
