// Sets a repository's compiled files beside what its workflows compile to now.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { UserError } from "../../base/errors.js";
import type { FileChanges } from "../../clients/git/remote-branch.js";
import { type Diagnostic, hasErrors } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import { BUILTIN } from "../language/paths.js";
import { didYouMean } from "../language/suggest.js";
import { checkWorkflow, nameClashes } from "../project/check.js";
import type { Project } from "../project/project.js";
import { isWorkflowPath, listWorkflows } from "../project/workflows.js";
import { actionDigest, actionFault } from "./bundle.js";
import { commandClashes, compileDiagnostics } from "./checks.js";
import { compileCheck, compileListener, compileSweep } from "./listener.js";
import { type Compiled, compare, readStamp, render } from "./stamp.js";
import { ACTIONS_FOLDER, type Fault, LISTENER_PATH, RECOMPILE } from "./wiring.js";
import { compileWorkflow } from "./workflow-file.js";

export interface CompiledFile {
  path: string;
  source: string;
  /** `foreign` is a file that Baton did not write, where it needs to write one. */
  state: "current" | "older" | "stale" | "missing" | "orphaned" | "foreign";
  /** What it should hold; `null` for an orphan. */
  text: string | null;
}

export interface Survey {
  workflows: Loaded[];
  files: CompiledFile[];
}

/** The workflows that run on GitHub: the repository's own, and the built-ins that are turned on. */
export function activeEntries(project: Project): string[] {
  const all = listWorkflows(project);
  const turnedOn = project.settings.github.builtins.map((name) => {
    const found = all.find((one) => one.name === name);
    if (found) return found;
    const names = all.filter(({ builtin }) => builtin).map((one) => one.name);
    throw new UserError(`there is no built-in workflow "${name}" for github.builtins`, didYouMean(name, names));
  });
  return [...new Set([...all.filter(({ builtin }) => !builtin), ...turnedOn].map(({ entry }) => entry))];
}

/** Whether the repository uses compiled files at all. It may call the action from jobs of its own instead. */
export function usesCompiledFiles(project: Project): boolean {
  return readStamp(LISTENER_PATH, project.read(LISTENER_PATH) ?? "") !== undefined || stampedFiles(project).length > 0;
}

/** Checks each workflow, alone and beside the others, as one that is to run on GitHub. */
export function checkAll(project: Project, entries: string[]): Loaded[] {
  const all = entries.map((entry) => checkWorkflow(project, entry));
  const clashes = [...nameClashes(all), ...commandClashes(all)];
  return all.map((loaded) => {
    const diagnostics = [
      ...loaded.diagnostics,
      ...(loaded.workflow ? compileDiagnostics(loaded.workflow, loaded.locate, project.settings) : []),
      ...clashes.filter(({ file }) => file === loaded.entry),
    ];
    return { ...loaded, diagnostics, workflow: hasErrors(diagnostics) ? undefined : loaded.workflow };
  });
}

/** A sub-workflow's mistake is found once for each workflow that uses it, and reported once. */
export function diagnosticsOf(workflows: Loaded[]): Diagnostic[] {
  return [
    ...new Map(workflows.flatMap(({ diagnostics }) => diagnostics).map((one) => [JSON.stringify(one), one])).values(),
  ];
}

export function survey(project: Project, entries = activeEntries(project)): Survey {
  const { settings } = project;
  const workflows = checkAll(project, entries);
  const wanted = workflows.flatMap(({ entry, workflow }) =>
    workflow ? [compileWorkflow(entry, workflow, settings)] : [],
  );
  // A workflow with a mistake keeps the file that it has.
  const broken = workflows.filter(({ workflow }) => !workflow).map(({ entry }) => entry);
  const orphans = stampedFiles(project)
    .filter(({ path, source }) => !wanted.some((one) => one.path === path) && !broken.includes(source))
    .map((file): CompiledFile => ({ ...file, state: "orphaned", text: null }));
  return { workflows, files: [...sharedFiles(project), ...wanted.map((one) => inspect(project, one)), ...orphans] };
}

