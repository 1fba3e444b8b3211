// The files that `init` adds for the user to own. None replaces one that is there.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isMap, parseDocument } from "yaml";
import { bundledFiles } from "../../generated/bundled.js";
import { usesCompiledFiles } from "../../workflow/compile/project.js";
import { type Project, settingsFileOf } from "../../workflow/project/project.js";
import { listWorkflows } from "../../workflow/project/workflows.js";
import { findCaseFile } from "../testing/case-file.js";
import { entryFor, named, requireBuiltin } from "./new-workflow.js";
import { SETTINGS, STARTER, STARTER_CASES, STARTER_NAME } from "./templates.js";

const HOST_SKILL = "skills/baton-workflows/";
const SKILL_HOMES = [".claude", ".agents", ".github"];

export function firstFiles(project: Project, builtins: string[]): Map<string, string> {
  const files = new Map<string, string>();
  const found = settingsFileOf(project.read);
  const { path, text } = found ?? { path: "baton.yaml", text: SETTINGS };
  const turnedOn = project.settings.github.builtins;
  const wanted = [...new Set([...turnedOn, ...builtins.map(requireBuiltin)])];
  if (wanted.some((name) => !turnedOn.includes(name))) files.set(path, withBuiltins(text, wanted));
  else if (!found) files.set(path, text);

  // A starter that was deleted does not come back.
  const isEmpty = !usesCompiledFiles(project) && listWorkflows(project).every(({ builtin }) => builtin);
  if (!isEmpty) return files;
  files.set(entryFor(STARTER_NAME), named(STARTER_NAME, STARTER));
  if (!findCaseFile(project, entryFor(STARTER_NAME))) files.set(entryFor(`${STARTER_NAME}.test`), STARTER_CASES);
  return files;
}

/** The skill that teaches a coding agent to write and drive workflows; nothing when it is installed already. */
export function hostSkillFiles({ root }: Project): Map<string, string> {
  if (SKILL_HOMES.some((environment) => existsSync(join(root, environment, HOST_SKILL)))) return new Map();
  const environment = [".claude", "CLAUDE.md"].some((sign) => existsSync(join(root, sign))) ? ".claude" : ".agents";
  const files = [...bundledFiles].filter(([path]) => path.startsWith(HOST_SKILL));
  return new Map(files.map(([path, text]) => [`${environment}/${path}`, text]));
}

function withBuiltins(text: string, names: string[]): string {
  const document = parseDocument(text, { logLevel: "silent" });
  if (!isMap(document.contents)) return `${text}\ngithub:\n  builtins: [${names.join(", ")}]\n`.trimStart();
  if (!isMap(document.get("github"))) document.set("github", document.createNode({}));
  document.setIn(["github", "builtins"], document.createNode(names, { flow: true }));
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
