import { execFileSync, spawnSync } from "node:child_process";
import { addOrigin, cloneOf, IDENTITY } from "../../support/scratch.js";
import { project, withNotes } from "../support.js";

export const gate = (id, after) => ({ id, type: "approve", depends_on: after });

/** A project with an identity and an origin. `clone()` gives another clone of it. */
export function shared(steps, more = {}, files = {}) {
  const repo = project(steps, more, files);
  Object.assign(repo.env, IDENTITY);
  const origin = addOrigin(repo);
  const clone = () => {
    const other = withNotes(cloneOf(`file://${origin}`), repo.env.OUT);
    Object.assign(other.env, IDENTITY);
    return other;
  };
  return { repo, origin, clone };
}

/** Every byte that a reader of origin can get: its objects, and those in the runs' bundles. */
export function published(origin) {
  const { dir, env } = cloneOf(origin, "--mirror", "--no-local");
  const git = (args, input) => execFileSync("git", args, { cwd: dir, env, input, maxBuffer: Infinity });
  const everything = () => git(["cat-file", "--batch-all-objects", "--batch"]).toString("latin1");
  const unpacks = (id) => {
    const bundle = git(["cat-file", "blob", id]);
    const input = bundle.subarray(bundle.indexOf("\n\n") + 2);
    return spawnSync("git", ["index-pack", "--stdin", "--fix-thin"], { cwd: dir, env, input }).status === 0;
  };
  // One bundle may build on another, and they are listed in no order.
  let left = [...everything().matchAll(/^([0-9a-f]{40}) blob \d+\n# v2 git bundle/gm)].map(([, id]) => id);
  while (left.length > 0) {
    const failed = left.filter((id) => !unpacks(id));
    if (failed.length === left.length) throw new Error(`cannot unpack the bundles ${failed}`);
    left = failed;
  }
  return everything();
}

/** All that a person has in a checkout. */
export const stateOf = (repo) => [
  repo.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD"),
  repo.git("status", "--porcelain"),
  repo.git("diff", "HEAD"),
];

export const pathsOf = ({ files }) => files.map(({ path }) => path);
