// Runs as refs: reading and writing the commits of a journal. docs/formats.md describes the tree.

import { batchesOf } from "../../base/batches.js";
import { crashPoint } from "../../base/crash-points.js";
import { UserError } from "../../base/errors.js";
import { importCommit } from "./fast-import.js";
import { DURABLY, type Git } from "./git.js";
import { blobsAt, readBlobs } from "./history-files.js";
import { quoted } from "./paths.js";

export const JOURNAL_FORMAT = 2;
export const RUNS = "refs/baton/runs/";
/** Where each shared run was last seen on origin. */
export const SEEN = "refs/baton/origin/";
/** A side of a conflict that was set aside. */
export const SET_ASIDE = "refs/baton/set-aside/";
/** Keeps a run's workspace commits from being collected. */
export const WORK = "refs/baton/work/";
/** The same for the files that its single steps left. */
export const STEP_FILES = "refs/baton/steps/";
/** The summaries of the runs that were pruned on origin. It has the same name there. */
export const PRUNED = "refs/baton/pruned";
export const PRUNED_HERE = "refs/baton/local-pruned";

/** Keeps trees small, so that a long run's checkpoints stay cheap. */
const CHUNKS_PER_FOLDER = 100;
const COMMITS_PER_SEARCH = 1000;

/** `<workflow>/<run id>` to its commit, for the refs under a prefix. `pattern` may hold `*`. */
export async function listRefs(git: Git, prefix: string, pattern = ""): Promise<Map<string, string>> {
  const listing = await git.text(["for-each-ref", "--format=%(objectname) %(refname)", prefix + pattern]);
  const refs = [...listing.matchAll(/^(\S+) (.+)$/gm)].map(
    ([, commit = "", ref = ""]) => [ref.slice(prefix.length), commit] as const,
  );
  return new Map(refs.filter(([name]) => name.split("/").length === 2));
}

/** One file of each of many journals. Those that lack it give an empty text. */
export async function readFromEach(git: Git, commits: string[], path: string): Promise<string[]> {
  const blobs = await blobsAt(git, commits, path);
  const texts = (
    await readBlobs(
      git,
      blobs.filter((blob) => blob !== undefined),
    )
  ).values();
  return blobs.map((blob) => (blob === undefined ? "" : String(texts.next().value)));
}

export async function blobsUnder(git: Git, commit: string, paths: string[]): Promise<Map<string, string>> {
  const listing = await git.text(["ls-tree", "-r", "-z", "--full-tree", commit, "--", ...paths]);
  return new Map([...listing.matchAll(/\d+ blob (\S+)\t([^\0]*)\0/g)].map(([, blob = "", path = ""]) => [path, blob]));
}

/** The lines of these journals' events that hold one of `texts`, in order, by commit. */
export async function findEvents(git: Git, commits: string[], texts: string[]): Promise<Map<string, string[]>> {
  const found = new Map(commits.map((commit): [string, string[]] => [commit, []]));
  const search = ["grep", "-zaF", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules"];
  for (const batch of batchesOf([...found.keys()], COMMITS_PER_SEARCH)) {
    const lines = await git.maybe([...search, ...texts.flatMap((text) => ["-e", text]), ...batch, "--", ":/events"]);
    for (const [, commit = "", line = ""] of (lines ?? "").matchAll(/([0-9a-f]+):[^\0]*\0([^\n]*)/g))
      found.get(commit)?.push(line);
  }
  return found;
}

/** A journal's format, and the texts of its event files in order. */
export async function readChunks(
  git: Git,
  commit: string,
  name: string,
): Promise<{ format: number; chunks: string[] }> {
  const blobs = await blobsUnder(git, commit, ["format", "events"]);
  const formatBlob = blobs.get("format");
  blobs.delete("format");
  const [format, ...chunks] = formatBlob ? await readBlobs(git, [formatBlob, ...blobs.values()]) : [];
  const version = Number(format);
  if (!(version >= 1)) throw new UserError(`${RUNS}${name} is not a run's journal`);
  if (version > JOURNAL_FORMAT) {
    throw new UserError(
      `run ${name} was written by a newer Baton (journal format ${version})`,
      "Upgrade Baton to open it.",
    );
  }
  return { format: version, chunks: chunks.map(String) };
}

export function storedFiles(git: Git, commit: string): Promise<Map<string, string>> {
  return blobsUnder(git, commit, ["files"]);
}

export function pathOfFile(name: string): string {
  return `files/${name.slice(0, 2)}/${name.slice(2)}`;
}

export function pathOfChunk(index: number): string {
  const pad = (number: number, width: number) => String(number).padStart(width, "0");
  return `events/${pad(Math.floor(index / CHUNKS_PER_FOLDER), 5)}/${pad(index % CHUNKS_PER_FOLDER, 2)}.jsonl`;
}

export async function writeBlobs(git: Git, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `${quoted(path)}\n`);
  return (await git.text([...DURABLY, "hash-object", "-w", "--no-filters", "--stdin-paths"], { input })).split("\n");
}

export interface Checkpoint {
  parent?: string;
  /** The journal's, unless given. */
  format?: number;
  message: string;
  /** By path. */
  texts: Record<string, string>;
  blobs: Iterable<[path: string, blob: string]>;
}

/** Writes a commit and moves no ref, so a process that is killed here has changed nothing. */
export function writeCommit(git: Git, checkpoint: Checkpoint): Promise<string> {
  const { parent, format = JOURNAL_FORMAT, message, texts, blobs } = checkpoint;
  crashPoint("before-commit");
  const files = [
    // In every commit, so that an older Baton refuses its own run once this one has added to it.
    { path: "format", content: `${format}\n` },
    ...Object.entries(texts).map(([path, content]) => ({ path, content })),
    ...[...blobs].map(([path, blob]) => ({ path, blob })),
  ];
  return importCommit(git, { parents: parent ? [parent] : [], message, files });
}
