// Finds a project's workflows.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { UserError } from "../../base/errors.js";
import { bundledFiles } from "../../generated/bundled.js";
import { diagnosticsJson, renderDiagnostics, tally } from "../language/diagnostic-text.js";
import { type Loaded, loadWorkflow } from "../language/load.js";
import type { Workflow } from "../language/model.js";
import { BUILTIN, WORKFLOWS_FOLDER, withExtensions, YAML_EXTENSION } from "../language/paths.js";
import { didYouMean } from "../language/suggest.js";
import type { Project } from "./project.js";

export interface ListedWorkflow {
  /** The file's name, less its extension. */
  name: string;
  entry: string;
  builtin: boolean;
}

/** Whether a path from the top of a repository is that of a workflow: not a test, a part or a published package. */
export function isWorkflowPath(path: string): boolean {
  const { dir, base } = posix.parse(path);
  return dir === WORKFLOWS_FOLDER && YAML_EXTENSION.test(base) && !/^\.|\.(test|stubs)\.ya?ml$/i.test(base);
}

/** The project's own workflows, then the built-in ones that none of them replaces. */
export function listWorkflows(project: Project): ListedWorkflow[] {
  const listed = (files: string[], builtin: boolean) =>
    files
      .filter((file) => isWorkflowPath(`${WORKFLOWS_FOLDER}/${file}`))
      .sort()
      .map((file) => ({
        name: file.replace(YAML_EXTENSION, ""),
        entry: builtin ? BUILTIN + file : `${WORKFLOWS_FOLDER}/${file}`,
        builtin,
      }));
  const own = listed(filesIn(join(project.root, WORKFLOWS_FOLDER)), false);
  const taken = new Set(own.map(({ name }) => name));
  return [...own, ...listed([...bundledFiles.keys()], true).filter(({ name }) => !taken.has(name))];
}

/** The entry for a path, a file's name in workflows/, the `name` inside one, or a built-in's name. */
export function findWorkflow(project: Project, nameOrPath: string): string {
  const bundled = withExtensions(nameOrPath.replace(BUILTIN, "")).find((path) => bundledFiles.has(path));
  if (bundled && nameOrPath.startsWith(BUILTIN)) return BUILTIN + bundled;

  const isPath = YAML_EXTENSION.test(nameOrPath) || /[/\\]/.test(nameOrPath);
  const inFolder = withExtensions(resolve(project.root, WORKFLOWS_FOLDER, nameOrPath));
  const asPath = [project.cwd, project.root].map((folder) => resolve(folder, nameOrPath));
  const file = (isPath ? [...asPath, ...asPath.flatMap(withExtensions), ...inFolder] : inFolder).find(isFile);
  if (file) return entryOf(project, file);

  const listed = listWorkflows(project);
  const named = listed.find(({ entry, builtin }) => !isPath && !builtin && nameInside(project, entry) === nameOrPath);
  if (named) return named.entry;
  if (bundled && !YAML_EXTENSION.test(nameOrPath)) return BUILTIN + bundled;
  const nearby = [resolve(project.cwd, nameOrPath), ...withExtensions(resolve(project.cwd, nameOrPath))];
  const beside = nearby.find((path) => isFile(path) && /\.(ya?ml|json)$/i.test(path));
  if (beside) return entryOf(project, beside);

  const names = listed.map(({ name }) => name);
  const hint = didYouMean(basename(nameOrPath).replace(YAML_EXTENSION, ""), names, "`baton list` shows the workflows.");
  throw new UserError(`there is no workflow ${isPath ? "file" : "named"} ${nameOrPath}`, hint);
}

/** Finds and loads a workflow, or throws with its mistakes. */
export function requireWorkflow(project: Project, nameOrPath: string): Loaded & { workflow: Workflow } {
  const loaded = loadWorkflow(findWorkflow(project, nameOrPath), project.read);
  const { workflow, entry, diagnostics } = loaded;
  if (workflow) return { ...loaded, workflow };
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const pathOf = (file: string) => shownPath(project, file);
  const error = new UserError(`${pathOf(entry)} has ${tally(errors)}`, `\n${renderDiagnostics(errors, { pathOf })}`);
  error.details = { valid: false, diagnostics: diagnosticsJson(diagnostics) };
  throw error;
}

/** A file's path from the current folder, so that a terminal or an editor can open it. */
export function shownPath(project: Project, file: string): string {
  return file.startsWith(BUILTIN) || isAbsolute(file) ? file : relative(project.cwd, join(project.root, file));
}

function entryOf(project: Project, file: string): string {
  // The root is a real path. The file's own name is kept, as it may be a link.
  const real = join(realpathSync(resolve(file, "..")), basename(file));
  const inside = [file, real].map((path) => relative(project.root, path)).find((path) => path.split(sep)[0] !== "..");
  return (inside ?? file).split(sep).join("/");
}

/** Read from its line, so that a file with mistakes is still found, and they are shown. */
function nameInside(project: Project, entry: string): string | undefined {
  try {
    return /^name: *["']?([a-z0-9-]+)/m.exec(project.read(entry) ?? "")?.[1];
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

function filesIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).filter((name) => isFile(join(folder, name)));
}
