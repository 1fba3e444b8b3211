// Changes to the state that several events make.

import type { Fact, Result, RunEvent } from "./events.js";
import { INTERRUPTED } from "./failures.js";
import type { Attempt, Body, Instance, RunState } from "./state.js";

export type Of<Type extends Fact["type"]> = Extract<RunEvent, { type: Type }>;

export function recount(body: Body): void {
  const isOpen = (instance: Instance | undefined) => instance !== undefined && !instance.end;
  const before = body.unfinished;
  body.unfinished = 0;
  for (const instance of body.instances.values()) {
    instance.unmet = [...new Set(instance.step.after)].filter((id) => isOpen(body.instances.get(id))).length;
    if (isOpen(instance)) body.unfinished++;
  }
  if (body.owner) body.owner.attempt.busy += Math.sign(body.unfinished) - Math.sign(before);
}

export function closeWait(state: RunState, instance: Instance): void {
  instance.wait = undefined;
  state.waiting.delete(instance);
}

export function settle(state: RunState, instance: Instance, attempt: Attempt, result: Result, at: number): Instance {
  attempt.result = result;
  attempt.endedAt = Math.max(at, attempt.startedAt);
  // The stub that it was given is still to be used.
  if (result.error?.cause === "interrupted") {
    state.stubsUsed.set(instance.path, Math.min(attempt.stubIndex, state.stubsUsed.get(instance.path) ?? 0));
  }
  closeWait(state, instance);
  return instance;
}

export function interrupt(state: RunState, isGone: (key: string, executor: string) => boolean): Instance[] {
  return [...state.acting].flatMap(([key, executor]) => {
    if (!isGone(key, executor)) return [];
    state.acting.delete(key);
    const instance = state.instances.get(key);
    const attempt = instance?.attempts.at(-1);
    return instance && attempt
      ? [settle(state, instance, attempt, { output: "", error: INTERRUPTED }, state.clockedAt)]
      : [];
  });
}
