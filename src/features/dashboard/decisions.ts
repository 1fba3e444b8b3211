// Who did what to a run: answers to waits, and all else.
import type { Person, RunEvent } from "../../engine/events.js";
import { describeChoice } from "../../engine/run-log.js";
import type { Run } from "../../runtime/journal/run.js";
import type { DecisionView } from "./model.js";
import type { Texts } from "./texts.js";

interface Deed {
  key?: string;
  choice: string;
  by: Person;
  at: number;
  text?: string;
}

export function decisionsOf({ state, journal }: Run, texts: Texts): DecisionView[] {
  const answers: Deed[] = state.waits.flatMap(({ key, decision }) => (decision ? { key, ...decision } : []));
  const isRejected = answers.some(({ choice }) => choice === "reject");
  const { events } = journal;
  const others = events.flatMap((event, index) => {
    const deed = deedOf(event, events.slice(Math.max(0, index - 2), index), events[index + 1]);
    return !deed || (deed.choice === "abort" && isRejected) ? [] : deed;
  });
  return [...answers, ...others]
    .sort((a, b) => a.at - b.at)
    .map(({ key, choice, by, at, text }) => ({ key, choice, by: by.name, via: by.via, at, text: texts.maybe(text) }));
}

function deedOf(event: RunEvent, before: RunEvent[], after: RunEvent | undefined): Deed | undefined {
  const { at } = event;
  switch (event.type) {
    case "budgeted":
      return { choice: "change the budget", by: event.by, at };
    case "forked":
      return { choice: "fork", by: event.by, at };
    case "ended":
      return event.by && { choice: "abort", by: event.by, at, text: event.reason };
    case "reopened": {
      // A revision is among the answers, and so is an approval that was asked for again.
      if (event.unproved || before.some((one) => one.type === "decided" && one.choice === "revise")) return undefined;
      const direction = after?.type === "directed" ? after : undefined;
      const verb = event.adopt ? "resume --adopt" : event.redo === undefined ? "resume" : "redo";
      const model = direction?.chosen && describeChoice(direction.chosen);
      return {
        key: event.redo,
        choice: model ? `${verb} with ${model}` : verb,
        by: event.by,
        at,
        text: direction?.text,
      };
    }
    case "directed": {
      // The feedback that goes with a reopening or an answer is shown with that.
      const isAlone = ![before.at(-1)?.type, after?.type].some((type) => type === "directed" || type === "reopened");
      const { key, by, text } = event;
      return isAlone && after?.type !== "decided" ? { key, choice: "steer", by, at, text } : undefined;
    }
    default:
      return undefined;
  }
}
