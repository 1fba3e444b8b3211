// Finds the installed workflows that their registries have newer versions of.
import { UserError } from "../../base/errors.js";
import { compareVersions } from "../../base/version-order.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import type { Project } from "../../workflow/project/project.js";
import { projectWith } from "../versions/load.js";
import { type Installation, planRelease } from "./install.js";
import { LOCK_FILE, readLock } from "./lock.js";
import { findEntry, type Registry, requireRelease } from "./registry.js";

export interface UpdateOptions {
  only?: string;
  /** Opens the registry that baton.lock names so. It is called once for each. */
  open(installedFrom: string): Promise<Registry>;
  warn(text: string): void;
  /** Leaves out, with a warning, an update that conflicts with local edits. */
  skipConflicts?: boolean;
  skipRegistry?: string;
}

/** Each is planned on top of those before it, since they share the lock file and perhaps a part. */
export async function planUpdates(start: Project, options: UpdateOptions): Promise<Installation[]> {
  const { only, open, warn, skipConflicts } = options;
  const lock = readLock(start.read);
  if (only !== undefined && !lock.has(only)) {
    throw new UserError(`${LOCK_FILE} has no workflow "${only}"`, didYouMean(only, lock.keys(), "Install it first."));
  }
  const registries = new Map<string, Registry>();
  const updates: Installation[] = [];
  let project = start;
  for (const [name, locked] of lock) {
    if (only !== undefined && name !== only) continue;
    if (locked.registry === undefined) {
      if (only !== undefined) warn(`${name} came from an archive: import a newer one to update it`);
      continue;
    }
    if (locked.registry === options.skipRegistry) continue;
    const registry = registries.get(locked.registry) ?? (await open(locked.registry));
    registries.set(locked.registry, registry);
    const entry = findEntry(registry, name);
    if (!entry) {
      warn(`${registry.label} no longer has ${name}`);
      continue;
    }
    const release = requireRelease(entry);
    if (release.sha256 === locked.sha256 || compareVersions(release.version, locked.version ?? "0") < 0) continue;
    const installation = await planRelease(project, registry, entry, release);
    if (skipConflicts && installation.conflicts.length > 0) {
      const mend = `baton community update ${name} --markers`;
      warn(`${name} stays at ${locked.version}, since ${release.version} conflicts with your edits. Run: ${mend}`);
      continue;
    }
    updates.push(installation);
    project = projectWith(project, installation.changes);
  }
  return updates;
}
