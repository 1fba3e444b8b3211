// Between a project's files and a package's.
import { realpathSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { UserError } from "../../base/errors.js";
import { bundledFiles } from "../../generated/bundled.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import { BUILTIN, type ReadFile, WORKFLOWS_FOLDER, YAML_EXTENSION } from "../../workflow/language/paths.js";
import { DEFAULT_SETTINGS } from "../../workflow/language/settings.js";
import type { Project } from "../../workflow/project/project.js";
import type { PersonaSource } from "../../workflow/team/definitions.js";
import { gatherTeam } from "../../workflow/team/team.js";
import { findCaseFile } from "../testing/case-file.js";
import { requireValid, type Valid } from "../versions/load.js";
import { checkListing, type Files, type Item, installedPath, type Package, readItems, refusal } from "./package.js";
import { folderShelf } from "./shelves.js";

/** The files of a skill, by their paths in its folder. */
export type ReadFolder = (folder: string) => Files;

/** Hidden files, such as .DS_Store, and Python's caches are no part of a skill. */
export function skillFiles(folder: string, items: Item[]): Files {
  const wanted = items.filter(({ path }) => !/\/(\.|__pycache__\/)/.test(path.slice(folder.length)));
  return readItems(`the skill ${basename(folder)}`, folder, wanted, `skills/${basename(folder)}/`);
}

export function folderReader(root: string): ReadFolder {
  return (folder) => {
    // The folder itself is often a link to where another tool keeps the skill.
    const real = realpathSync(join(root, folder));
    return skillFiles(basename(real), folderShelf(dirname(real))([basename(real)]));
  };
}

/** A workflow with its tests, its sub-workflows, and the personas and skills that Baton does not bring itself. */
export function collectPackage(project: Project, loaded: Valid, readFolder: ReadFolder): Package {
  const { name, version } = loaded.workflow;
  const files = collectFiles(loaded, { ...project, read: withSettingsPersonas(project) }, readFolder);
  checkListing(
    name,
    [...files].map(([path, text]) => ({ path, size: Buffer.byteLength(text) })),
  );
  const moved = loadWorkflow(entryOf(name), readerOf(files)).workflow;
  if (!isDeepStrictEqual(moved, loaded.workflow)) {
    throw new UserError(
      `${loaded.entry} uses a file that a package cannot hold`,
      `Keep the workflow in ${WORKFLOWS_FOLDER}/, and its sub-workflows there or below.`,
    );
  }
  return { name, version, files };
}

/** Loads a package from its own files alone. It must be the workflow that it says it is, and hold nothing else. */
export function inspectPackage({ name, version, files }: Package): Valid {
  const label = version === undefined ? name : `${name}@${version}`;
  const read = readerOf(files);
  const loaded = requireValid(loadWorkflow(entryOf(name), read), label);
  const { workflow } = loaded;
  if (workflow.name !== name) throw refusal(label, `the workflow in it is named ${workflow.name}`);
  if (version !== undefined && workflow.version !== version) {
    throw refusal(label, `the workflow in it has version ${workflow.version ?? "none"}`);
  }
  const readFolder: ReadFolder = (folder) => {
    const prefix = `skills/${basename(folder)}/`;
    return new Map(
      [...files].flatMap(([path, text]) => (path.startsWith(prefix) ? [[path.slice(prefix.length), text]] : [])),
    );
  };
  const needed = collectFiles(loaded, { read }, readFolder);
  const stray = [...files.keys()].find((path) => !needed.has(path));
  if (stray !== undefined) throw refusal(label, `it holds ${stray}, which the workflow does not use`);
  return loaded;
}

export function entryOf(name: string): string {
  return installedPath(`${name}.yaml`);
}

/** Reads a package as if it were installed alone in an empty project. */
export function readerOf(files: Files): ReadFile {
  const installed = new Map([...files].map(([path, text]) => [installedPath(path), text]));
  return (path) => (path.startsWith(BUILTIN) ? bundledFiles.get(path.slice(BUILTIN.length)) : installed.get(path));
}

export function collectFiles(
  { entry, workflow, files: used }: Valid,
  source: PersonaSource,
  readFolder: ReadFolder,
): Files {
  const { read } = source;
  const files = new Map<string, string>();
  const homes = [entry.slice(0, entry.length - basename(entry.replace(BUILTIN, "")).length), `${WORKFLOWS_FOLDER}/`];
  for (const [path, text] of Object.entries(used)) {
    if (path.startsWith(BUILTIN) !== entry.startsWith(BUILTIN)) continue;
    const home = homes.find((folder) => path.startsWith(folder));
    if (home === undefined) continue;
    const packaged = path === entry ? `${workflow.name}.yaml` : path.slice(home.length);
    files.set(packaged, text);
    const tests = findCaseFile({ read }, path);
    if (tests) files.set(testsOf(packaged), tests.text);
  }

  const { personas, skills } = gatherTeam({ ...source, settings: DEFAULT_SETTINGS }, workflow);
  for (const [name, { file }] of Object.entries(personas)) {
    // A persona's `model` means something else to Claude Code, so its files are kept apart.
    if (file) files.set(`agents/${file.startsWith(".claude/") ? "claude/" : ""}${name}.md`, read(file) ?? "");
  }
  for (const [name, { folder }] of Object.entries(skills)) {
    for (const [path, text] of folder ? readFolder(folder) : []) files.set(posix.join("skills", name, path), text);
  }
  return files;
}

export function testsOf(path: string): string {
  return path.replace(YAML_EXTENSION, ".test.yaml");
}

/** A persona whose prompt is in baton.yaml travels as a file. Its back end and model are local choices, and stay. */
function withSettingsPersonas({ read, settings }: Project): ReadFile {
  const written = Object.entries(settings.agents).flatMap(([name, { prompt, skill }]) => {
    const head = skill === undefined ? "" : `---\n${stringify({ skill })}---\n`;
    return prompt === undefined ? [] : [[`.github/agents/${name}.agent.md`, `${head}${prompt.trim()}\n`] as const];
  });
  const personas = new Map<string, string>(written);
  return (path) => personas.get(path) ?? read(path);
}
