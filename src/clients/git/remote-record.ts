// A small text at a ref of `origin`, changed only by compare-and-swap.

import { setTimeout as sleep } from "node:timers/promises";
import { commitTree } from "./commit.js";
import { type Git, GitError } from "./git.js";
import { porcelain } from "./porcelain.js";
import { fetchCommits, remoteTip } from "./remote-branch.js";
import { treeOfEntries } from "./trees.js";

const FILE = "record.json";
/** Tries that may fail while the ref stands still. */
const FAILURES = 4;
const PAUSE_MS = 500;

/**
 * Replaces the text with what `change` makes of it; `undefined` is no ref. After a push with an unknown outcome
 * `change` is called on its own result, and must then leave it as it is.
 */
export async function changeRecord(
  git: Git,
  ref: string,
  change: (text: string | undefined) => Promise<string | undefined>,
): Promise<void> {
  let tip: string | undefined;
  for (let failures = 0; ; ) {
    try {
      const now = await remoteTip(git, "origin", ref);
      // A lost race is no failure: it means that another writer succeeded.
      if (now !== tip) failures = 0;
      tip = now;
      const before = tip && (await textAt(git, tip));
      const after = await change(before);
      if (after === before) return;
      const commit = after === undefined ? "" : await commitText(git, after);
      const lease = `--force-with-lease=${ref}:${tip ?? ""}`;
      await porcelain(git, ["push", "-q", "--no-verify", lease, "origin", `${commit}:${ref}`]);
      return;
    } catch (error) {
      if (!(error instanceof GitError) || ++failures >= FAILURES) throw error;
      await sleep(Math.random() * PAUSE_MS * failures);
    }
  }
}

export async function readRecord(git: Git, ref: string): Promise<string | undefined> {
  const tip = await remoteTip(git, "origin", ref);
  return tip && textAt(git, tip);
}

async function textAt(git: Git, tip: string): Promise<string> {
  await fetchCommits(git, "origin", [tip]);
  return git.text(["cat-file", "blob", `${tip}:${FILE}`]);
}

export async function listRecords(git: Git, prefix: string): Promise<string[]> {
  const listing = await porcelain(git, ["ls-remote", "origin", `${prefix}*`]);
  return listing.split("\n").flatMap((line) => line.split("\t")[1] ?? []);
}

async function commitText(git: Git, text: string): Promise<string> {
  const blob = await git.text(["hash-object", "-w", "--stdin"], { input: text });
  return commitTree(git, await treeOfEntries(git, "blob", [[FILE, blob]]), [], "Update");
}
