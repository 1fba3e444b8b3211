// A package: a workflow with its tests, sub-workflows, personas and skills, laid out as the built-ins are.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { UserError } from "../../base/errors.js";
import { MAX_FILE_BYTES } from "../../workflow/language/limits.js";
import { cleanText } from "../../workflow/language/source.js";

const MAX_PACKAGE_BYTES = 10 * 1024 * 1024;
const MAX_PACKAGE_FILES = 1000;

/** Text by path in the package. The workflow itself is `<name>.yaml`. */
export type Files = ReadonlyMap<string, string>;

export interface Package {
  name: string;
  version: string | undefined;
  files: Files;
}

/** Where a package is kept, in a registry or an archive, and what it must hash to. */
export interface Stored {
  sha256: string;
  path: string;
  /** Absent where the package is all that its folder holds. */
  files?: string[];
}

export function sha256(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function sortedPaths(files: Files): string[] {
  return [...files.keys()].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

/** The hash of what `sha256sum` prints for the files in byte order, so anyone can check it without Baton. */
export function hashOf(files: Files): string {
  const lines = sortedPaths(files).map((path) => `${sha256(files.get(path) ?? "")}  ${path}\n`);
  return sha256(lines.join(""));
}

export function storedAt(path: string, files: Files): Required<Stored> {
  return { sha256: hashOf(files), path, files: sortedPaths(files) };
}

/** Where a package's file goes in a project. */
export function installedPath(path: string): string {
  if (path.startsWith("agents/claude/")) return path.replace("agents/claude/", ".claude/agents/");
  if (path.startsWith("agents/")) return `.github/${path}`;
  return path.startsWith("skills/") ? `.agents/${path}` : `workflows/${path}`;
}

/** No part may be empty, start with a dot, or hold a character that some file system gives a meaning. */
export function isPlainPath(path: string): boolean {
  return path.length <= 255 && path.split("/").every((part) => /^(?![. ])[^\p{C}\\:*?"<>|]+(?<![. ])$/u.test(part));
}

const ALLOWED =
  /^(agents\/(claude\/)?[^/]+\.md|skills\/[^/]+\/.+|prompts\/.+\.(md|txt)|(?!(agents|skills|community)\/).+\.ya?ml)$/is;

export function isPackagePath(path: string): boolean {
  return isPlainPath(path) && ALLOWED.test(path);
}

export function refusal(label: string, why: string): UserError {
  return new UserError(`${label} is refused: ${why}`, "Nothing was written.");
}

/** Judges a package by its names and sizes, before any of it is read. */
export function checkListing(label: string, listing: { path: string; size: number }[]): void {
  if (listing.length > MAX_PACKAGE_FILES) throw refusal(label, `it holds more than ${MAX_PACKAGE_FILES} files`);
  if (listing.reduce((sum, { size }) => sum + size, 0) > MAX_PACKAGE_BYTES) {
    throw refusal(label, "it is larger than 10 MiB unpacked");
  }
  // macOS and Windows take names that differ only in case for one.
  const folded = listing.map(({ path }) => path.normalize().toLowerCase());
  listing.forEach(({ path, size }, index) => {
    if (!isPlainPath(path)) throw refusal(label, `the path "${path}" leaves its folder, or is not a plain name`);
    if (!ALLOWED.test(path))
      throw refusal(label, `${path} is not a workflow, a test, a prompt under prompts/, a persona or part of a skill`);
    if (size > MAX_FILE_BYTES) throw refusal(label, `${path} is larger than 2 MiB`);
    const own = folded[index];
    if (folded.some((other, at) => at !== index && (other === own || other.startsWith(`${own}/`)))) {
      throw refusal(label, `${path} collides with another of its files`);
    }
  });
}

export function decodeText(label: string, path: string, bytes: Buffer): string {
  if (!isUtf8(bytes) || bytes.includes(0)) throw refusal(label, `${path} is not UTF-8 text`);
  return cleanText(bytes.toString());
}

/** A file in a registry or an archive. */
export interface Item {
  path: string;
  /** False for a link, or anything else that is not a plain file. */
  regular: boolean;
  size: number;
  read(): Buffer;
}

/** Lists the files at and under some paths, following no link. */
export type Shelf = (paths: string[]) => Item[];

/** Reads items that lie under `folder`, as a package or as its part under `prefix`. */
export function readItems(label: string, folder: string, items: Item[], prefix = ""): Files {
  const link = items.find(({ regular }) => !regular);
  if (link) throw refusal(label, `${link.path} is a link, not a plain file`);
  const inside = items.map((item) => ({ ...item, path: item.path.slice(folder.length + 1) }));
  checkListing(
    label,
    inside.map(({ path, size }) => ({ path: prefix + path, size })),
  );
  return new Map(inside.map(({ path, read }) => [path, decodeText(label, path, read())]));
}

/** Reads a stored package, whole and with the right hash, or refuses it. */
export function readStored(label: string, shelf: Shelf, stored: Stored): Files {
  const paths = stored.files?.map((file) => `${stored.path}/${file}`) ?? [stored.path];
  const odd = paths.find((path) => !isPlainPath(path));
  if (odd !== undefined) throw refusal(label, `the path "${odd}" leaves its folder, or is not a plain name`);
  if (paths.length > MAX_PACKAGE_FILES) throw refusal(label, `it holds more than ${MAX_PACKAGE_FILES} files`);
  const files = readItems(label, stored.path, shelf(paths));
  const missing = stored.files?.find((file) => !files.has(file)) ?? (files.size === 0 ? "" : undefined);
  if (missing !== undefined) throw refusal(label, `${posix.join(stored.path, missing)} is missing`);
  const actual = hashOf(files);
  if (actual !== stored.sha256) throw refusal(label, `its SHA-256 hash is ${actual}, but should be ${stored.sha256}`);
  return files;
}
