import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { compareVersions } from "../../base/version-order.js";
import { type Installation, planRelease } from "../../features/registry/install.js";
import { LOCK_FILE, readLock } from "../../features/registry/lock.js";
import { findEntry, type Registry, requireRelease } from "../../features/registry/registry.js";
import { installationJson, installationText, stepOf } from "../../features/registry/report.js";
import { projectWith } from "../../features/versions/load.js";
import { writeChanges } from "../../workflow/compile/project.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { confirm } from "../ask.js";
import type { Handler } from "../define.js";
import { DECLINED, warn } from "../notes.js";
import { type InstallOptions, nextStep, present } from "./community-install.js";
import { chooseAddress, openAt, type RegistryOptions } from "./community-open.js";

const UP_TO_DATE = { json: [], text: "No installed workflow has a newer version." };

export const outdated: Handler<RegistryOptions> = async ([name], options) => {
  const updates = await planUpdates(await openProject(), name, options);
  if (updates.length === 0) return UP_TO_DATE;
  const text = [...updates.map(installationText), "`baton community update` applies this."].join("\n\n");
  return { json: updates.map(installationJson), text };
};

export const update: Handler<InstallOptions> = async ([name], options) => {
  const project = await openProject();
  const updates = await planUpdates(project, name, options);
  if (updates.length === 0) return UP_TO_DATE;
  present(updates, options);
  if (!(await confirm(`Update ${count(updates.length, "workflow")}?`, options))) return DECLINED;
  for (const { changes } of updates) writeChanges(project.root, changes);
  const lines = updates.map(
    (one) => `Updated ${stepOf(one)}.${one.conflicts.length > 0 ? ` ${nextStep(project, one)}` : ""}`,
  );
  return { json: updates.map(installationJson), text: lines.join("\n") };
};

/** Each is planned on top of those before it, since they share the lock file and perhaps a part. */
async function planUpdates(
  start: Project,
  only: string | undefined,
  options: RegistryOptions,
): Promise<Installation[]> {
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
    const address = await chooseAddress(project, options, locked.registry);
    const registry = registries.get(address.name) ?? (await openAt(address, options));
    registries.set(address.name, registry);
    const entry = findEntry(registry, name);
    if (!entry) {
      warn(`${registry.label} no longer has ${name}`);
      continue;
    }
    const release = requireRelease(entry);
    if (release.sha256 === locked.sha256 || compareVersions(release.version, locked.version ?? "0") < 0) continue;
    const installation = await planRelease(project, registry, entry, release);
    updates.push(installation);
    project = projectWith(project, installation.changes);
  }
  return updates;
}
