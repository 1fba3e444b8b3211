import type { Git } from "./git.js";

/** The ignored files with such names, at any depth but inside an ignored folder. */
export function ignoredNamed(git: Git, globs: string[]): string[] {
  const listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--"];
  const output = git.bytesSync([...listing, ...globs.map((glob) => `:(glob)**/${glob}`)]);
  return output.toString().split("\0").filter(Boolean);
}
