// Finds an installed file as it was published, which a three-way merge needs.

import { Git } from "../../clients/git/git.js";
import { fileHistory, resolveCommit } from "../../clients/git/history.js";
import { readBlobs } from "../../clients/git/history-files.js";
import { isRepository } from "../../clients/git/repository.js";
import { cleanText } from "../../workflow/language/source.js";
import type { Archive } from "./archive.js";
import type { Entry } from "./index-file.js";
import type { Locked } from "./lock.js";
import { installedPath, sha256 } from "./package.js";
import { type Registry, readRelease } from "./registry.js";

export interface Origin {
  /** For baton.lock. An archive has none. */
  registry?: string;
  /** A file of the version that is installed now, as it was published. */
  original(path: string, locked: Locked): Promise<string | undefined>;
}

export function registryOrigin(root: string, registry: Registry, entry: Entry): Origin {
  return {
    registry: registry.address.name,
    original: async (path, locked) => {
      const release = entry.versions.find((one) => one.sha256 === locked.sha256);
      return release ? readRelease(registry, entry.name, release).files.get(path) : fromHistory(root, path, locked);
    },
  };
}

export function archiveOrigin(root: string, { versions }: Archive): Origin {
  return {
    original: async (path, locked) =>
      originalAmong(
        versions.flatMap(({ files }) => files.get(path) ?? []),
        path,
        locked,
      ) ?? fromHistory(root, path, locked),
  };
}

/** A registry lists only a built-in's present version, but the file was most likely committed before it was edited. */
async function fromHistory(root: string, path: string, locked: Locked): Promise<string | undefined> {
  const git = new Git(root);
  if (!isRepository(root) || !(await resolveCommit(git, "HEAD"))) return undefined;
  const blobs = (await fileHistory(git, installedPath(path))).map(({ blob }) => blob);
  const texts = (await readBlobs(git, blobs)).map((bytes) => cleanText(bytes.toString()));
  return originalAmong(texts, path, locked);
}

function originalAmong(texts: string[], path: string, locked: Locked): string | undefined {
  return texts.find((text) => sha256(text) === locked.files[path]);
}
