// The contents of Git LFS files, which a commit holds only pointers to.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listTree, readBlob, readBlobs } from "./history-files.js";
import type { Repository } from "./repository.js";

const LARGEST_POINTER = 1024;
const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\nsize (\d+)\n/;

export interface LfsObject {
  oid: string;
  size: number;
  /** Where this clone keeps it. */
  file: string;
}

function fileOf({ commonDir }: Repository, oid: string): string {
  return join(commonDir, "lfs", "objects", oid.slice(0, 2), oid.slice(2, 4), oid);
}

/** The contents that these git objects point to, as far as this clone has them. */
export async function lfsObjects(repo: Repository, objects: { id: string; size: number }[]): Promise<LfsObject[]> {
  if (!existsSync(join(repo.commonDir, "lfs"))) return [];
  const small = objects.filter(({ size }) => size <= LARGEST_POINTER).map(({ id }) => id);
  return (await readBlobs(repo.git, small)).flatMap((bytes) => {
    const [, oid, size] = POINTER.exec(bytes.toString("latin1")) ?? [];
    return oid && existsSync(fileOf(repo, oid)) ? [{ oid, size: Number(size), file: fileOf(repo, oid) }] : [];
  });
}

/** Puts the files in a commit's `folder` where LFS looks for contents. */
export function storeLfsObjects(repo: Repository, commit: string, folder: string): void {
  for (const { blob } of listTree(repo.git, commit, [folder])) {
    const bytes = readBlob(repo.git, blob);
    store(repo, oidOf(bytes), bytes);
  }
}

/** The same for files that a confined step left. Only one that is named by its hash is taken. */
export function importLfsObjects(repo: Repository, files: string[]): void {
  for (const file of files) {
    const oid = basename(file);
    if (existsSync(fileOf(repo, oid))) continue;
    const bytes = readFileSync(file);
    if (oidOf(bytes) === oid) store(repo, oid, bytes);
  }
}

function oidOf(bytes: Buffer): string {
  return createHash("sha256").update(bytes).digest("hex");
}

function store(repo: Repository, oid: string, bytes: Buffer): void {
  const file = fileOf(repo, oid);
  mkdirSync(dirname(file), { recursive: true });
  if (!existsSync(file)) writeFileSync(file, bytes);
}
