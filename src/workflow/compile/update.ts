// Brings a repository's compiled files, and its copy of the action, up to date.

import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Project } from "../project/project.js";
import { actionFiles } from "./bundle.js";
import { changesFor, diagnosticsOf, faultsOf, survey, writeChanges } from "./project.js";
import { CHECK_PATH, type Fault, PLACED_ACTION } from "./wiring.js";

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
  const placing = check || settings.github.action ? new Map<string, string>() : actionFiles(root);
  // First, because the check's file holds the digest of the placed action.
  writeChanges(root, placing);
  const { workflows, files } = survey(project);
  const faults = faultsOf(project, check ? files : files.filter(({ state }) => state === "foreign"));
  // That file must not come to vouch for an action that could not be verified.
  const isDoubtful = faults.some(({ path }) => path.startsWith(PLACED_ACTION));
  const due = check ? [] : changesFor(files.filter(({ path }) => !(isDoubtful && path === CHECK_PATH)));
  writeChanges(root, new Map(due));
  const changes = [...due, ...placing];
  return {
    workflows,
    written: changes.filter(([, text]) => text !== null).map(([path]) => path),
    removed: changes.filter(([, text]) => text === null).map(([path]) => path),
    diagnostics: diagnosticsOf(workflows),
    faults,
    warnings: settings.github.pages && !check ? [PAGES_WARNING] : [],
  };
}
