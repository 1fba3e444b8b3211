import { type Command, Option } from "commander";
import { define } from "../define.js";

export function addDashboardCommands(program: Command): void {
  define(program, {
    usage: "dashboard [run]",
    summary: "write a page that shows every run, or one; with --serve, watch and decide on them live",
    options: {
      "--out <file>": "where to write it (default: .git/baton/dashboard.html)",
      "--serve": "serve it on this machine, at an address that holds a token",
      "--port <number>": "the port for --serve (default: 7428, or any that is free)",
    },
    examples: ["baton dashboard", "baton dashboard --serve", "baton dashboard last --out run.html"],
    load: async () => (await import("../handlers/dashboard.js")).dashboard,
  }).addOption(new Option("--carry-out").hideHelp());
}
