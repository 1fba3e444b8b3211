import { execFileSync } from "node:child_process";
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
  for (const [, id] of everything().matchAll(/^([0-9a-f]{40}) blob \d+\n# v2 git bundle/gm)) {
    const bundle = git(["cat-file", "blob", id]);
    git(["index-pack", "--stdin", "--fix-thin"], bundle.subarray(bundle.indexOf("\n\n") + 2));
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
