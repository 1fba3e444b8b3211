// Which registry a command means.

import { relative, resolve } from "node:path";
import { type Address, parseAddress } from "../../features/registry/address.js";
import { openRegistry, type Registry } from "../../features/registry/registry.js";
import type { Project } from "../../workflow/project/project.js";
import { during } from "../activity.js";
import { warn } from "../notes.js";

export interface RegistryOptions {
  registry?: string;
  offline?: boolean;
}

/** The flag, then the registry that a workflow was installed from, then baton.yaml, then the bundled one. */
export async function chooseAddress(
  { root, cwd, settings }: Project,
  options: RegistryOptions,
  installedFrom?: string,
): Promise<Address> {
  if (options.registry === undefined) return parseAddress(installedFrom ?? settings.registry, root);
  const address = await parseAddress(options.registry, cwd);
  // baton.lock is read from the root, wherever the path was typed.
  const isRelative =
    cwd !== root && "url" in address && address.url === resolve(cwd, address.name) && address.url !== address.name;
  return isRelative ? { ...address, name: `./${relative(root, address.url)}` } : address;
}

export async function openAt(address: Address, options: RegistryOptions): Promise<Registry> {
  const registry = await during(`Reading the registry ${address.name}`, () => openRegistry(address, options));
  if (registry.stale) warn(registry.stale);
  return registry;
}

/** How `planUpdates` reaches registries from a terminal. */
export function registriesOf(project: Project, options: RegistryOptions) {
  return { open: async (name: string) => openAt(await chooseAddress(project, options, name), options), warn };
}
