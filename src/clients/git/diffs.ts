// What differs between two trees. However large that is, the list of files is whole and only the patch is cut.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text as readAll } from "node:stream/consumers";
import { type Git, GitError } from "./git.js";
import { splitFields } from "./paths.js";

/** Git reads a larger file only when asked for that file. */
const LARGEST_IN_PATCH = 8 * 1024 * 1024;
/** Git calls a file binary if it finds a NUL this early. */
const SNIFFED_BYTES = 8000;
const DIFF = ["-c", `core.bigFileThreshold=${LARGEST_IN_PATCH}`, "diff-tree", "-r", "-M", "--ignore-submodules=none"];
const STATUSES: Record<string, FileChange["status"]> = { A: "added", D: "deleted", R: "renamed" };

export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Lines. Null for a binary file. */
  added: number | null;
  removed: number | null;
  /** The path before a rename. */
  from?: string;
}

type Counts = Pick<FileChange, "added" | "removed">;

/** `git` is an `objectsGit`. */
export async function listChanges(git: Git, from: string, to: string): Promise<FileChange[]> {
  const fields = splitFields(await git.bytes([...DIFF, "-z", "--raw", "--numstat", from, to])).values();
  const next = (): string => fields.next().value ?? "";
  const files: { file: FileChange; blobs: string[] }[] = [];
  let field = next();
  for (; field.startsWith(":"); field = next()) {
    const [, , before = "", after = "", letter = ""] = field.split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const renamed = status === "renamed" ? { from: next() } : {};
    const file = { path: next(), status, added: null, removed: null, ...renamed };
    files.push({ file, blobs: [before, after].filter((id) => /[^0]/.test(id)) });
  }
  for (const { file } of files) {
    const [added, removed] = field.split("\t");
    if (added !== "-") Object.assign(file, { added: Number(added), removed: Number(removed) });
    // A rename repeats both of its paths.
    for (let paths = file.from === undefined ? 0 : 2; paths > 0; paths--) next();
    field = next();
  }
  const uncounted = files.filter(({ file }) => file.added === null);
  const large = await largeAmong(
    git,
    uncounted.flatMap(({ blobs }) => blobs),
  );
  for (const { file, blobs } of uncounted) {
    if (blobs.some((id) => large.has(id))) Object.assign(file, await countLarge(git, file.status, blobs));
  }
  return files.map(({ file }) => file);
}

async function largeAmong(git: Git, blobs: string[]): Promise<Set<string>> {
  if (blobs.length === 0) return new Set();
  const sizes = await git.text(["cat-file", "--batch-check=%(objectsize)"], { input: `${blobs.join("\n")}\n` });
  const inOrder = sizes.split("\n");
  return new Set(blobs.filter((_, index) => Number(inOrder[index]) > LARGEST_IN_PATCH));
}

async function countLarge(git: Git, status: FileChange["status"], [first = "", second]: string[]): Promise<Counts> {
  if (second === undefined) {
    const lines = await countLines(git, first);
    if (lines === null) return { added: null, removed: null };
    return status === "added" ? { added: lines, removed: 0 } : { added: 0, removed: lines };
  }
  const numstat = await git.text(["-c", "core.bigFileThreshold=2g", "diff", "--numstat", first, second]);
  const [added = "0", removed = "0"] = numstat.split("\t");
  return added === "-" ? { added: null, removed: null } : { added: Number(added), removed: Number(removed) };
}

async function countLines(git: Git, blob: string): Promise<number | null> {
  let lines = 0;
  let last: number | undefined;
  for await (const chunk of streamed(git, ["-c", "core.packedGitLimit=64m", "cat-file", "blob", blob])) {
    if (last === undefined && chunk.subarray(0, SNIFFED_BYTES).includes(0)) return null;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    last = chunk.at(-1);
  }
  return last === 10 ? lines : lines + 1;
}

/** The start of the patch, in whole lines. Git is stopped once there are `most` bytes. */
export async function readPatch(
  git: Git,
  from: string,
  to: string,
  most: number,
): Promise<{ patch: string; cut: boolean }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of streamed(git, [...DIFF, "-p", "--no-ext-diff", "--no-textconv", from, to])) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > most) break;
  }
  const bytes = Buffer.concat(chunks);
  return { patch: bytes.toString("utf8", 0, bytes.lastIndexOf(10, most) + 1), cut: size > most };
}

async function* streamed(git: Git, args: string[]): AsyncGenerator<Buffer> {
  const child = spawn("git", args, { cwd: git.cwd, env: git.environment(), stdio: ["ignore", "pipe", "pipe"] });
  const ended = Promise.all([once(child, "close"), readAll(child.stderr)]);
  try {
    yield* child.stdout;
    const [[code], stderr] = await ended;
    if (code !== 0) throw new GitError(args, stderr);
  } finally {
    child.kill();
  }
}
