// Packs a snapshot for other clones, unless it is too large or holds a secret.
import { createBundle, newObjects } from "../../clients/git/bundles.js";
import type { Position } from "../../clients/git/checkout.js";
import { commitTree } from "../../clients/git/commit.js";
import { WORK, writeBlobs } from "../../clients/git/journal.js";
import { lfsObjects } from "../../clients/git/lfs.js";
import { treeOfEntries } from "../../clients/git/trees.js";
import type { Run } from "../journal/run.js";
import { secretIn } from "../secrets/files.js";

const MIB = 1024 * 1024;
/** GitHub warns of a larger file in a ref. */
export const BUNDLE_LIMIT = 50 * MIB;
/** For a bundle that a runner stores as an Actions artifact. It is held in memory. */
export const ARTIFACT_LIMIT = 500 * MIB;
/** For what is only good to have: the files of each step, and the work of a run that is over. */
export const SPARE_LIMIT = 5 * MIB;
/** Past this many times its limit, before compression, no bundle is even tried. */
const BEST_COMPRESSION = 4;
/** In a snapshot's `extras`. */
export const LFS_FOLDER = "lfs";

type Objects = Awaited<ReturnType<typeof newObjects>>;

export function tooLarge(bytes: number, limit = BUNDLE_LIMIT): string {
  return `its changes come to ${Math.ceil(bytes / MIB)} MiB, and the limit is ${limit / MIB} MiB`;
}

/** Why these objects may not travel, if they may not. */
async function objection(run: Run, objects: Objects, limit: number): Promise<string | undefined> {
  const size = objects.reduce((sum, object) => sum + object.size, 0);
  if (size > Math.min(BEST_COMPRESSION * limit, 2 * ARTIFACT_LIMIT)) return tooLarge(size, limit);
  return secretIn(run, run.environment.repo.git, objects);
}

/** A bundle of the commit at the run's work ref, or why there is none. */
export async function pack(run: Run, commit: string, known: string[], limit: number): Promise<Buffer | string> {
  const { git } = run.environment.repo;
  const reason = await objection(run, await newObjects(git, commit, known), limit);
  if (reason) return reason;
  const bundle = await createBundle(git, WORK + run.journal.name, known);
  return bundle.length > limit ? tooLarge(bundle.length, limit) : bundle;
}

/**
 * A commit of what travels with `commit` and is not in it: the contents of its LFS files, and the files as each of
 * `steps` left them. The latter stay if they could not travel, as when a step made a secret's file and the next removed it.
 */
export async function extrasOf(
  run: Run,
  commit: string,
  known: string[],
  steps: Position[],
): Promise<string | undefined> {
  const { repo } = run.environment;
  const { git } = repo;
  const commitOf = async (folders: [string, string][], parents: string[]) =>
    commitTree(git, await treeOfEntries(git, "tree", folders), parents, "Files of steps and of LFS");
  const folders = steps.map(({ tree }): [string, string] => [tree, tree]);
  const heads = steps.map(({ head }) => head);
  const ofSteps = steps.length > 0 ? await commitOf(folders, heads) : undefined;
  const mayTravel = ofSteps && !(await objection(run, await newObjects(git, ofSteps, [...known, commit]), SPARE_LIMIT));
  const kept = mayTravel ? [ofSteps] : [];
  const contents = await lfsObjects(repo, await newObjects(git, commit, known));
  if (contents.length === 0) return kept[0];
  const blobs = await writeBlobs(
    git,
    contents.map(({ file }) => file),
  );
  const entries = contents.map(({ oid }, index): [string, string] => [oid, blobs[index] ?? ""]);
  return commitOf([[LFS_FOLDER, await treeOfEntries(git, "blob", entries)]], kept);
}
