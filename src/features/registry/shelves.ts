import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "../../clients/git/git.js";
import { listTree, readBlob } from "../../clients/git/history-files.js";
import type { Item, Shelf } from "./package.js";

export function commitShelf(git: Git, commit: string): Shelf {
  return (paths) =>
    listTree(git, commit, paths).map(({ blob, ...entry }) => ({ ...entry, read: () => readBlob(git, blob) }));
}

export function folderShelf(root: string): Shelf {
  const statOf = (path: string) => lstatSync(join(root, path), { throwIfNoEntry: false });
  const under = (path: string): Item[] => {
    const stat = statOf(path);
    if (!stat) return [];
    if (stat.isDirectory()) return readdirSync(join(root, path)).flatMap((name) => under(`${path}/${name}`));
    return [{ path, regular: stat.isFile(), size: stat.size, read: () => readFileSync(join(root, path)) }];
  };
  return (paths) =>
    paths.flatMap((path) => {
      const blocker = parentsOf(path).find((parent) => !statOf(parent)?.isDirectory());
      return blocker === undefined ? under(path) : under(blocker).filter(({ regular }) => !regular);
    });
}

/** `a/b/c` gives `a` and `a/b`. */
function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
