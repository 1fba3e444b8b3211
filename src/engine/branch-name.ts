import type { RunState } from "./state.js";

/** Even in four-byte characters, this fits a file name. */
const LONGEST_PART = 60;

/** Any text as a branch name that git accepts and that needs no quoting. Letters of every script are kept. */
export function branchName(text: string): string {
  const trim = (part: string) => part.replace(/^[-.]+|[-.]+$/g, "");
  const name = text
    .slice(0, 500)
    .replace(/[^\p{L}\p{M}\p{N}_./-]+/gu, "-")
    .replace(/([-.])\1+/g, "$1")
    .split("/")
    .map((part) => trim([...trim(part)].slice(0, LONGEST_PART).join("")).replace(/\.lock$/, "-lock"))
    .filter((part) => part !== "")
    .join("/");
  return name === "HEAD" ? "head" : name;
}

/** A fork's name for a branch, so that it never moves the one of the run that it came from. */
export function ownBranch({ start, fork }: RunState, branch: string): string {
  const { run, base } = start;
  if (!fork || branch === base.branch || branch.includes(run)) return branch;
  if (branch.includes(fork.from)) return branch.replace(fork.from, run);
  return `${branch.replace(/-fork-\w{4}$/, "")}-fork-${run.slice(-4)}`;
}
