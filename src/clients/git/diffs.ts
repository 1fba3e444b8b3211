// What differs between two trees. However large that is, the list of files is whole and only the patch is cut.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text as readAll } from "node:stream/consumers";
import { lineSplitter } from "../../base/capture.js";
import { type Git, GitError } from "./git.js";
import { splitFields } from "./paths.js";

/** Git reads a larger file only when asked for that file. */
const LARGEST_IN_PATCH = 8 * 1024 * 1024;
/** Git calls a file binary if it finds a NUL this early. */
const SNIFFED_BYTES = 8000;
const DIFF = ["-c", `core.bigFileThreshold=${LARGEST_IN_PATCH}`, "diff-tree", "-r", "-M", "--ignore-submodules=none"];
const PATCH = [...DIFF, "-p", "--no-ext-diff", "--no-textconv"];
const STATUSES: Record<string, FileChange["status"]> = { A: "added", D: "deleted", R: "renamed" };

export interface FileChange {
  path: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** Lines. Null for a binary file. */
  added: number | null;
  removed: number | null;
  /** The path before a rename. */
  from?: string;
  /** Where it changed: git's modes before and after, such as 100644 and 100755. */
  modes?: [string, string];
}

type Counts = Pick<FileChange, "added" | "removed">;

/** `git` is an `objectsGit`. */
export async function listChanges(git: Git, from: string, to: string): Promise<FileChange[]> {
  const fields = splitFields(await git.bytes([...DIFF, "-z", "--raw", "--numstat", from, to])).values();
  const next = (): string => fields.next().value ?? "";
  const files: { file: FileChange; blobs: string[] }[] = [];
  let field = next();
  for (; field.startsWith(":"); field = next()) {
    const [oldMode = "", newMode = "", before = "", after = "", letter = ""] = field.slice(1).split(" ");
    const status = STATUSES[letter.charAt(0)] ?? "modified";
    const renamed = status === "renamed" ? { from: next() } : {};
    const file: FileChange = { path: next(), status, added: null, removed: null, ...renamed };
    if (oldMode !== newMode && status !== "added" && status !== "deleted") file.modes = [oldMode, newMode];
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
  for await (const chunk of streamed(git, [...PATCH, from, to])) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > most) break;
  }
  const bytes = Buffer.concat(chunks);
  return { patch: bytes.toString("utf8", 0, bytes.lastIndexOf(10, most) + 1), cut: size > most };
}

/** Each file's patch, in the order of `listChanges` and cut at `most` characters. With `paths`, of those files alone. */
export async function* readPatches(git: Git, from: string, to: string, most: number, paths: string[] = []) {
  let file: { header: string; parts: string[]; size: number } | undefined;
  const whole: { patch: string; cut: boolean }[] = [];
  const close = () => file && whole.push({ patch: file.parts.join(""), cut: file.size > most });
  const lines = lineSplitter((line) => {
    // A file that became a link has two patches under one header.
    if (line.startsWith("diff --git ") && line !== file?.header) {
      close();
      file = { header: line, parts: [], size: 0 };
    }
    if (!file || file.size > most) return;
    file.parts.push(`${line.slice(0, most - file.size)}\n`);
    file.size += line.length + 1;
  });
  for await (const chunk of streamed(git, [...PATCH, from, to, "--", ...paths.map(pathspecOf)])) {
    lines.add(chunk);
    yield* whole.splice(0);
  }
  lines.end();
  close();
  yield* whole;
}

/** An argument cannot hold a byte that is not UTF-8, so a wildcard stands for it. */
function pathspecOf(path: string): string {
  return `:(top,glob)${path.replace(/[\\*?[]/g, "\\$&").replace(/[\udc80-\udcff]/gu, "?")}`;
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
