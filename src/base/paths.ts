import { accessSync, constants, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { codeOf } from "./errors.js";

/** A folder counts as inside itself. */
export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Like realpath, for a file that may not exist yet. A link to nothing leads to where writing would create it. */
export function realPlace(path: string, linksLeft = 40): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || linksLeft === 0) throw error;
  }
  const parent = realPlace(dirname(path), linksLeft);
  const place = join(parent, basename(path));
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPlace(resolve(parent, readlinkSync(place)), linksLeft - 1) : place;
}

/** Every place on a PATH that has this program, in order. */
export function findOnPath(program: string, path = ""): string[] {
  return path
    .split(delimiter)
    .map((folder) => resolve(folder, program))
    .filter((file) => {
      try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
      } catch {
        return false;
      }
    });
}
