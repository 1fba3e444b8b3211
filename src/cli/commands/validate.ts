import type { Command } from "commander";
import { define } from "../define.js";

export function addValidateCommands(program: Command): void {
  define(program, {
    usage: "validate [workflow...]",
    summary: "check workflows for mistakes; with no name, all of them and baton.yaml",
    options: { "--strict": "fail on warnings too" },
    examples: ["baton validate", "baton validate release", "baton validate drafts/new.yaml --json"],
    load: async () => (await import("../handlers/validate.js")).validate,
  });
  define(program, {
    usage: "test [workflow...]",
    summary: "rehearse workflows against the test cases beside them; with no name, all that have some",
    options: { "--case <text>": "only cases whose name holds this" },
    examples: ["baton test", "baton test release --case rejected"],
    load: async () => (await import("../handlers/test.js")).test,
  });
}
