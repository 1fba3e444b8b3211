// The files of a run's folder that git does not carry, such as dependencies and builds, in a copy of that folder.
// Each copy has its own: through a link, a program would load the folder's code, and a build would write there.
import { mkdirSync, readdirSync, rmdirSync, rmSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { unlessGone } from "../../base/unless-gone.js";
import { covering, onDisk, splitFields } from "../../clients/git/paths.js";
import { obstacleTo, statOf } from "../../clients/git/trees.js";
import { PYTHON_CACHE, signatureOf } from "./files.js";
import { moveFile, type Place, placeAt } from "./moved-file.js";

/** Other steps are at work meanwhile, and their output must be read. */
const FILES_AT_A_TIME = 200;

/** Paths, of which a folder ends in a slash. */
export interface Uncarried {
  paths: string[];
  /** Only their working files count. */
  submodules: string[];
}

function stampOf(stat: Stats | undefined): string {
  if (!stat) return "absent";
  return stat.isDirectory() ? "folder" : `${stat.ino} ${stat.size} ${stat.ctimeMs}`;
}

/** A folder comes before what it holds. No link is followed. */
function listed(folder: string, { paths, submodules }: Uncarried): Map<string, Stats> {
  const found = new Map<string, Stats>();
  const isInSubmodule = covering(submodules);
  const add = (path: string) => {
    if (found.has(path) || PYTHON_CACHE.test(`${path}/`) || (path.endsWith("/.git") && isInSubmodule(path))) return;
    const stat = statOf(folder, path);
    if (!stat || !(stat.isFile() || stat.isDirectory() || stat.isSymbolicLink())) return;
    found.set(path, stat);
    const names = stat.isDirectory() ? unlessGone(() => readdirSync(onDisk(folder, path), "buffer")) : [];
    for (const name of names?.flatMap(splitFields) ?? []) add(`${path}/${name}`);
  };
  for (const path of [...paths, ...submodules]) if (!obstacleTo(folder, path)) add(path.replace(/\/$/, ""));
  return found;
}

function put(from: Place, to: Place, path: string, stat: Stats, latest?: number): void {
  // Another agent may have put a link where this one has a folder.
  if (obstacleTo(to.real, path)) return;
  const [target, there] = [onDisk(to.real, path), statOf(to.real, path)];
  if (stat.isDirectory()) return void (there || mkdirSync(target, { recursive: true }));
  if (there) rmSync(target, { recursive: true, force: true });
  else mkdirSync(onDisk(to.real, dirname(path)), { recursive: true });
  moveFile(from, to, path, stat, latest);
}

export class Mirror {
  private readonly original: Place;
  private readonly copy: Place;
  /** Each path as both folders had it when it was lent. */
  private lent = new Map<string, { original: string; copy: string }>();
  private uncarried: Uncarried = { paths: [], submodules: [] };
  private lentAt = 0;

  constructor(original: string, copy: string) {
    this.original = placeAt(original);
    this.copy = placeAt(copy);
  }

  /** Makes these paths in the copy as the original has them. Only what has changed since the last time is copied. */
  async fill(uncarried: Uncarried): Promise<void> {
    const { original, copy, lent: earlier } = this;
    this.lent = new Map();
    this.uncarried = uncarried;
    this.lentAt = Date.now();
    const [wanted, present] = [listed(original.real, uncarried), listed(copy.real, uncarried)];
    for (const [path, stat] of [...present].reverse()) {
      if (wanted.get(path)?.isDirectory() !== stat.isDirectory())
        rmSync(onDisk(copy.real, path), { recursive: true, force: true });
    }
    for (const [path, stat] of wanted) {
      const stamps = { original: stampOf(stat), copy: stampOf(present.get(path)) };
      if (stamps.original !== earlier.get(path)?.original || stamps.copy !== earlier.get(path)?.copy) {
        put(original, copy, path, stat);
        stamps.copy = stampOf(statOf(copy.real, path));
      }
      if (this.lent.set(path, stamps).size % FILES_AT_A_TIME === 0) await breathe();
    }
  }

  /** What the agent made, changed or removed, among the lent paths and `more`, but for those that git has merged. */
  changes(more: string[], merged: Set<string>): Map<string, Stats | undefined> {
    const now = listed(this.copy.real, { ...this.uncarried, paths: [...this.uncarried.paths, ...more] });
    const paths = [...[...this.lent.keys()].filter((path) => !now.has(path)).reverse(), ...now.keys()];
    const isChanged = (path: string) => stampOf(now.get(path)) !== (this.lent.get(path)?.copy ?? "absent");
    return new Map(paths.filter((path) => !merged.has(path) && isChanged(path)).map((path) => [path, now.get(path)]));
  }

  /** The files of submodules that another step has changed too. Of any other file, the later version stands. */
  conflicts(changes: Map<string, Stats | undefined>): string[] {
    const differs = (path: string) => signatureOf(this.original.real, path) !== signatureOf(this.copy.real, path);
    return [...changes.keys()]
      .filter(covering(this.uncarried.submodules))
      .filter((path) => !this.isAsLent(path) && differs(path));
  }

  /** The files are dated as of the lending, so that `make` and its like take every merged source for newer. */
  async giveBack(changes: Map<string, Stats | undefined>): Promise<void> {
    const { original, copy } = this;
    for (const [index, [path, stat]] of [...changes].entries()) {
      if (stat) put(copy, original, path, stat, this.lentAt - 1000);
      else if (this.isAsLent(path) && !obstacleTo(original.real, path)) {
        const remove = statOf(original.real, path)?.isDirectory() ? rmdirSync : rmSync;
        unlessGone(() => remove(onDisk(original.real, path)));
      }
      if (index % FILES_AT_A_TIME === 0) await breathe();
    }
  }

  private isAsLent(path: string): boolean {
    return stampOf(statOf(this.original.real, path)) === (this.lent.get(path)?.original ?? "absent");
  }
}
