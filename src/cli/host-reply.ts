// What a host agent is told after each of its commands.

import { style } from "../base/text/style.js";
import { commandsText, runText } from "../report/run-text.js";
import { type Instruction, instructionOf, instructionText } from "../report/tasks.js";
import { handedOut, taskOf } from "../runtime/executor/hosted.js";
import type { Run } from "../runtime/journal/run.js";
import type { Reply } from "./define.js";
import { runReply } from "./session.js";

export function readyInstructions(run: Run): Instruction[] {
  return handedOut(run).map((instance) => {
    const instruction = instructionOf(taskOf(run, instance), run.pinned.pin.team);
    // A command is run as it stands, so it cannot be masked. `taskOf` has refused one that holds a secret.
    if (!instruction.command) return run.secrets.redactJson(instruction);
    return { ...instruction, type: instance.step.action.type === "gate" ? "gate" : instruction.type };
  });
}

export function hostReply(run: Run): Reply & { json: object } {
  const ready = readyInstructions(run);
  const { json, exitCode } = runReply(run, { json: true });
  const step = ready.length === 1 ? `'${ready[0]?.step}'` : "<step>";
  const howTo = commandsText([
    { command: `report ${run.id} ${step} --output "<result>"`, effect: "when it is done; or --output-file <path>" },
    { command: `report ${run.id} ${step} --fail "<why>"`, effect: "if it failed" },
  ]);
  const todo =
    ready.length > 0
      ? [
          style.bold(`Do ${ready.length === 1 ? "this" : "these, in any order or at once,"} in ${run.workspace}`),
          ...ready.map(instructionText),
          howTo,
        ]
      : [];
  return { json: { ...json, ready }, text: [runText(run, json), ...todo].join("\n\n"), exitCode };
}
