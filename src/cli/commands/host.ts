import type { Command } from "commander";
import { define } from "../define.js";
import { BUDGET_OPTIONS, INPUT_OPTION, SANDBOX_OPTION } from "./run.js";

const SUMMARIES = {
  execute: "start a run for a host agent to carry out, and print its instructions with the values filled in",
  next: "print the steps that are ready for the host",
  parallel: "print the batches of steps that are left, and the steps that are ready",
  delegate: "print the ready steps as tasks for sub-agents: goal, context and toolsets",
} as const;

export function addHostCommands(program: Command): void {
  for (const name of ["execute", "next", "parallel", "delegate"] as const) {
    define(program, {
      usage: `${name} <workflow_or_run> [inputs_json]`,
      summary: SUMMARIES[name],
      options: {
        ...INPUT_OPTION,
        "--model-steps-only": "Baton runs the commands itself, and each reply holds only what is new",
        ...SANDBOX_OPTION,
        ...BUDGET_OPTIONS,
      },
      examples: [`baton ${name} auto-research '{"question": "What is new in git?"}' --json`, `baton ${name} last`],
      load: async () => (await import("../handlers/host.js"))[name],
    });
  }
  define(program, {
    usage: "report <run> <step> [output]",
    summary: "record the result or failure of a step that the host did, and print what is ready next",
    options: {
      "--output <text>": "the step's result",
      "--output-file <path>": "read the result from a file, or from standard input with -",
      "--fail [reason]": "the step failed",
      "--tokens <n>": "the tokens that it used",
      "--api-calls <n>": "the model calls that it made (1 for a model step, unless given)",
      "--cost <usd>": "what it cost",
      ...SANDBOX_OPTION,
    },
    examples: [
      'baton report last search --output "Three stories" --tokens 1800',
      'baton report last search --fail "no network"',
    ],
    load: async () => (await import("../handlers/host.js")).report,
  });
}
