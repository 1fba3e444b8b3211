// A fork's notes and the refs of its files are made before its run's ref. One that is killed in between leaves them,
// and they hold only what its original does.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { holderOf } from "../base/lock.js";
import { unlessGone } from "../base/unless-gone.js";
import { STEP_FILES, WORK } from "../clients/git/journal.js";
import { setRefs, tipOf } from "../clients/git/refs.js";
import type { Repository } from "../clients/git/repository.js";
import { RunFolder } from "./journal/folder.js";
import { Journal } from "./journal/journal.js";

/** A note with the fork's name, in its folder until it has its ref. Its maker holds its lock meanwhile. */
export const FORKING = "forking";

export async function removeUnmade({ repo, name, folder }: Journal): Promise<void> {
  await setRefs(
    repo.git,
    [WORK, STEP_FILES].map((prefix) => [prefix + name, undefined]),
  );
  folder.remove();
}

export async function removeUnmadeForks(repo: Repository): Promise<void> {
  for (const id of unlessGone(() => readdirSync(join(repo.commonDir, "baton", "runs"))) ?? []) {
    const folder = new RunFolder(repo, id);
    const name = folder.read(FORKING);
    if (name === "" || holderOf(folder.lock)) continue;
    const journal = new Journal(repo, name);
    if (!(await tipOf(repo.git, journal.ref))) await removeUnmade(journal);
  }
}
