// Opens a registry for reading, wherever it is.
import { UserError } from "../../base/errors.js";
import { WORKFLOWS_FOLDER } from "../../workflow/language/paths.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import { packageRoot } from "../../workflow/project/package-root.js";
import type { Address } from "./address.js";
import { type Entry, type Index, type Release, requireIndex } from "./index-file.js";
import { type Package, readStored, type Shelf } from "./package.js";
import { COMMUNITY } from "./published.js";
import { folderShelf } from "./shelves.js";

export interface Registry {
  address: Address;
  /** What sentences call it. */
  label: string;
  index: Index;
  shelf: Shelf;
  /** Set when this is a cached copy that could not be refreshed: a sentence that says so. */
  stale?: string;
}

export async function openRegistry(address: Address, { offline = false } = {}): Promise<Registry> {
  const label = address.kind === "bundled" ? "the bundled registry" : `the registry ${address.name}`;
  const { shelf, stale } =
    address.kind === "remote"
      ? await (await import("./remote.js")).fetchShelf(address, label, offline)
      : { shelf: folderShelf(address.kind === "folder" ? address.url : packageRoot()), stale: undefined };
  return { address, label, shelf, stale, index: requireIndex(shelf, label) };
}

export function findEntry({ index }: Pick<Registry, "index">, name: string): Entry | undefined {
  return index.workflows.find((entry) => entry.name === name);
}

export function requireEntry(registry: Registry, name: string): Entry {
  const entry = findEntry(registry, name);
  if (entry) return entry;
  const names = registry.index.workflows.map((other) => other.name);
  const hint = didYouMean(name, names, "`baton community search WORDS` finds one.");
  throw new UserError(`${registry.label} has no workflow "${name}"`, hint);
}

export function requireRelease(entry: Entry, version = entry.version): Release {
  const named = (wanted: string) => entry.versions.find((release) => release.version === wanted);
  const release = named(version) ?? named(version.replace(/^v/, "")) ?? (version === "latest" && named(entry.version));
  if (release) return release;
  const known = entry.versions.slice(0, 20).map((other) => other.version);
  throw new UserError(`${entry.name} has no version ${version}`, `Its versions are ${known.join(", ")}.`);
}

/** Reads a version, and checks its hash. */
export function readRelease(
  { shelf, label }: Pick<Registry, "shelf" | "label">,
  name: string,
  release: Release,
): Package {
  const { version, files } = release;
  const path = files ? WORKFLOWS_FOLDER : `${COMMUNITY}/${name}/${version}`;
  return { name, version, files: readStored(`${name}@${version} in ${label}`, shelf, { ...release, path }) };
}
