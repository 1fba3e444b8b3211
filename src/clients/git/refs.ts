// Reads and moves this clone's refs.
import { crashPoint } from "../../base/crash-points.js";
import { DURABLY, type Git, NO_HOOKS } from "./git.js";

export function tipOf(git: Git, ref: string): Promise<string | undefined> {
  return git.maybe(["rev-parse", "-q", "--verify", ref]);
}

export async function isAncestor(git: Git, older: string, newer: string): Promise<boolean> {
  return older === newer || (await git.maybe(["merge-base", "--is-ancestor", older, newer])) !== undefined;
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
