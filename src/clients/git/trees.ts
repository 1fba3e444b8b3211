// Makes trees from working files, and working files from trees. The folder's own index is not touched.
import { lstatSync, mkdtempSync, rmdirSync, rmSync, type Stats } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf } from "../../base/errors.js";
import { unlessGone } from "../../base/unless-gone.js";
import { Git } from "./git.js";
import { configured } from "./guarded.js";
import { foldersAbove, joinFields, onDisk, splitFields } from "./paths.js";

export const SUBMODULE = "160000";
const ABSENT = "000000";

/** What a tree or an index has at a path. */
export interface Entry {
  path: string;
  mode: string;
  id: string;
}

/** The entry after a change, and the one before. */
export interface Change extends Entry {
  before: Entry;
}

/** By folder and object id. A commit's tree never changes. */
const knownTrees = new Map<string, string>();
const keyOf = (git: Git, commit: string) => `${git.cwd}\0${commit}`;

export async function treeOf(git: Git, commit: string): Promise<string> {
  const key = keyOf(git, commit);
  const tree = knownTrees.get(key) ?? (await git.text(["rev-parse", `${commit}^{tree}`]));
  if (/^[0-9a-f]{40,}$/.test(commit)) knownTrees.set(key, tree);
  return tree;
}

/** A tree of files alone, or of folders alone. */
export function treeOfEntries(git: Git, kind: "blob" | "tree", entries: [name: string, id: string][]): Promise<string> {
  const mode = kind === "tree" ? "040000" : "100644";
  return git.text(["mktree"], { input: [...new Map(entries)].map(([name, id]) => `${mode} ${kind} ${id}\t${name}\n`) });
}

export async function changesBetween(git: Git, from: string, to: string): Promise<Change[]> {
  if (from === to || knownTrees.get(keyOf(git, from)) === to) return [];
  const fields = splitFields(
    await git.bytes(["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to]),
  );
  return fields.flatMap((field, at) => {
    if (at % 2) return [];
    const [oldMode = "", mode = "", oldId = "", id = ""] = field.slice(1).split(" ");
    const path = fields[at + 1] ?? "";
    return [{ path, mode, id, before: { path, mode: oldMode, id: oldId } }];
  });
}

export async function pathsBetween(git: Git, from: string, to: string): Promise<string[]> {
  return (await changesBetween(git, from, to)).map(({ path }) => path);
}

/** Every path that any commit after `from` touched, even if a later one undid it. */
export async function pathsCommitted(git: Git, from: string, to: string): Promise<string[]> {
  if (from === to) return [];
  const input = await git.bytes(["rev-list", to, `^${from}`]);
  const flags = ["--stdin", "-r", "-z", "-c", "--root", "--no-commit-id", "--no-renames", "--name-only"];
  return splitFields(await git.bytes(["diff-tree", ...flags], { input }));
}

/** What is at a path, without following a link at its end. */
export function statOf(folder: string, path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(folder, path), { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** The file or link that stands where a path needs a folder. */
export function obstacleTo(folder: string, path: string): string | undefined {
  return foldersAbove(path).find((above) => statOf(folder, above)?.isDirectory() === false);
}

async function withScratchIndex<T>(git: Git, use: (scratch: Git) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  const scratch = configured(new Git(git.cwd, { ...git.env, GIT_INDEX_FILE: join(folder, "index") }), [
    ["core.safecrlf", "false"],
    ["core.splitIndex", "false"],
    ["core.sparseCheckout", "false"],
    ["index.skipHash", "true"],
    // Larger files are streamed, not read whole.
    ["core.bigFileThreshold", "32m"],
    ["pack.compression", "1"],
  ]);
  try {
    return await use(scratch);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function setEntries(git: Git, entries: Entry[]): Promise<void> {
  if (entries.length === 0) return;
  const input = joinFields(entries.map(({ path, mode, id }) => `${mode} ${id}\t${path}`));
  await git.text(["update-index", "-z", "--index-info"], { input });
}

/** The tree of `from`, with `entries` set, and then with `paths` as the folder has them. */
export function buildTree(git: Git, from: string, paths: string[], entries: Entry[] = []): Promise<string> {
  if (paths.length + entries.length === 0) return treeOf(git, from);
  const submodules = new Set(entries.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => path));
  const present: string[] = [];
  const gone: Entry[] = [];
  for (const path of new Set(paths)) {
    const stat = obstacleTo(git.cwd, path) ? undefined : statOf(git.cwd, path);
    if (stat?.isFile() || stat?.isSymbolicLink() || (stat?.isDirectory() && submodules.has(path))) present.push(path);
    else gone.push({ path, mode: ABSENT, id: "0".repeat(from.length) });
  }
  return withScratchIndex(git, async (scratch) => {
    await scratch.text(["read-tree", from]);
    await setEntries(scratch, [...entries, ...gone]);
    // A step that is still acting may remove a file at any moment.
    const update = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    if (present.length > 0) await scratch.text(update, { input: joinFields(present) });
    return scratch.text(["write-tree", "--missing-ok"]);
  });
}

/** Makes these changes to the folder's files, whatever the files held. A submodule's new commit is noted in the index. */
export async function writeChanges(git: Git, changes: Change[]): Promise<void> {
  const isSubmodule = ({ mode, before }: Change) => mode === SUBMODULE || before.mode === SUBMODULE;
  const files = changes.filter((change) => !isSubmodule(change));
  for (const { path } of files.filter(({ mode }) => mode === ABSENT)) removeFile(git.cwd, path);
  const written = files.filter(({ mode }) => mode !== ABSENT);
  if (written.length > 0) {
    await withScratchIndex(git, async (scratch) => {
      await setEntries(scratch, written);
      await scratch.text(["checkout-index", "--all", "--force"]);
    });
  }
  await moveSubmodules(git, changes.filter(isSubmodule));
}

export async function moveSubmodules(git: Git, entries: Entry[]): Promise<void> {
  await setEntries(git, entries);
  const moved = entries.filter(({ mode, path }) => mode === SUBMODULE && statOf(git.cwd, `${path}/.git`));
  if (moved.length === 0) return;
  const update = ["--literal-pathspecs", "submodule", "update", "-q", "--checkout", "--"];
  await git.text([...update, ...moved.map(({ path }) => path)]);
}

/** The folders that this leaves empty go too. */
function removeFile(folder: string, path: string): void {
  if (obstacleTo(folder, path) || statOf(folder, path)?.isDirectory()) return;
  rmSync(onDisk(folder, path), { force: true });
  for (const above of foldersAbove(path).toReversed()) unlessGone(() => rmdirSync(onDisk(folder, above)));
}
