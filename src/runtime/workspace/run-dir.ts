// `{{run_dir}}`: a folder outside the repository. What changes in it travels with the run's snapshots.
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
import { unlessGone } from "../../base/lock.js";
import { stateFolder } from "../../base/state-folder.js";
import { statOf } from "../../clients/git/trees.js";
import type { RunDirFile, Snapshot } from "../../engine/events.js";
import { memo } from "../../engine/shape.js";
import type { Workflow } from "../../workflow/language/model.js";
import { allReferences } from "../../workflow/language/references.js";
import type { Run, RunEnvironment } from "../journal/run.js";
import { keepPlainFiles } from "../sandbox/leftovers.js";

const MIB = 1024 * 1024;
const MOST_BYTES = 10 * MIB;
const MOST_FILES = 1000;
/** In the run's own notes: each path, to the state that it had when the folder and the journal last agreed. */
const SYNCED = "run-dir.json";

export const usesRunDir = memo((workflow: Workflow) =>
  allReferences(workflow).some((reference) => reference.kind === "run" && reference.field === "run_dir"),
);

/** Each clone has its own, as two on one machine may both have the run. */
export function runDirOf({ repo, env }: Pick<RunEnvironment, "repo" | "env">, id: string): string {
  return join(stateFolder(env), "run-dirs", `${id}-${digestOf(repo.commonDir).slice(0, 8)}`);
}

/** The folders outside the workspace that every step of the run may write. */
export function sharedFolders({ environment, id, state }: Run): string[] {
  return usesRunDir(state.workflow) ? [runDirOf(environment, id)] : [];
}

function digestOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

const stateOf = ({ content, executable = false, withheld }: RunDirFile) => `${withheld ?? content?.file} ${executable}`;

function syncedIn(run: Run): Map<string, string> {
  return new Map(JSON.parse(run.journal.folder.read(SYNCED) || "[]"));
}

function noteSynced({ journal }: Run, synced: Map<string, string>): void {
  journal.writing(() => journal.folder.write(SYNCED, JSON.stringify([...synced])));
}

/** The latest word of these snapshots on each path. */
export function runDirFiles(snapshots: Snapshot[]): RunDirFile[] {
  return [...new Map(snapshots.flatMap(({ runDir = [] }) => runDir.map((file) => [file.path, file]))).values()];
}

/** Brings in what changed elsewhere. What steps wrote here before a crash stays. No step may be acting. */
export function restoreRunDir(run: Run, sees: (snapshot: Snapshot) => boolean = () => true): void {
  if (!usesRunDir(run.state.workflow)) return;
  const folder = runDirOf(run.environment, run.id);
  const synced = existsSync(folder) ? syncedIn(run) : new Map<string, string>();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const news = runDirFiles(run.state.snapshots.filter(sees)).filter((file) => synced.get(file.path) !== stateOf(file));
  if (news.length > 0) keepPlainFiles(folder);
  // A file may give way to a folder of its name, so removals come first.
  for (const file of news.toSorted((a, b) => Number(Boolean(a.content)) - Number(Boolean(b.content)))) {
    const { path, content, executable, withheld } = file;
    if (withheld)
      throw new UserError(`{{run_dir}} of run ${run.id} did not travel: ${withheld}`, "Go on where it ran.");
    if (path.split("/").some((name) => name === "" || name === "." || name === ".."))
      throw run.journal.damaged(`${JSON.stringify(path)} is no path in {{run_dir}}`);
    const target = join(folder, path);
    if (statOf(folder, path)) rmSync(target, { recursive: true });
    if (content) {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, run.journal.readFile(content), { mode: executable ? 0o755 : 0o644 });
    }
    synced.set(path, stateOf(file));
  }
  noteSynced(run, synced);
}

/** What has changed in the folder. Call `commit` once the journal has that. */
export function runDirChanges(run: Run): { files: RunDirFile[]; commit(): void } {
  if (!usesRunDir(run.state.workflow)) return { files: [], commit() {} };
  const synced = syncedIn(run);
  const folder = unlessGone(() => realpathSync(runDirOf(run.environment, run.id)));
  const paths = folder === undefined ? [] : filesIn(folder);
  const present = new Set(paths);
  const found: RunDirFile[] = [...synced.keys()].filter((path) => !present.has(path)).map((path) => ({ path }));
  let room = MOST_BYTES;
  run.secrets.refresh();
  for (const [index, path] of paths.slice(0, MOST_FILES + 1).entries()) {
    const read = index < MOST_FILES ? readPlainFile(join(folder ?? "", path), room) : "too large";
    if (read === undefined) continue;
    if (read === "too large") {
      found.push({ path, withheld: `it holds more than ${MOST_BYTES / MIB} MiB or ${MOST_FILES} files` });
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
  const files = found.filter((file) => synced.get(file.path) !== stateOf(file));
  return {
    files,
    commit: () => noteSynced(run, new Map([...synced, ...files.map((file) => [file.path, stateOf(file)] as const)])),
  };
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
