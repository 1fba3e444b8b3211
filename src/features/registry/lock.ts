import { isLock } from "../../generated/registry-formats.js";
import type { ReadFile } from "../../workflow/language/paths.js";
import { isPackagePath, refusal } from "./package.js";
import { formatStored, parseStored } from "./stored.js";

export const LOCK_FILE = "baton.lock";

export interface Locked {
  version?: string;
  /** Absent for a package that came from an archive. */
  registry?: string;
  sha256: string;
  /** The hash of each file as it was published, by its path in the package. A file that differs has local edits. */
  files: Record<string, string>;
}

export type Lock = ReadonlyMap<string, Locked>;

export function readLock(read: ReadFile): Lock {
  const text = read(LOCK_FILE);
  if (text === undefined) return new Map();
  const remedy = `Mend it, or restore it with \`git restore ${LOCK_FILE}\`.`;
  const { packages } = parseStored<{ packages: Record<string, Locked> }>(LOCK_FILE, text, isLock, remedy);
  // An update removes files that are named here.
  const odd = Object.values(packages)
    .flatMap(({ files }) => Object.keys(files))
    .find((path) => !isPackagePath(path));
  if (odd !== undefined) throw refusal(LOCK_FILE, `"${odd}" is not a path that a package may hold`);
  return new Map(Object.entries(packages));
}

export function formatLock(lock: Lock): string {
  return formatStored({ packages: Object.fromEntries([...lock].sort(([a], [b]) => (a < b ? -1 : 1))) });
}
