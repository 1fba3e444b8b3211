// The files that `init` adds for the user to own. None replaces one that is there.
import { isMap, parseDocument, stringify } from "yaml";
import { usesCompiledFiles } from "../../workflow/compile/project.js";
import { type Project, settingsFileOf } from "../../workflow/project/project.js";
import { listWorkflows } from "../../workflow/project/workflows.js";
import { findCaseFile } from "../testing/case-file.js";
import { entryFor, requireBuiltin, withName } from "./new-workflow.js";
import { SETTINGS, STARTER, STARTER_CASES, STARTER_NAME } from "./templates.js";

export interface Choices {
  /** To turn on, beside those that are on. */
  builtins?: string[];
  backend?: string;
  testCommand?: string;
  approvals?: "comment";
}

export function firstFiles(project: Project, choices: Choices): Map<string, string> {
  const files = settingsWith(project, choices);
  // A starter that was deleted does not come back.
  const isEmpty = !usesCompiledFiles(project) && listWorkflows(project).every(({ builtin }) => builtin);
  if (!isEmpty) return files;
  files.set(entryFor(STARTER_NAME), withName(STARTER_NAME, STARTER));
  if (!findCaseFile(project, entryFor(STARTER_NAME))) files.set(entryFor(`${STARTER_NAME}.test`), STARTER_CASES);
  return files;
}

/** The settings file with these choices in it, or nothing if it has them already. */
export function settingsWith({ read, settings }: Project, choices: Choices): Map<string, string> {
  const found = settingsFileOf(read);
  const turnedOn = settings.github.builtins;
  const builtins = [...new Set([...turnedOn, ...(choices.builtins ?? []).map(requireBuiltin)])];
  let text = found?.text ?? SETTINGS;
  if (choices.backend) text = withSetting(text, ["backend"], choices.backend);
  if (choices.testCommand) text = withSetting(text, ["inputs", "test_command"], choices.testCommand);
  if (choices.approvals) text = withSetting(text, ["github", "approvals"], choices.approvals);
  if (builtins.some((name) => !turnedOn.includes(name))) text = withSetting(text, ["github", "builtins"], builtins);
  return new Map(text === found?.text ? [] : [[found?.path ?? "baton.yaml", text]]);
}

function withSetting(text: string, [key, inner]: [string, string?], value: string | string[]): string {
  const document = parseDocument(text, { logLevel: "silent" });
  if (!isMap(document.contents))
    return `${text}\n${stringify({ [key]: inner ? { [inner]: value } : value })}`.trimStart();
  if (inner && !isMap(document.get(key))) document.set(key, document.createNode({}));
  document.setIn(
    inner ? [key, inner] : [key],
    Array.isArray(value) ? document.createNode(value, { flow: true }) : value,
  );
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
