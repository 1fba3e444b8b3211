// What `init` asks about the project itself, the first time.
import { oneLine } from "../base/text/plain.js";
import { findTestCommand, offeredBuiltins, SUGGESTED } from "../features/setup/findings.js";
import type { Choices } from "../features/setup/first-files.js";
import { usesCompiledFiles } from "../workflow/compile/project.js";
import type { Project } from "../workflow/project/project.js";
import { READY_TYPES } from "../workflow/team/catalog.js";
import { firstUsable } from "../workflow/team/choice.js";
import { ask, canAsk } from "./ask.js";
import type { CommonOptions } from "./define.js";

export async function askChoices(project: Project, options: CommonOptions & { builtin?: string[] }): Promise<Choices> {
  if (options.yes || !canAsk() || usesCompiledFiles(project)) return { builtins: options.builtin };
  const { settings } = project;
  const builtins = options.builtin ?? (await askBuiltins(project));
  const backend = settings.backend ? undefined : await askBackend(project);
  const needsTests = builtins.length > 0 && settings.inputs.test_command === undefined;
  return { builtins, backend, testCommand: needsTests ? await askTestCommand(project) : undefined };
}

function askBuiltins(project: Project): Promise<string[]> {
  const options = offeredBuiltins(project).map(({ name, description }) => ({ value: name, hint: description }));
  const initialValues = SUGGESTED.filter((name) => options.some(({ value }) => value === name));
  const message = "Which built-in workflows should run on GitHub?";
  return ask((prompts, output) => prompts.multiselect({ message, options, initialValues, required: false, output }));
}

/** A runner has no agent installed, so it must be told which one to use. */
function askBackend({ settings }: Project): Promise<string> {
  const found = firstUsable(settings, process.env)?.name;
  const names = [...new Set([...READY_TYPES, ...Object.keys(settings.backends)])];
  const options = names.map((value) => ({ value, hint: value === found ? "found on this machine" : undefined }));
  const message = "Which agent should do the model steps?";
  return ask((prompts, output) => prompts.select({ message, options, initialValue: found, output }));
}

/** A command that was found is not written down: it is found again as the project changes. */
async function askTestCommand(project: Project): Promise<string | undefined> {
  const found = oneLine(await findTestCommand(project, process.env));
  const message = found ? "Which command runs the tests?" : "Which command runs the tests? None was found.";
  const answer = await ask((prompts, output) => prompts.text({ message, initialValue: found, output }));
  return answer.trim() === found ? undefined : answer.trim();
}
