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

/** For `baton install`, which is `baton community install`. */
function nestedHint(program: Command, error: string): string {
  const name = /unknown command '([\w-]+)'/.exec(error)?.[1];
  const parent = program.commands.find(({ commands }) => commands.some((command) => command.name() === name));
  return parent ? `Try: baton ${parent.name()} ${name}\n` : "";
}

export function createProgram(): Command {
  const program: Command = new Command("baton")
    .description("Run YAML workflows of commands, AI agents and human approvals. A run is a git ref.")
    .version(VERSION)
    .configureHelp({ subcommandTerm: (command) => command.name(), minWidthToWrap: 10 })
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the usage.")
    .configureOutput({ outputError: (text, write) => write(text + nestedHint(program, text)) })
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
