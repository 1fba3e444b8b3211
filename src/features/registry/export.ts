import { UserError } from "../../base/errors.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Project } from "../../workflow/project/project.js";
import { projectAt } from "../../workflow/project/project-at-commit.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { type History, readVersions, type Version } from "../versions/history.js";
import { requireValid } from "../versions/load.js";
import type { Archive, ArchivedVersion } from "./archive.js";
import { collectPackage, folderReader, skillFiles } from "./collect.js";
import { hashOf } from "./package.js";
import { commitShelf } from "./shelves.js";

export interface Export {
  archive: Archive;
  /** Commits that could not be packaged, each with the reason. */
  skipped: string[];
  cut: boolean;
}

/** The workflow as it is on disk, then as each commit holds it. */
export async function gatherExport(project: Project, nameOrPath: string, { latest = false } = {}): Promise<Export> {
  const loaded = requireWorkflow(project, nameOrPath);
  const { name, version, files } = collectPackage(project, loaded, folderReader(project.root));
  const history = await readVersions(project, nameOrPath);
  const versions: ArchivedVersion[] = [];
  const skipped: string[] = [];
  for (const revision of history.versions.slice(0, latest ? 1 : undefined)) {
    try {
      versions.push(archived(project, history, revision));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      skipped.push(`${revision.commit.slice(0, 7)}: ${error.message}`);
    }
  }
  if (!versions[0] || hashOf(versions[0].files) !== hashOf(files)) versions.unshift({ name, version, files });
  return {
    archive: { name, versions: versions.slice(0, latest ? 1 : undefined) },
    skipped,
    cut: history.cut && !latest,
  };
}

function archived(
  project: Project,
  { git }: History,
  { commit, path, author, date, subject }: Version,
): ArchivedVersion {
  const then = projectAt(project, git, commit);
  const loaded = requireValid(loadWorkflow(path, then.read), path);
  const readFolder = (folder: string) => skillFiles(folder, commitShelf(git, commit)([folder]));
  const { name, version, files } = collectPackage(then, loaded, readFolder);
  return { name, version, commit, author, date, message: subject, files };
}
