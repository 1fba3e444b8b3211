// Brings a repository's compiled files, and its copy of the action, up to date.

import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Project } from "../project/project.js";
import { actionFiles } from "./bundle.js";
import { changesFor, diagnosticsOf, type Fault, faultsOf, survey, writeChanges } from "./project.js";

export interface Update {
  workflows: Loaded[];
  written: string[];
  removed: string[];
  diagnostics: Diagnostic[];
  /** What is still wrong afterwards. */
  faults: Fault[];
  warnings: string[];
}

const PAGES_WARNING =
  "github.pages publishes the dashboard, with every run's inputs, outputs and logs. " +
  "The site is public, even for a private repository, unless your plan restricts it.";

/** A workflow with a mistake does not hold up the others. With `check`, nothing is written. */
export function updateCompiled(project: Project, { check = false } = {}): Update {
  const { root, settings } = project;
  const { workflows, files } = survey(project);
  const changes = check ? [] : [...changesFor(files), ...(settings.github.action ? [] : actionFiles(root))];
  writeChanges(root, new Map(changes));
  return {
    workflows,
    written: changes.filter(([, text]) => text !== null).map(([path]) => path),
    removed: changes.filter(([, text]) => text === null).map(([path]) => path),
    diagnostics: diagnosticsOf(workflows),
    faults: faultsOf(project, check ? files : files.filter(({ state }) => state === "foreign")),
    warnings: settings.github.pages && !check ? [PAGES_WARNING] : [],
  };
}
