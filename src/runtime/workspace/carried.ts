// `{{run_dir}}` and `{{memory}}`: folders outside the repository. What changes in them travels in the run's journal.
import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../../base/errors.js";
import { stateFolder } from "../../base/state-folder.js";
import { unlessGone } from "../../base/unless-gone.js";
import { statOf } from "../../clients/git/trees.js";
import type { CarriedChange, CarriedFile } from "../../engine/events.js";
import { memo } from "../../engine/shape.js";
import type { Workflow } from "../../workflow/language/model.js";
import { allReferences } from "../../workflow/language/references.js";
import type { ExecutorOptions } from "../executor/options.js";
import type { Run, RunEnvironment } from "../journal/run.js";
import { keepPlainFiles } from "../sandbox/leftovers.js";

const MIB = 1024 * 1024;
export const MOST_BYTES = 10 * MIB;
export const MOST_FILES = 1000;
export const TOO_LARGE = `it holds more than ${MOST_BYTES / MIB} MiB or ${MOST_FILES} files`;

/** Each is also the field of a `carried` event that holds its changes. */
export const CARRIED = ["runDir", "memory"] as const;
export type Carried = (typeof CARRIED)[number];
export const NAMES = { runDir: "{{run_dir}}", memory: "{{memory}}" };

const usesRunDir = memo((workflow: Workflow) =>
  allReferences(workflow).some((reference) => reference.kind === "run" && reference.field === "run_dir"),
);

function carriedBy({ state }: Run): Carried[] {
  return CARRIED.filter((kind) => (kind === "memory" ? state.start.memory : usesRunDir(state.workflow)));
}

/** An outsider's run may only read the memory. */
function writtenBy(run: Run): Carried[] {
  return carriedBy(run).filter((kind) => kind !== "memory" || !run.state.start.origin.untrusted);
}

/** Each clone has its own, as two on one machine may both have the run. */
export function folderOf({ repo, env }: Pick<RunEnvironment, "repo" | "env">, id: string, kind: Carried): string {
  const parent = kind === "memory" ? "memory" : "run-dirs";
  return stateFolder(env, parent, `${id}-${digestOf(repo.commonDir).slice(0, 8)}`);
}

/** The folders outside the workspace that every step of the run may read. */
export function sharedFolders(run: Run): string[] {
  return carriedBy(run).map((kind) => folderOf(run.environment, run.id, kind));
}

/** Those of them that it may write. */
export function writableFolders(run: Run): string[] {
  return writtenBy(run).map((kind) => folderOf(run.environment, run.id, kind));
}

function digestOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

const stateOf = ({ content, executable = false, withheld }: CarriedFile) =>
  `${withheld ?? content?.file} ${executable}`;

/** In the run's own notes: each path, to the state that it had when the folder and the journal last agreed. */
function syncedIn(run: Run, kind: Carried): Map<string, string> {
  return new Map(JSON.parse(run.journal.folder.read(`${kind}.json`) || "[]"));
}

function noteSynced({ journal }: Run, kind: Carried, synced: Map<string, string>): void {
  journal.writing(() => journal.folder.write(`${kind}.json`, JSON.stringify([...synced])));
}

/** The latest word on each path, from the start and these changes. */
export function carriedFiles({ state }: Run, kind: Carried, changes: CarriedChange[]): CarriedFile[] {
  const first = kind === "memory" ? (state.start.memory ?? []) : [];
  const all = [...first, ...changes.flatMap((change) => change[kind] ?? [])];
  return [...new Map(all.map((file) => [file.path, file])).values()];
}

/** Brings in what changed elsewhere. What steps wrote here before a crash stays. No step may be acting. */
export function restoreCarried(run: Run, sees: (change: CarriedChange) => boolean = () => true): void {
  for (const kind of carriedBy(run)) restore(run, kind, carriedFiles(run, kind, run.state.carried.filter(sees)));
}

