// A workflow's memory as a ref: a commit for each save. docs/formats.md describes the tree.

import { UserError } from "../../base/errors.js";
import { importCommit } from "./fast-import.js";
import type { Git } from "./git.js";
import { readBlobs } from "./history-files.js";
import { fetch, PLAINLY } from "./journal-remote.js";
import { push } from "./push.js";
import { setRefs } from "./refs.js";

export const MEMORY = "refs/baton/memory/";
/** Where origin's was last seen. */
export const MEMORY_SEEN = "refs/baton/origin-memory/";
const FORMAT = 1;
const FILES = "files/";

export type MemoryFiles = Map<string, { bytes: Buffer; executable: boolean }>;

/** Each workflow that has memory under this prefix, to its commit. */
export async function listMemories(git: Git, prefix: string): Promise<Map<string, string>> {
  const listing = await git.text(["for-each-ref", "--format=%(refname:lstrip=3) %(objectname)", prefix]);
  return new Map([...listing.matchAll(/^([^/\s]+) (\S+)$/gm)].map(([, name = "", commit = ""]) => [name, commit]));
}

/** Gives where origin has each workflow's memory. */
export async function fetchMemories(git: Git): Promise<Map<string, string>> {
  await fetch(git, [`+${MEMORY}*:${MEMORY_SEEN}*`]);
  return listMemories(git, MEMORY_SEEN);
}

/** Fails unless `commit` follows what origin has. */
export async function pushMemory(git: Git, workflow: string, commit: string): Promise<void> {
  await push(git, [...PLAINLY, "origin", `${commit}:${MEMORY}${workflow}`]);
  await setRefs(git, [[MEMORY_SEEN + workflow, commit]]);
}

/** `admit` sees the sizes before any file is read. */
export async function readMemory(
  git: Git,
  commit: string | undefined,
  admit: (sizes: number[]) => void,
): Promise<MemoryFiles> {
  if (!commit) return new Map();
  const listing = await git.text(["ls-tree", "-r", "-l", "-z", "--full-tree", commit]);
  const entries = [...listing.matchAll(/100(\d+) blob (\S+) +(\d+)\t([^\0]*)\0/g)].map(
    ([, mode, blob = "", size, path = ""]) => ({ executable: mode === "755", blob, size: Number(size), path }),
  );
  const files = entries.filter(({ path }) => path.startsWith(FILES));
  admit(files.map(({ size }) => size));
  const format = entries.find(({ path }) => path === "format");
  const [version, ...contents] = format
    ? await readBlobs(
        git,
        [format, ...files].map(({ blob }) => blob),
      )
    : [];
  if (Number(version) > FORMAT)
    throw new UserError(`the memory was written by a newer Baton (format ${Number(version)})`, "Upgrade Baton.");
  if (Number(version) !== FORMAT) throw new UserError(`commit ${commit.slice(0, 12)} is not a workflow's memory`);
  return new Map(
    files.map(({ path, executable }, index) => [
      path.slice(FILES.length),
      { bytes: contents[index] ?? Buffer.alloc(0), executable },
    ]),
  );
}

/** Writes a commit of exactly these files, and moves no ref. */
export function writeMemory(git: Git, files: MemoryFiles, parents: string[], message: string): Promise<string> {
  const all = [
    { path: "format", content: `${FORMAT}\n` },
    ...[...files].map(([path, { bytes, executable }]) => ({ path: FILES + path, content: bytes, executable })),
  ];
  return importCommit(git, { parents, message, files: all, replacesAll: true });
}

/** Whether a commit in this history has that text in its message. */
export async function holdsSave(git: Git, tip: string, message: string): Promise<boolean> {
  return (await git.text(["rev-list", "-1", "--fixed-strings", `--grep=${message}`, tip])) !== "";
}

export function commonSave(git: Git, ours: string, theirs: string): Promise<string | undefined> {
  return git.maybe(["merge-base", ours, theirs]);
}
