import type { Command } from "commander";
import { define } from "../define.js";
import { INPUT_OPTION } from "./run.js";

export function addPlanCommands(program: Command): void {
  define(program, {
    usage: "plan <workflow> [inputs_json]",
    summary: "show the order of steps, the estimate against the budget, the gates and the Actions jobs",
    options: { ...INPUT_OPTION, "--format <format>": "text (the default), markdown or mermaid" },
    examples: ["baton plan release", "baton plan release --json", "baton plan release --format mermaid"],
    load: async () => (await import("../handlers/plan.js")).plan,
  });
  define(program, {
    usage: "list",
    summary: "list the project's workflows and the built-in ones, with their triggers and last result",
    examples: ["baton list", "baton list --json"],
    load: async () => (await import("../handlers/list.js")).list,
  });
}
