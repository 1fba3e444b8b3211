// Checks that need more than a workflow's own files: the settings, the team, the estimate.

import { UserError } from "../../base/errors.js";
import { type Diagnostic, hasErrors } from "../language/diagnostic.js";
import { type Loaded, loadWorkflow } from "../language/load.js";
import { withMcpFile } from "../language/mcp-servers.js";
import type { Workflow } from "../language/model.js";
import { checkSettings } from "../language/settings.js";
import { quoted, Source } from "../language/source.js";
import { didYouMean } from "../language/suggest.js";
import { walk } from "../language/tree.js";
import { budgetWarnings } from "../plan/budget.js";
import { placementErrors } from "../plan/jobs.js";
import { sideBySideWarnings } from "../plan/workspace.js";
import { sandboxWarnings } from "../sandbox/warnings.js";
import { mcpErrors } from "../team/mcp.js";
import { gatherTeam, teamWarnings } from "../team/team.js";
import { type Project, SETTINGS_FILES } from "./project.js";

export function checkWorkflow(project: Project, entry: string): Loaded {
  const loaded = loadWorkflow(entry, project.read);
  const { workflow, locate } = loaded;
  if (!workflow) return loaded;
  const team = gatherTeam(project, workflow);
  const diagnostics = [
    ...loaded.diagnostics,
    ...firstOfEach(teamWarnings(project, team, workflow, locate)),
    ...firstOfEach(mcpErrors(project.settings, workflow, locate)),
    ...noticeWarnings(project, workflow, locate),
    ...budgetWarnings(workflow, { ...project, team }, locate("", "resources")),
    ...sideBySideWarnings(workflow, locate),
    ...sandboxWarnings(workflow, project.settings, locate),
    ...placementErrors(workflow, project.settings, locate),
  ];
  const files = Object.keys(loaded.files);
  diagnostics.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column);
  return { ...loaded, diagnostics, workflow: hasErrors(diagnostics) ? undefined : workflow };
}

/** Reads the project's settings without throwing. `file` is absent if there is none. */
export function checkProject(located: Project): { project: Project; file?: string; diagnostics: Diagnostic[] } {
  for (const file of SETTINGS_FILES) {
    try {
      const text = located.read(file);
      if (text === undefined) continue;
      const { settings, diagnostics } = checkSettings(text, file);
      return { project: { ...located, settings: withMcpFile(settings, located.read) }, file, diagnostics };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { project: located, file, diagnostics: Source.unreadable(file, error).diagnostics };
    }
  }
  return { project: { ...located, settings: withMcpFile(located.settings, located.read) }, diagnostics: [] };
}

/** Runs are kept under a workflow's name, so two workflows of one project cannot share it. */
export function nameClashes(all: Loaded[]): Diagnostic[] {
  const owners = new Map<string, string>();
  return all.flatMap(({ workflow, entry, locate }): Diagnostic[] => {
    const owner = workflow && owners.get(workflow.name);
    if (workflow && !owner) owners.set(workflow.name, entry);
    if (!workflow || !owner) return [];
    const message = `${owner} is also named ${quoted(workflow.name)}`;
    return [{ ...locate("", "name"), severity: "error", code: "duplicate-name", message, fix: "Rename one of them." }];
  });
}

/** One missing persona is one thing to mend, however many steps name it. */
function firstOfEach(diagnostics: Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(({ message }) => !seen.has(message) && seen.add(message));
}

function noticeWarnings({ settings }: Project, workflow: Workflow, locate: Loaded["locate"]): Diagnostic[] {
  const uses = new Map<string, [path: string, key: string]>();
  for (const name of workflow.notifyOnFailure ?? []) uses.set(name, ["", "error_handling.notify"]);
  for (const { step, path } of walk(workflow.steps)) {
    for (const name of step.notify) if (!uses.has(name)) uses.set(name, [path, "notify"]);
  }
  const webhooks = Object.keys(settings.webhooks);
  return [...uses]
    .filter(([name]) => !name.startsWith("@") && !webhooks.includes(name))
    .map(([name, [path, key]]) => ({
      ...locate(path, key),
      severity: "warning",
      code: "unknown-webhook",
      message: `no webhook is named ${quoted(name)}, so nobody will be told`,
      fix: didYouMean(name, webhooks, 'Add it under webhooks in baton.yaml, or name a person: "@name".'),
    }));
}
