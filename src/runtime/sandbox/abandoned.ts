// A sandbox dies with Baton. A note lets the next process do what closing it would have done.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../base/errors.js";
import { workspaceGit } from "../../clients/git/guarded.js";
import { importWork, keepCommits } from "../../clients/git/private-work.js";
import { openRepository } from "../../clients/git/repository.js";
import { statOf } from "../../clients/git/trees.js";
import { readLocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";
import { BEAT_MS, lastBeat } from "../workspace/heartbeat.js";
import { findLauncher } from "./bubblewrap.js";
import { discardFolder } from "./leftovers.js";
import { NOTES, type Note } from "./open-notes.js";
import { exportWork } from "./private-git.js";
import { disarm, plantedIn } from "./workspace-guard.js";

/** How long after its last heartbeat a busy executor may still have been alive. */
const SLACK_MS = 10 * BEAT_MS;

/** The caller holds the run, so no step of it acts in this clone. */
export async function closeAbandoned(run: Run, onNotice: (text: string) => void = () => {}): Promise<void> {
  const { folder } = run.journal;
  for (const name of folder.list(NOTES)) {
    const text = folder.read(`${NOTES}/${name}`);
    // A power cut may leave it empty.
    const note: Note | undefined = text ? JSON.parse(text) : undefined;
    if (note && statOf(note.workspace, ".git")) {
      // The folder for temporary files may have been emptied since, and anyone can write there.
      const stats = lstatSync(note.folder, { throwIfNoEntry: false });
      if (stats?.isDirectory() && stats.uid === process.getuid?.()) {
        const failed = (error: unknown) => [`The interrupted step's commits could not be kept: ${messageOf(error)}`];
        for (const notice of await takeCommits(run, note).catch(failed)) onNotice(notice);
        discardFolder(note.folder);
      }
      const left = await disarmPlanted(run, note);
      if (left.length > 0)
        onNotice(`The interrupted step left ${left.join(", ")}, which git or Baton would obey outside the sandbox.`);
    }
    folder.remove(`${NOTES}/${name}`);
  }
}

async function takeCommits({ environment, journal, state, id }: Run, note: Note): Promise<string[]> {
  const repo = await openRepository(note.workspace);
  const before = { ...note.before, refs: new Map(note.before.refs), settings: [] };
  const launcher = findLauncher(environment.env, environment.repo.root);
  const exported = await exportWork(repo, join(note.folder, "git"), before, launcher, note.tools);
  // A person may have worked in their checkout since, and a copy of the worktree is about to be removed.
  const worktree = readLocalWorkspace(journal.folder)?.worktree;
  if (worktree && lstatSync(note.workspace).ino === statOf(worktree, ".")?.ino) {
    const limits = { base: state.start.base.commit, branches: new Map(note.branches) };
    const notes = await importWork(repo, before, exported, limits).catch(() => undefined);
    for (const entry of limits.branches) journal.folder.append("branches", entry.join(" "));
    if (notes) return notes;
  }
  const branch = await keepCommits(repo, before, exported, `baton/${id}`);
  return branch ? [`The interrupted step's commits are on the branch ${branch}.`] : [];
}

async function disarmPlanted({ environment, journal }: Run, { workspace, obeyed, isShared }: Note): Promise<string[]> {
  const git = await workspaceGit(environment.repo, workspace);
  const planted = await plantedIn({ git, root: workspace }, obeyed, isShared);
  // What has been made in a checkout since the crash is the person's.
  const until = isShared ? lastBeat(journal.folder) + SLACK_MS : Infinity;
  const madeAt = (path: string) => statOf(workspace, path)?.birthtimeMs || (statOf(workspace, path)?.ctimeMs ?? 0);
  return disarm(
    workspace,
    planted.filter((path) => madeAt(path) <= until),
  );
}
