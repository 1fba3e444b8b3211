// The items of a fan-out read an earlier step's value once between them. Gathering it for each would be quadratic.
import type { Json, Reference } from "../workflow/language/model.js";
import type { Resolve } from "../workflow/language/values.js";
import type { End } from "./events.js";
import { topOf } from "./outputs.js";
import { memo } from "./shape.js";
import { type Body, enclosing } from "./state.js";

/** By a step's ending, which is replaced when the step is reopened. A reference has one place, and so one way to read it. */
const valuesAfter = memo((_: End) => new Map<Reference, { value: Json; gaps: string[] }>());

export function sharedByItems(body: Body, resolve: Resolve): Resolve {
  const fanOut = enclosing(body, ({ item }) => item !== undefined)?.owner?.instance;
  if (!fanOut) return resolve;
  return (reference, reading) => {
    const top = reference.kind === "step" ? topOf(fanOut.body, reference.step).top : undefined;
    if (!top?.end || fanOut.body.scope !== body.scope) return resolve(reference, reading);
    const values = valuesAfter(top.end);
    let known = values.get(reference);
    if (!known) {
      const gaps: string[] = [];
      const onMissing = reading?.onMissing && ((message: string) => void gaps.push(message));
      known = { value: resolve(reference, { ...reading, onMissing }), gaps };
      values.set(reference, known);
    }
    for (const gap of known.gaps) reading?.onMissing?.(gap);
    return known.value;
  };
}
