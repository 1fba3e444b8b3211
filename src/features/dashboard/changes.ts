// What a run or one of its steps has changed: every file, and each one's patch when it is asked for.
import { explanationOf, UserError } from "../../base/errors.js";
import { revealed } from "../../base/text/plain.js";
import { type FileChange, listChanges } from "../../clients/git/diffs.js";
import { GitError } from "../../clients/git/git.js";
import { objectsGit } from "../../clients/git/guarded.js";
import { type Instance, outward } from "../../engine/state.js";
import type { Run } from "../../runtime/journal/run.js";
import { localExecutors } from "../../runtime/journal/run-lock.js";
import { currentWork, isReadFromFolder, type Range, rangeOfSteps } from "../../runtime/workspace/changes.js";
import { maskedPatches } from "../../runtime/workspace/diff.js";
import { named } from "../../runtime/workspace/files.js";
import { latestSnapshots } from "../../runtime/workspace/snapshots.js";
import type { ChangesView, FileView, Patch } from "./model.js";

const LONGEST_RECORDED = 200_000;

/** With `key`, of that step and all inside it. */
export async function changesView(run: Run, key?: string): Promise<ChangesView> {
  if (key !== undefined) {
    const range = await rangeOfSteps(run, stepsAt(run, key));
    return range ? rangeView(run, range) : { files: [], notes: [] };
  }
  const snapshots = latestSnapshots(run);
  const notes = notesOn(run);
  if (snapshots.length === 0 && !isReadFromFolder(run)) return { files: [], notes };
  try {
    const { tree } = await currentWork(run);
    return { ...(await rangeView(run, { from: run.state.start.base.commit, to: tree })), notes };
  } catch (error) {
    if (!(error instanceof UserError || error instanceof GitError) || snapshots.length === 0) throw error;
    // Each starts with the whole list of its files.
    const recorded = snapshots.map(({ diff = "" }) => run.journal.read(diff)).join("\n\n");
    const why = `Its files are not in this clone, so this is the diff that it recorded (${explanationOf(error)})`;
    return { files: [], notes: [...notes, why], recorded: recordedExcerpt(vettable(recorded)) };
  }
}

export async function rangeView(run: Run, range: Range): Promise<ChangesView> {
  const files = await listChanges(objectsGit(run.environment.repo), range.from, range.to);
  return { range, files: files.map(fileView), notes: [] };
}

/** `paths` are one file's: its own, and for a rename the one before. */
export async function patchOf(run: Run, { from, to }: Range, paths: string[], most: number): Promise<Patch> {
  const parts: Patch[] = [];
  for await (const { patch, cut } of maskedPatches(run, from, to, most, paths)) {
    parts.push({ text: vettable(patch), cut });
    // A file that became a folder would bring all that is in it.
    if (parts.length === paths.length) break;
  }
  return { text: parts.map(({ text }) => text).join(""), cut: parts.some(({ cut }) => cut) };
}

/** For a written file: the patches that fit in `room`, in the order of the files. */
export async function withPatches(run: Run, changes: ChangesView, most: number, room: number): Promise<ChangesView> {
  if (!changes.range) return changes;
  const files = [...changes.files];
  let [index, left] = [0, room];
  for await (const { patch, cut } of maskedPatches(run, changes.range.from, changes.range.to, most)) {
    const file = files[index];
    if (file && patch.length <= left) {
      files[index] = { ...file, patch: { text: vettable(patch), cut } };
      left -= patch.length;
    }
    index++;
  }
  return { ...changes, files };
}

function stepsAt({ state }: Run, key: string): Instance[] {
  if (!state.instances.has(key)) throw new UserError(`the run has no step "${key}"`);
  return [...state.instances.values()].filter(
    (instance) => instance.key === key || [...outward(instance.body)].some(({ owner }) => owner?.instance.key === key),
  );
}

function notesOn(run: Run): string[] {
  const { acting } = run.state;
  const snapshots = latestSnapshots(run);
  const stayed = [...new Set(snapshots.flatMap(({ leftBehind }) => leftBehind))];
  const busy = named([...acting.keys()]);
  return [
    acting.size > 0 &&
      (isReadFromFolder(run) && localExecutors(run).length > 0
        ? `Some steps have not ended (${busy}), so the files may change yet.`
        : `Some steps have not ended (${busy}), and this is the last snapshot. Later changes are missing.`),
    ...snapshots.map(({ withheld }) => withheld && `This workspace cannot travel: ${withheld}.`),
    stayed.length > 0 && `Also touched, and no part of its work: ${stayed.join(", ")}`,
  ].flatMap((note) => (note ? revealed(note) : []));
}

function fileView({ path, from, ...change }: FileChange): FileView {
  const shown = (name: string) => revealed(name).replaceAll("\n", "\\n");
  return { ...change, paths: from === undefined ? [path] : [path, from], name: shown(path), was: from && shown(from) };
}

/** A diff is there to be vetted, so characters that would hide in it are spelled out. */
function vettable(diff: string): string {
  return revealed(diff.replaceAll("\r\n", "\n"));
}

/** The list at its start is never cut. */
function recordedExcerpt(diff: string): Patch {
  const most = Math.max(LONGEST_RECORDED, diff.lastIndexOf(" changed, +") + 100);
  return { text: diff.slice(0, most), cut: diff.length > most };
}
