// Folders that a confined step has written, as Baton may touch them afterwards: no link is followed, no pipe opened.
import { chmodSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";

/** Removes all but folders and regular files, at `path` and below, and gives the files. */
export function keepPlainFiles(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return [path];
  if (stats?.isDirectory()) {
    if ((stats.mode & 0o700) !== 0o700) chmodSync(path, stats.mode | 0o700);
    return readdirSync(path).flatMap((name) => keepPlainFiles(join(path, name)));
  }
  rmSync(path, { force: true });
  return [];
}

/** Like keepPlainFiles, for `names` below a folder of Baton's own. Gives nothing if a link is on the way. */
export function plainFilesAt(folder: string, names: string): string[] {
  const parts = names.split("/");
  const isPlainWay = parts
    .slice(0, -1)
    .every((_, index) =>
      lstatSync(join(folder, ...parts.slice(0, index + 1)), { throwIfNoEntry: false })?.isDirectory(),
    );
  return isPlainWay ? keepPlainFiles(join(folder, names)) : [];
}

export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Some tools, such as Go, take the write permission off their folders.
    keepPlainFiles(folder);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** In the background: while the kernel takes a sandbox's mounts down, removing can cost more than the whole step. */
export function discardFolder(folder: string): void {
  rm(folder, { recursive: true, force: true })
    .catch(() => removeFolder(folder))
    .catch(() => {});
}
