// The next transition of a step that waits for a person.
import type { Action } from "../workflow/language/model.js";
import { renderTemplate } from "../workflow/language/values.js";
import { spentBudgets } from "./budget.js";
import type { Choice, Fact } from "./events.js";
import { orEmpty, resolverAt } from "./outputs.js";
import { goesOn } from "./reopen.js";
import { revisedBy } from "./reviewers.js";
import { openRound } from "./rounds.js";
import { type EngineContext, type Instance, lastAttempt, type Wait } from "./state.js";
import { ask, fail, finish, haltOver, LATEST_TIME, stopShort } from "./transitions.js";

export function askPerson(
  engine: EngineContext,
  instance: Instance,
  action: Action & { type: "approve" | "user_input" },
): Fact & { type: "asked" } {
  const { id, name, timeout } = instance.step;
  const resolve = resolverAt(engine, instance.body);
  // The check whose result the question would quote may be the one that failed.
  const written =
    action.prompt && renderTemplate(action.prompt, instance.warning ? orEmpty(resolve) : resolve).trimEnd();
  const note = instance.warning ? `\n\nNote: ${instance.warning}.` : "";
  const deadline = timeout === undefined ? undefined : Math.min(engine.world.now() + timeout * 1000, LATEST_TIME);
  if (action.type === "approve") {
    const choices: Choice[] = revisedBy(instance).length > 0 ? ["approve", "revise", "reject"] : ["approve", "reject"];
    return ask(instance, "approve", (written ?? `Approve ${name ?? id}?`) + note, choices, { deadline });
  }
  const options = action.options.length > 0 ? action.options : undefined;
  return ask(instance, "user_input", written ?? name ?? id, ["answer", "reject"], { deadline, options });
}

/** A fork asks again for an approval that the run before it was given. The step has ended, so no halt concerns it. */
export function confirmTransition(engine: EngineContext, instance: Instance): Fact[] {
  const { wait, step } = instance;
  if (wait) return wait.decision ? carryOut(instance, wait, wait.decision) : [];
  return step.action.type === "approve" ? [{ ...askPerson(engine, instance, step.action), deadline: undefined }] : [];
}

export function waitTransition({ state, world }: EngineContext, instance: Instance, wait: Wait): Fact[] {
  if (wait.decision) return carryOut(instance, wait, wait.decision);
  if (wait.kind === "budget" && spentBudgets(state, world.now()).length === 0) {
    return [release(wait)];
  }
  const halt = haltOver(instance);
  if (halt)
    return wait.kind === "failure"
      ? fail(instance, lastAttempt(instance)?.result?.error?.message ?? "")
      : [stopShort(instance, halt)];
  if (wait.kind === "quota" || wait.deadline === undefined || world.now() < wait.deadline) return [];
  const reason = `nobody answered ${instance.step.id} within ${instance.step.timeout}s`;
  if (wait.kind === "user_input" && instance.step.onTimeout === "skip") {
    return [finish(instance, { status: "skipped", skip: "tolerated", reason })];
  }
  return [finish(instance, { status: "failed", reason, blocked: true }), { type: "ended", status: "aborted", reason }];
}

/** A wait for a budget, or for permission to repeat a `once` step, holds a step up in the middle of its failover chain. */
export function release({ id, key, kind }: Wait): Fact & { type: "released" } {
  return { type: "released", key, wait: id, afresh: kind !== "budget" && kind !== "once" };
}

function carryOut(instance: Instance, wait: Wait, { choice, by, text }: NonNullable<Wait["decision"]>): Fact[] {
  const attempt = lastAttempt(instance);
  if (wait.kind === "protected" && choice === "approve") return [release(wait)];
  switch (choice) {
    case "approve":
    case "answer":
      return [finish(instance, { status: "success", answer: text ?? "" })];
    case "reject": {
      const reason = `${by.name} rejected ${instance.step.id}${text ? `: ${text}` : ""}`;
      return [
        finish(instance, { status: "failed", reason, blocked: true }),
        { type: "ended", status: "aborted", reason, by },
      ];
    }
    case "revise":
      // Its reopening closes the wait. If a crash lost that, the question is asked again.
      return [release(wait)];
    case "skip":
      return [finish(instance, { status: "skipped", skip: "tolerated", reason: `skipped by ${by.name}` })];
    case "force-pass":
      return [finish(instance, { status: "success", forcedBy: by.name })];
    case "resume":
    case "reset-iteration": {
      const round = attempt?.result ? undefined : attempt?.bodies.at(-1)?.iteration;
      if (round !== undefined) return [openRound(instance, choice === "resume" ? round + 1 : 1)];
      const takesBack = wait.kind === "failure" && !goesOn(instance, text !== undefined);
      return [{ ...release(wait), takesBack: takesBack || undefined }];
    }
  }
}