function sharedFiles(project: Project): CompiledFile[] {
  const { root, settings } = project;
  const listener = inspect(project, compileListener(settings));
  const digest = settings.github.action ? undefined : actionDigest(root);
  const others = [compileCheck(settings, digest), compileSweep(settings)].map((one) => inspect(project, one));
  // The listener of format 1 checks and sweeps by itself.
  const doesAll =
    listener.state === "older" && readStamp(LISTENER_PATH, project.read(LISTENER_PATH) ?? "")?.format === 1;
  return [
    listener,
    ...others.map((file): CompiledFile => (doesAll && file.state === "missing" ? { ...file, state: "older" } : file)),
  ];
}

/** Everything that keeps the repository's Actions files from running its workflows as they are now. */
export function faultsOf({ root, settings }: Project, files: CompiledFile[]): Fault[] {
  const ofAction = settings.github.action ? undefined : actionFault(root);
  return [...files.flatMap((file) => faultOf(file) ?? []), ...(ofAction ? [ofAction] : [])];
}

export function changesFor(files: CompiledFile[]): FileChanges {
  const due = files.filter(({ state }) => state !== "current" && state !== "foreign");
  return new Map(due.map(({ path, text }) => [path, text]));
}

/**
 * What to change once the workflow at `entry` has been added, edited or deleted: its compiled file, and those of the
 * workflows that use it. It reads through `project.read`, so the edit need not be on disk. Nothing is written.
 */
export function recompile(project: Project, entry: string): FileChanges {
  if (!usesCompiledFiles(project)) return new Map();
  // A file that is not on disk yet is not listed, and neither does it hide the built-in of its name.
  const replaced = isWorkflowPath(entry) && project.read(entry) && `${BUILTIN}${posix.parse(entry).name}.yaml`;
  const listed = activeEntries(project).filter((one) => one !== replaced);
  const entries = [...new Set([...listed, ...(isWorkflowPath(entry) ? [entry] : [])])].filter(
    (one) => project.read(one) !== undefined,
  );
  const { workflows, files } = survey(project, entries);
  const affected = [entry, ...workflows.filter((one) => entry in one.files).map((one) => one.entry)];
  const madeFromIt = stampedFiles(project).filter(({ source }) => source === entry);
  return changesFor(
    files.filter(({ path, source }) => affected.includes(source) || madeFromIt.some((old) => old.path === path)),
  );
}

export function writeChanges(root: string, changes: FileChanges): void {
  for (const [name, text] of changes) {
    const path = join(root, name);
    // Removed first, so that a link is replaced and not followed.
    rmSync(path, { force: true });
    if (text === null) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o777 : 0o666 });
  }
}

function inspect(project: Project, compiled: Compiled): CompiledFile {
  const { path, source } = compiled;
  const found = project.read(path);
  const state = found === undefined ? "missing" : readStamp(path, found) ? compare(found, compiled) : "foreign";
  return { path, source, state, text: render(compiled) };
}

function stampedFiles({ root, read }: Project): { path: string; source: string }[] {
  const folder = join(root, ACTIONS_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^baton-.+\.yml$/.test(name)) : [];
  return names.sort().flatMap((name) => {
    const path = `${ACTIONS_FOLDER}/${name}`;
    const stamp = readStamp(path, read(path) ?? "");
    return stamp ? [{ path, source: stamp.source }] : [];
  });
}

function faultOf({ path, source, state }: CompiledFile): Fault | undefined {
  switch (state) {
    case "stale":
      return { path, message: `${path} is stale: it no longer matches ${source}`, fix: RECOMPILE };
    case "missing":
      return { path, message: `${path} is missing: ${source} has not been compiled`, fix: RECOMPILE };
    case "orphaned":
      return { path, message: `${path} is orphaned: ${source} no longer compiles to it`, fix: RECOMPILE };
    case "foreign":
      return { path, message: `${path} is not Baton's, and ${source} needs that name`, fix: `Rename it. ${RECOMPILE}` };
    default:
      return undefined;
  }
}
