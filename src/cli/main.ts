#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { codeOf, messageOf, UsageError, UserError } from "../errors.js";
import { VERSION } from "../generated/version.js";
import { printable } from "../report/text.js";
import { addCommunityCommands } from "./commands/community.js";
import { addDashboardCommands } from "./commands/dashboard.js";
import { addDoctorCommands } from "./commands/doctor.js";
import { addHostCommands } from "./commands/host.js";
import { addPlanCommands } from "./commands/plan.js";
import { addDecisionCommands, addRunCommands } from "./commands/run.js";
import { addSetupCommands } from "./commands/setup.js";
import { addTriggerCommands } from "./commands/triggers.js";
import { addValidateCommands } from "./commands/validate.js";
import { addVersionCommands } from "./commands/versions.js";
import { EXIT } from "./define.js";

const program = new Command("baton")
  .description("Run YAML workflows of commands, AI agents and human approvals. A run is a git ref.")
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

addSetupCommands(program.commandsGroup("Set up:"));
addDoctorCommands(program);
addValidateCommands(program.commandsGroup("Check:"));
addPlanCommands(program);
addRunCommands(program.commandsGroup("Run:"));
addDashboardCommands(program);
addDecisionCommands(program.commandsGroup("Decide:"));
addHostCommands(program.commandsGroup("Let a host agent do the steps:"));
addTriggerCommands(program.commandsGroup("Trigger:"));
addVersionCommands(program.commandsGroup("Versions and sharing:"));
addCommunityCommands(program);

// A reader that leaves early, as `head` does, must not stop a run.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE" && codeOf(error) !== "EIO") throw error;
  });
}

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const message = messageOf(error).replace(/^error: /, "");
  const hint = error instanceof UserError ? error.hint : undefined;
  if (process.argv.includes("--json")) {
    const details = error instanceof UserError ? error.details : undefined;
    process.stdout.write(`${JSON.stringify({ error: { message, hint }, ...details }, null, 2)}\n`);
  }
  if (process.env.BATON_DEBUG) console.error(error);
  else if (!(error instanceof CommanderError)) console.error(printable(`error: ${message}${hint ? `\n${hint}` : ""}`));
  process.exitCode = error instanceof CommanderError || error instanceof UsageError ? EXIT.usage : EXIT.failed;
});
