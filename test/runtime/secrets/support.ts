import { execFileSync } from "node:child_process";
import { scratchDir } from "../../support/scratch.js";

/** All that a reader of a repository can get: its objects, and those in its runs' bundles. */
export function published(origin) {
  const mirror = scratchDir();
  const git = (args, input) =>
    execFileSync("git", args, {
      cwd: mirror,
      input,
      env: { PATH: process.env.PATH },
      maxBuffer: Infinity,
      stdio: "pipe",
    });
  git(["clone", "-q", "--mirror", "--no-local", origin, "."]);
  const all = git(["cat-file", "--batch-all-objects", "--batch"]);
  const heads = [...all.toString("latin1").matchAll(/[\da-f]{40} blob (\d+)\n(?=# v\d git bundle)/g)];
  let bundles = heads.map(({ 0: head, 1: size, index }) =>
    all.subarray(index + head.length, index + head.length + Number(size)),
  );
  // A bundle may build on another, in any order.
  for (let round = 0; round < heads.length; round++) {
    bundles = bundles.filter((bundle) => {
      try {
        git(["index-pack", "--stdin", "--fix-thin"], bundle.subarray(bundle.indexOf("\n\n") + 2));
        return false;
      } catch {
        return true;
      }
    });
  }
  if (bundles.length > 0) throw new Error("a bundle on origin cannot be read");
  return git(["cat-file", "--batch-all-objects", "--batch"]).toString();
}
