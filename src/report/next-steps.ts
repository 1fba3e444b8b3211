// The commands that move a run on.

import type { Choice } from "../engine/events.js";
import { shellWord } from "../engine/names.js";
import { raiseFlags } from "../engine/needs.js";
import { commandFor as verbFor } from "../engine/requests.js";
import type { RunState } from "../engine/state.js";
import type { RunJson, StepJson, WaitJson } from "./run-json.js";

export interface NextStep {
  /** Without the leading `baton`. */
  command: string;
  effect: string;
}

export function effectOf(choice: Choice | "abort", { kind }: Pick<WaitJson, "kind">): string {
  const resumes: Partial<Record<typeof kind, string>> = {
    escalation: "try once more",
    budget: "raise the budget and go on",
    quota: "try now",
    interrupted: "go on where it stopped",
  };
  const effects = {
    approve: "go on",
    revise: "send it back with your feedback",
    answer: "answer and go on",
    reject: "end the run",
    abort: "end the run",
    resume: resumes[kind] ?? "run the step again",
    skip: "skip the step and go on",
    "force-pass": "count it as passed and go on",
    "reset-iteration": "start its count again",
  };
  return effects[choice];
}

export function stepsForWait(
  state: RunState,
  { run, waiting }: Pick<RunJson, "run" | "waiting">,
  wait: WaitJson,
): NextStep[] {
  const named = waiting.length > 1 ? ` ${shellWord(wait.key)}` : "";
  const commandFor = (choice: Choice | "abort") => {
    if (choice === "abort") return `abort ${run}`;
    if (choice === "skip") return `resume ${run}${named} --skip`;
    if (choice === "revise") return `revise ${run}${named} -m "<feedback>"`;
    if (choice === "answer")
      return `answer ${run} "<${wait.options ? "option" : "text"}>"${named && ` --step${named}`}`;
    if (wait.kind === "budget") return `resume ${run} ${raiseFlags(state, state.clockedAt)}`;
    return `${choice} ${run}${named}`;
  };
  return choicesAt(wait).map((choice) => ({ command: commandFor(choice), effect: effectOf(choice, wait) }));
}

/** What follows `/baton` in a comment. With `run`, it may be posted on any issue. */
export function commentsForWait(
  state: RunState,
  wait: Pick<WaitJson, "kind" | "key" | "choices" | "options">,
  { isOneOfMany, run }: { isOneOfMany: boolean; run?: string },
): NextStep[] {
  const raise = wait.kind === "budget" ? raiseFlags(state, Date.now()) : "";
  return choicesAt(wait).map((choice) => {
    const verb = choice === "abort" ? choice : verbFor(choice);
    const step = isOneOfMany && choice !== "abort" ? `--step ${wait.key}` : "";
    const texts = { answer: wait.options?.join(" | ") ?? "your text", revise: "your feedback", resume: raise };
    const rest = choice === "answer" || choice === "revise" || choice === "resume" ? texts[choice] : "";
    const words = [verb, run && `--run ${run}`, step, rest];
    return { command: words.filter(Boolean).join(" "), effect: effectOf(choice, wait) };
  });
}

/** Every wait has a way to end the run. */
export function choicesAt({ choices }: Pick<WaitJson, "choices">): (Choice | "abort")[] {
  return choices.includes("reject") ? choices : [...choices, "abort"];
}

export function stepsAfterFailure({
  run,
  steps,
}: {
  run: string;
  steps: Record<string, Pick<StepJson, "status">>;
}): NextStep[] {
  const failed = Object.entries(steps).findLast(([, { status }]) => status === "failed")?.[0];
  return [
    { command: `logs ${run}${failed ? ` ${failed}` : ""}`, effect: "see what happened" },
    { command: `resume ${run}`, effect: "go on from the failed step" },
    { command: `resume ${run} --adopt`, effect: "the same, after editing the workflow" },
  ];
}