function restore(run: Run, kind: Carried, files: CarriedFile[]): void {
  const folder = folderOf(run.environment, run.id, kind);
  const synced = existsSync(folder) ? syncedIn(run, kind) : new Map<string, string>();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const news = files.filter((file) => synced.get(file.path) !== stateOf(file));
  if (news.length > 0) keepPlainFiles(folder);
  // A file may give way to a folder of its name, so removals come first.
  for (const file of news.toSorted((a, b) => Number(Boolean(a.content)) - Number(Boolean(b.content)))) {
    const { path, content, executable, withheld } = file;
    if (withheld)
      throw new UserError(`${NAMES[kind]} of run ${run.id} did not travel: ${withheld}`, "Go on where it ran.");
    if (path.split("/").some((name) => name === "" || name === "." || name === ".."))
      throw run.journal.damaged(`${JSON.stringify(path)} is no path in ${NAMES[kind]}`);
    const target = join(folder, path);
    if (statOf(folder, path)) rmSync(target, { recursive: true });
    if (content) {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, run.journal.readFile(content), { mode: executable ? 0o755 : 0o644 });
    }
    synced.set(path, stateOf(file));
  }
  noteSynced(run, kind, synced);
}

/** Puts what has changed in the folders into the journal. `executor` is one that crashed, whose work this is. */
export function recordCarried(run: Run, { runner, onNotice }: ExecutorOptions, executor?: string): void {
  for (const kind of writtenBy(run)) {
    const files = changesIn(run, kind);
    if (files.length === 0) continue;
    const fact = { type: "carried", [kind]: files, job: runner?.actions.job } as const;
    if (executor) run.recordFor(executor, fact);
    else run.record(fact);
    run.journal.flush();
    noteSynced(
      run,
      kind,
      new Map([...syncedIn(run, kind), ...files.map((file) => [file.path, stateOf(file)] as const)]),
    );
    for (const { withheld } of files)
      if (withheld)
        onNotice?.(`The run can only go on in this clone, because ${NAMES[kind]} cannot travel: ${withheld}.`);
  }
}

function changesIn(run: Run, kind: Carried): CarriedFile[] {
  const synced = syncedIn(run, kind);
  const folder = unlessGone(() => realpathSync(folderOf(run.environment, run.id, kind)));
  const paths = folder === undefined ? [] : filesIn(folder);
  const present = new Set(paths);
  const found: CarriedFile[] = [...synced.keys()].filter((path) => !present.has(path)).map((path) => ({ path }));
  let room = MOST_BYTES;
  run.secrets.refresh();
  for (const [index, path] of paths.slice(0, MOST_FILES + 1).entries()) {
    const read = index < MOST_FILES ? readPlainFile(join(folder ?? "", path), room) : "too large";
    if (read === undefined) continue;
    if (read === "too large") {
      found.push({ path, withheld: TOO_LARGE });
      break;
    }
    const { bytes, executable } = read;
    room -= bytes.length;
    const file = { path, content: { file: digestOf(bytes), size: bytes.length }, executable };
    if (synced.get(path) === stateOf(file)) continue;
    const [secret] = run.secrets.find(bytes.toString());
    if (secret) found.push({ path, withheld: `${run.secrets.redact(path)} holds ${secret.what}` });
    else found.push({ ...file, content: run.journal.storeFile(bytes) });
  }
  return found.filter((file) => synced.get(file.path) !== stateOf(file));
}

function filesIn(folder: string, prefix = ""): string[] {
  const entries = unlessGone(() => readdirSync(join(folder, prefix), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) =>
    entry.isDirectory() ? filesIn(folder, `${prefix}${entry.name}/`) : entry.isFile() ? prefix + entry.name : [],
  );
}

/** A confined step may be at work, and may have put a link or a pipe on the way since the folder was listed. */
function readPlainFile(path: string, room: number): { bytes: Buffer; executable?: true } | "too large" | undefined {
  const fd = unlessGone(() => openSync(path, constants.O_RDONLY | constants.O_NONBLOCK));
  if (fd === undefined) return undefined;
  try {
    const stats = fstatSync(fd);
    // Steps are confined only on Linux.
    if (!stats.isFile() || (process.platform === "linux" && readlinkSync(`/proc/self/fd/${fd}`) !== path))
      return undefined;
    if (stats.size > room) return "too large";
    return { bytes: readFileSync(fd), executable: stats.mode & 0o100 ? true : undefined };
  } finally {
    closeSync(fd);
  }
}
