// What a step's `when` decides. It waives an approval only on values that are sound.
import { UserError } from "../base/errors.js";
import { CUT } from "../base/text/cut.js";
import { evaluateCondition } from "../workflow/language/condition-eval.js";
import type { Condition } from "../workflow/language/model.js";
import type { Resolve } from "../workflow/language/values.js";
import { doubtAbout } from "./doubts.js";
import type { End } from "./events.js";
import { holdsApproval } from "./shape.js";
import type { EngineContext, Instance } from "./state.js";
import { unmaskedResolverAt } from "./unmasked.js";

export interface WhenResult {
  /** Absent if the step runs. */
  skip?: End;
  warning?: string;
}

export function judgeWhen(engine: EngineContext, { step, body }: Instance, when: Condition): WhenResult {
  const isGuard = holdsApproval(step);
  const resolve = unmaskedResolverAt(engine, body);
  let gap: string | undefined;
  let doubt: string | undefined;
  const onMissing = (message: string) => {
    gap ??= message;
  };
  const read: Resolve = (reference) => {
    if (isGuard) doubt ??= doubtAbout(body, reference);
    const value = resolve(reference, { typed: true, onMissing });
    // It may also have come through a sub-workflow's input, or a command that printed it.
    if (isGuard && typeof value === "string" && value.includes(`\n${CUT}`))
      doubt ??= "the diff is too long to be read whole";
    return value;
  };
  let holds = false;
  try {
    holds = evaluateCondition(when, read);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (!isGuard || !(doubt ?? gap))
      throw new UserError(`its condition "${when.source}" cannot be decided: ${gap ?? error.message}`, error.hint);
  }
  const condition = /\s/.test(when.source) ? `(${when.source})` : when.source;
  const skip: End = { status: "skipped", skip: "when", reason: `not ${condition}` };
  const reason = isGuard && !holds ? (doubt ?? gap) : undefined;
  if (!reason) return { skip: holds ? undefined : skip, warning: gap && `its condition read null, because ${gap}` };
  if (step.action.type === "approve") return { warning: `its condition cannot waive it, because ${reason}` };
  // Running the group would do more than ask, so what waits for its approval stays shut.
  return { skip: { ...skip, blocked: true }, warning: `the approval in it is not waived, because ${reason}` };
}
