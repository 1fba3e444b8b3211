// Runs as refs: reading and writing the commits of a journal. docs/formats.md describes the tree.

import { crashPoint } from "../../base/crash-points.js";
import { UserError } from "../../base/errors.js";
import { BOOKKEEPER, type Git, NO_HOOKS } from "./git.js";
import { blobsAt, readBlobs } from "./history-files.js";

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

const DURABLY = [...NO_HOOKS, "-c", "core.fsync=objects,reference"];
/** Keeps trees small, so that a long run's checkpoints stay cheap. */
const CHUNKS_PER_FOLDER = 100;

/** `<workflow>/<run id>` to its commit, for the refs under a prefix. `pattern` may hold `*`. */
export async function listRefs(git: Git, prefix: string, pattern = ""): Promise<Map<string, string>> {
  const listing = await git.text(["for-each-ref", "--format=%(objectname) %(refname)", prefix + pattern]);
  const refs = [...listing.matchAll(/^(\S+) (.+)$/gm)].map(
    ([, commit = "", ref = ""]) => [ref.slice(prefix.length), commit] as const,
  );
  return new Map(refs.filter(([name]) => name.split("/").length === 2));
}

export function tipOf(git: Git, ref: string): Promise<string | undefined> {
  return git.maybe(["rev-parse", "-q", "--verify", ref]);
}

export async function isAncestor(git: Git, older: string, newer: string): Promise<boolean> {
  return older === newer || (await git.maybe(["merge-base", "--is-ancestor", older, newer])) !== undefined;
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

async function blobsUnder(git: Git, commit: string, paths: string[]): Promise<Map<string, string>> {
  const listing = await git.text(["ls-tree", "-r", "-z", "--full-tree", commit, "--", ...paths]);
  return new Map([...listing.matchAll(/\d+ blob (\S+)\t([^\0]*)\0/g)].map(([, blob = "", path = ""]) => [path, blob]));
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
  const input = paths.map((path) => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
  return (await git.text([...DURABLY, "hash-object", "-w", "--no-filters", "--stdin-paths"], { input })).split("\n");
}

export interface Checkpoint {
  parent?: string;
  message: string;
  /** By path. */
  texts: Record<string, string>;
  blobs: Iterable<[path: string, blob: string]>;
}

/** Writes a commit and moves no ref, so a process that is killed here has changed nothing. */
export function writeCommit(git: Git, { parent, message, texts, blobs }: Checkpoint): Promise<string> {
  crashPoint("before-commit");
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const scratchRef = "refs/baton/unwritten";
  const input = [
    `commit ${scratchRef}\nmark :1\n`,
    `committer ${BOOKKEEPER.name} <${BOOKKEEPER.email}> ${Math.floor(Date.now() / 1000)} +0000\n`,
    data(message),
    parent ? `from ${parent}\n` : "",
    // In every commit, so that an older Baton refuses its own run once this one has added to it.
    `M 100644 inline format\n${data(`${JOURNAL_FORMAT}\n`)}`,
    ...Object.entries(texts).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`),
    ...[...blobs].map(([path, blob]) => `M 100644 ${blob} ${path}\n`),
    `\nget-mark :1\nreset ${scratchRef}\n\n`,
  ];
  return git.text([...DURABLY, "fast-import", "--quiet"], { input });
}

/** Moves a ref only if it is at `from`; with no `from`, only if it does not exist. Says whether it moved. */
export async function moveRef(git: Git, ref: string, to: string, from: string | undefined): Promise<boolean> {
  crashPoint("before-ref-moves");
  try {
    await git.text([...DURABLY, "-c", "core.filesRefLockTimeout=3000", "update-ref", ref, to, from ?? ""]);
  } catch (error) {
    if ((await tipOf(git, ref)) === from) throw error;
    return false;
  }
  crashPoint("after-ref-moves");
  return true;
}

/** Sets many refs at once; `undefined` deletes one. */
export async function setRefs(git: Git, refs: [ref: string, commit: string | undefined][]): Promise<void> {
  if (refs.length === 0) return;
  const input = refs.map(([ref, commit]) => (commit ? `update ${ref} ${commit}\n` : `delete ${ref}\n`));
  await git.text([...NO_HOOKS, "update-ref", "--stdin"], { input });
}
