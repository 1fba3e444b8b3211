// `max_turns` and `idle_timeout`, held the same way on every back end.
import { setAwakeTimeout } from "../../base/clock.js";
import { failure, type StepContext } from "../steps/context.js";
import type { Answer, Ask, Call } from "./call.js";

export async function withinBounds(call: Call, ask: Ask): Promise<Answer> {
  const { context, maxTurns = Infinity, idleTimeout } = call;
  const stop = new AbortController();
  const signal = AbortSignal.any([context.signal, stop.signal]);
  let cancelTimer = () => {};
  const expectLife = (after = 0) => {
    cancelTimer();
    if (idleTimeout === undefined) return;
    const message = `back end "${call.backend.name}" showed no sign of life for ${idleTimeout}s (idle_timeout)`;
    const idle: Answer = { output: "", error: { message, retryable: true, cause: "timeout" } };
    cancelTimer = setAwakeTimeout(() => stop.abort(idle), (after + idleTimeout) * 1000);
  };
  let turns = 0;
  const watched: StepContext = {
    ...context,
    signal,
    spawn: (spec) =>
      context.spawn({
        ...spec,
        onLine(line, stream) {
          expectLife();
          spec.onLine?.(line, stream);
        },
      }),
    spend(usage) {
      context.spend(usage);
      // A request that the server refused is no turn.
      if (usage.tokens !== 0) turns += usage.apiCalls;
      if (turns >= maxTurns) stop.abort(failure(`the model gave no answer within max_turns (${maxTurns})`, false));
    },
  };
  expectLife();
  try {
    const answer = await ask({ ...call, context: watched, alive: expectLife });
    // The last turn may have been the answer.
    return answer.error && stop.signal.aborted ? (stop.signal.reason as Answer) : answer;
  } finally {
    cancelTimer();
  }
}
