// What is kept of pruned runs: one history of files that are only ever added. docs/formats.md describes it.
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../base/errors.js";
import { type Git, GitError } from "./git.js";
import { readBlobs } from "./history-files.js";
import { blobsUnder, PRUNED, PRUNED_HERE, writeCommit } from "./journal.js";
import { fetchPruned, PLAINLY } from "./journal-remote.js";
import { push } from "./push.js";
import { moveRef, tipOf } from "./refs.js";

const FORMAT = 1;
const TRIES = 4;
const PAUSE_MS = 500;

async function textsAt(git: Git, ref: string, paths: string[]): Promise<{ tip?: string; texts: string[] }> {
  const tip = await tipOf(git, ref);
  if (!tip) return { texts: [] };
  const [format, ...texts] = await readBlobs(git, [...(await blobsUnder(git, tip, ["format", ...paths])).values()]);
  if (Number(format) > FORMAT)
    throw new UserError(`${ref} was written by a newer Baton (format ${Number(format)})`, "Upgrade Baton to read it.");
  if (Number(format) !== FORMAT) throw new UserError(`${ref} is not a record of pruned runs`);
  return { tip, texts: texts.map(String) };
}

/** The files under `folder`: this clone's, and origin's as last fetched. */
export async function readPruned(git: Git, folder: string): Promise<string[]> {
  const both = await Promise.all([PRUNED, PRUNED_HERE].map((ref) => textsAt(git, ref, [folder])));
  return both.flatMap(({ texts }) => texts);
}

async function commitOnTip(git: Git, ref: string, texts: Record<string, string>) {
  const { tip: parent } = await textsAt(git, ref, []);
  return { parent, commit: await writeCommit(git, { parent, format: FORMAT, message: "Prune", texts, blobs: [] }) };
}

/** `texts` are by path. They never leave this clone, which may have pruned runs that were never shared. */
export async function addPrunedHere(git: Git, texts: Record<string, string>): Promise<void> {
  for (;;) {
    const { parent, commit } = await commitOnTip(git, PRUNED_HERE, texts);
    if (await moveRef(git, PRUNED_HERE, commit, parent)) return;
  }
}

export async function addPrunedOnOrigin(git: Git, texts: Record<string, string>): Promise<void> {
  for (let tries = 1; ; tries++) {
    await fetchPruned(git);
    const { parent, commit } = await commitOnTip(git, PRUNED, texts);
    try {
      await push(git, [...PLAINLY, "origin", `${commit}:${PRUNED}`]);
      await moveRef(git, PRUNED, commit, parent);
      return;
    } catch (error) {
      if (!(error instanceof GitError) || tries === TRIES) throw error;
      await sleep(Math.random() * PAUSE_MS * tries);
    }
  }
}
