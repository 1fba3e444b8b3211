// Opens a registry for reading, wherever it is.
import { UserError } from "../errors.js";
import { GitError } from "../git/git.js";
import { cachedSnapshot, openCache, refreshCache } from "../git/remote-cache.js";
import { gitCredentials, serverOf } from "../github/client.js";
import { findToken } from "../github/local.js";
import { didYouMean } from "../language/suggest.js";
import { packageRoot } from "../project/package-root.js";
import { duration, oneLine } from "../report/text.js";
import type { Address } from "./address.js";
import { type Entry, type Index, type Release, requireIndex } from "./index-file.js";
import { type Package, readStored, type Shelf } from "./package.js";
import { commitShelf, folderShelf } from "./shelves.js";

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
      ? await fetchShelf(address, label, offline)
      : { shelf: folderShelf(address.kind === "folder" ? address.url : packageRoot()), stale: undefined };
  return { address, label, shelf, stale, index: requireIndex(shelf, label) };
}

async function fetchShelf(address: Address & { kind: "remote" }, label: string, offline: boolean) {
  const failure = offline ? "--offline was given" : await refresh(address);
  const git = await openCache(address.url);
  const snapshot = await cachedSnapshot(git);
  if (!snapshot) {
    throw new UserError(
      `cannot fetch ${label}, and there is no cached copy: ${failure}`,
      "Check the address and the network. A private registry needs GH_TOKEN, or git's own credentials.",
    );
  }
  const age = duration(Math.max(1, (Date.now() - snapshot.fetched.getTime()) / 1000));
  const stale = failure && `${label} may be stale: this is the cached copy from ${age} ago (${failure})`;
  return { shelf: commitShelf(git, snapshot.commit), stale };
}

/** Gives the reason, if it fails. An expired token must not keep anyone from a public registry, so git then tries without it. */
async function refresh({ url, repo }: Address & { kind: "remote" }): Promise<string | undefined> {
  const token = repo && (await findToken());
  let failure: string | undefined;
  for (const env of token ? [gitCredentials({ token, server: serverOf(process.env) }), {}] : [{}]) {
    try {
      await refreshCache(await openCache(url, env), url);
      return undefined;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      failure ??= oneLine(error.message);
    }
  }
  return failure;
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
export function readRelease({ shelf, label }: Registry, name: string, release: Release): Package {
  return {
    name,
    version: release.version,
    files: readStored(`${name}@${release.version} in ${label}`, shelf, release),
  };
}
