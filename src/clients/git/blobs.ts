import type { Git } from "./git.js";

/** The id of each file in a tree, by its path. */
export async function blobsIn(git: Git, tree: string): Promise<Map<string, string>> {
  const listing = await git.text(["ls-tree", "-r", "-z", "--full-tree", tree]);
  return new Map([...listing.matchAll(/\d+ \w+ (\w+)\t([^\0]+)\0/g)].map(([, id = "", path = ""]) => [path, id]));
}
