import { Command } from "commander";
import { VERSION } from "../generated/version.js";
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

export function createProgram(): Command {
  const program = new Command("baton")
    .description("Run YAML workflows of commands, AI agents and human approvals. A run is a git ref.")
    .version(VERSION)
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 10 })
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

  program.commandsGroup("Help:").helpCommand("help [command]", "show the arguments, flags and examples of a command");
  return program.addHelpText("after", "\nNew here? Try: baton run repo-report");
}
