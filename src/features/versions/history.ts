// A workflow's versions are its file's git history.

import { isScalar, parseDocument } from "yaml";
import { UserError } from "../../base/errors.js";
import { Git } from "../../clients/git/git.js";
import { fileHistory, isShallow, type Revision, resolveCommit } from "../../clients/git/history.js";
import { listTree, readBlobs } from "../../clients/git/history-files.js";
import { isRepository } from "../../clients/git/repository.js";
import { BUILTIN, WORKFLOWS_FOLDER, withExtensions } from "../../workflow/language/paths.js";
import { cleanText } from "../../workflow/language/source.js";
import type { Project } from "../../workflow/project/project.js";
import { isInside } from "../../workflow/project/project-at-commit.js";
import { findWorkflow } from "../../workflow/project/workflows.js";

export interface Version extends Revision {
  /** The file's `version`, as typed. */
  version: string | undefined;
  /** The file's `name`, under which its runs are kept. */
  name: string | undefined;
}

export interface History {
  git: Git;
  /** The file's path today. It may have been deleted. */
  entry: string;
  /** Newest first. */
  versions: Version[];
  /** The clone is shallow, so older versions may be missing. */
  cut: boolean;
}

export const CUT_HISTORY = "this clone is shallow, so its history is cut. `git fetch --unshallow` gets the rest.";

/** A file that git cannot know, such as a built-in's, has no versions. */
export async function readVersions(project: Project, nameOrPath: string): Promise<History> {
  const git = new Git(project.root);
  const inRepository = isRepository(project.root);
  const [head, cut] = inRepository ? await Promise.all([resolveCommit(git, "HEAD"), isShallow(git)]) : [];
  const revisionsOf = (path: string) => (head && isInside(path) ? fileHistory(git, path, head) : []);
  const { entry, revisions } = await locate(project, nameOrPath, revisionsOf);
  const blobs = revisions.map(({ blob }) => blob);
  const texts = await readBlobs(git, blobs);
  const versions = revisions.map((revision, index) => {
    const text = cleanText(String(texts[index]));
    return { ...revision, version: topLevel(text, "version"), name: topLevel(text, "name") };
  });
  return { git, entry, versions, cut: cut === true };
}

async function locate(
  project: Project,
  nameOrPath: string,
  revisionsOf: (path: string) => Promise<Revision[]> | never[],
) {
  let entry: string;
  try {
    entry = findWorkflow(project, nameOrPath);
  } catch (error) {
    // A deleted workflow keeps its history, so that it can be brought back.
    for (const path of withExtensions(nameOrPath.includes("/") ? nameOrPath : `${WORKFLOWS_FOLDER}/${nameOrPath}`)) {
      const revisions = await revisionsOf(path);
      if (revisions.length > 0) return { entry: path, revisions };
    }
    throw error;
  }
  return { entry, revisions: await revisionsOf(entry) };
}

/** Why a workflow has no versions. */
export function whyNoVersions({ entry }: History): string {
  if (entry.startsWith(BUILTIN)) return `${entry} is part of Baton, so it has no history in this repository`;
  return isInside(entry)
    ? `${entry} has not been committed, so it has no versions yet`
    : `${entry} is outside this repository`;
}

/** Where a version is: the newest commit with that `version`, or else any git revision. */
export async function findVersion(history: History, wanted: string): Promise<{ commit: string; path: string }> {
  const { git, entry, versions, cut } = history;
  const labelled = (label: string) => versions.find(({ version }) => version === label);
  const exact = labelled(wanted);
  if (exact) return exact;
  const commit = isInside(entry) ? await resolveCommit(git, wanted) : undefined;
  if (commit) {
    const paths = [...new Set([entry, ...versions.map(({ path }) => path)])];
    const held = listTree(git, commit, paths);
    // Another workflow may have had one of these names then, so content that we know comes first.
    const path = (held.find((file) => versions.some(({ blob }) => blob === file.blob)) ?? held[0])?.path;
    if (path !== undefined) return { commit, path };
    throw new UserError(`${entry} does not exist at ${wanted}`, "`baton versions` lists its commits.");
  }
  const loosely = labelled(wanted.replace(/^v/, "")) ?? labelled(`v${wanted}`);
  if (loosely) return loosely;
  if (versions.length === 0) throw new UserError(whyNoVersions(history));
  const known = [...new Set(versions.map((one) => one.version ?? one.commit.slice(0, 7)))].slice(0, 20);
  const hint = `Give a git revision, or one of: ${known.join(", ")}.${cut ? `\nNote that ${CUT_HISTORY}` : ""}`;
  throw new UserError(`${entry} has no version ${wanted}`, hint);
}

const PLAIN_LINE = {
  name: /^name: +(["']?)([\w.+-]+)\1 *(?: #.*)?$/m,
  version: /^version: +(["']?)([\w.+-]+)\1 *(?: #.*)?$/m,
};

/** A top-level value as typed. The usual line is read directly: parsing a thousand files would take seconds. */
function topLevel(text: string, key: keyof typeof PLAIN_LINE): string | undefined {
  const plain = PLAIN_LINE[key].exec(text)?.[2];
  if (plain !== undefined) return plain;
  const isBlockStyle = PLAIN_LINE.name.test(text);
  if (isBlockStyle && !/^["']?version\b/m.test(text)) return undefined;
  const node = parseDocument(text, { schema: "failsafe", uniqueKeys: false }).get(key, true);
  return (isScalar(node) && String(node.value)) || undefined;
}
