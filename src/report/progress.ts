import { duration } from "../base/text/amounts.js";
import { oneLine } from "../base/text/plain.js";
import type { style } from "../base/text/style.js";
import type { RunEvent } from "../engine/events.js";
import { labelOf } from "../engine/names.js";
import { describeVia } from "../engine/run-log.js";
import { effectiveAction, isContainer } from "../engine/shape.js";
import { chainOf, type RunState, secondsOf } from "../engine/state.js";
import { MARKS, tinted, WAITS } from "./run-text.js";

/** One line for an event that a person watching would want to hear of. `state` already holds the event. */
export function progressLine(state: RunState, event: RunEvent, colours: typeof style): string | undefined {
  const say = (status: keyof typeof MARKS, key: string, text: string | undefined | false) =>
    `${tinted(status, MARKS[status], colours)} ${oneLine(key)}${text ? ` ${colours.dim(oneLine(text))}` : ""}`;
  if (event.type === "judged") {
    const round = state.bodies.get(event.body);
    return event.passed
      ? undefined
      : say(
          "failed",
          round?.owner ? labelOf(round.owner.instance) : "",
          `round ${round?.iteration} did not pass: ${event.reason}`,
        );
  }
  const instance = "key" in event ? state.instances.get(event.key) : undefined;
  if (!instance) return undefined;
  const { step } = instance;
  const key = labelOf(instance);
  const chain = chainOf(instance);
  switch (event.type) {
    case "attempted": {
      const how = [event.attempt > 1 && `attempt ${event.attempt}`, describeVia(instance, event.via)]
        .filter(Boolean)
        .join(", ");
      const before = chain.at(-2)?.result?.error?.message;
      return event.executor || how
        ? say("running", key, how ? `${how}${before ? `, after: ${before}` : ""}` : step.name)
        : undefined;
    }
    case "opened":
      return event.iteration === undefined ? undefined : say("running", key, `round ${event.iteration}`);
    case "asked":
      return say("paused", key, event.kind === "quota" ? WAITS.quota : "waits for a person");
    case "returned": {
      const seconds = event.result.error?.retryAfter;
      return seconds === undefined ? undefined : say("paused", key, `the server asks to wait ${duration(seconds)}`);
    }
    case "finished": {
      if (event.status !== "success") return say(event.status, key, `${event.status}: ${event.reason}`);
      const [first] = chain;
      const via = chain.at(-1)?.via;
      const took = first && !isContainer(effectiveAction(step, via)) && duration(secondsOf(instance));
      return say("success", key, [took, via && describeVia(instance, via)].filter(Boolean).join(", "));
    }
    default:
      return undefined;
  }
}
