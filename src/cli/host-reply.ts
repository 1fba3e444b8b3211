// What a host agent is told after each of its commands.

import { oneLine } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import { stepStatus } from "../engine/outputs.js";
import { type Instance, lastAttempt } from "../engine/state.js";
import { commandsText, runText } from "../report/run-text.js";
import { type Instruction, instructionOf, instructionText } from "../report/tasks.js";
import { handedOut, taskOf } from "../runtime/executor/hosted.js";
import type { Run } from "../runtime/journal/run.js";
import type { Reply } from "./define.js";
import { runReply } from "./session.js";

/** The attempts that a host has been told of. */
export type Told = ReadonlySet<string>;

const attemptKey = ({ key, attempts, end }: Instance) => `${key} ${attempts.length} ${end?.status ?? ""}`;

export function toldSoFar({ state }: Run): Told {
  return new Set([...state.instances.values()].map(attemptKey));
}

export function readyInstructions(run: Run, instances = handedOut(run)): Instruction[] {
  return instances.map((instance) => {
    const instruction = instructionOf(taskOf(run, instance), run.pinned.pin.team);
    // A command is run as it stands, so it cannot be masked. `taskOf` has refused one that holds a secret.
    if (!instruction.command) return run.secrets.redactJson(instruction);
    return { ...instruction, type: instance.step.action.type === "gate" ? "gate" : instruction.type };
  });
}

export function hostReply(run: Run, told: Told = new Set()): Reply & { json: object } {
  if (run.state.start.modelStepsOnly) return newsReply(run, told);
  const ready = readyInstructions(run);
  const { json, exitCode } = runReply(run, { json: true });
  return { json: { ...json, ready }, text: [runText(run, json), ...todo(run, ready)].join("\n\n"), exitCode };
}

/** Leaves out all that the host has read before, since every byte stays in its context. */
function newsReply(run: Run, told: Told): Reply & { json: object } {
  const isNew = (instance: Instance) => !told.has(attemptKey(instance));
  // The brief holds the prompt.
  const ready = readyInstructions(run, handedOut(run).filter(isNew)).map(({ prompt, ...rest }) => rest);
  const outstanding = handedOut(run).flatMap((instance) => (isNew(instance) ? [] : instance.key));
  const finished = [...run.state.instances.values()]
    .filter((instance) => instance.end && lastAttempt(instance)?.executor && isNew(instance))
    .map((instance) => ({ step: instance.key, status: stepStatus(instance), error: instance.end?.reason }));
  const { json, exitCode } = runReply(run, { json: true });
  const { steps, inputs, budget, decisions, started, updated, ...rest } = json;
  const news = [
    ...finished.map(({ step, status, error }) => oneLine(`${step}: ${status}${error ? ` (${error})` : ""}`)),
    ...outstanding.map((step) => oneLine(`${step}: still to report`)),
  ];
  const head = json.status === "running" ? news.join("\n") : runText(run, json);
  return {
    json: { ...rest, finished, ready, outstanding },
    text: [head, ...todo(run, ready)].filter(Boolean).join("\n\n"),
    exitCode,
  };
}

function todo(run: Run, ready: Instruction[]): string[] {
  if (ready.length === 0) return [];
  const step = ready.length === 1 ? `'${ready[0]?.step}'` : "<step>";
  return [
    style.bold(`Do ${ready.length === 1 ? "this" : "these, in any order or at once,"} in ${run.workspace}`),
    ...ready.map(instructionText),
    commandsText([
      { command: `report ${run.id} ${step} --output "<result>"`, effect: "when it is done; or --output-file <path>" },
      { command: `report ${run.id} ${step} --fail "<why>"`, effect: "if it failed" },
    ]),
  ];
}
