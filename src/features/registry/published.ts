// The packages in a registry's own tree: workflows/community/<name>/owner.json and <name>/<version>/<files>.
import { UserError } from "../../base/errors.js";
import { compareVersions, VERSION_PATTERN } from "../../base/version-order.js";
import { isOwnerFile } from "../../generated/registry-formats.js";
import { type Entry, type Index, ownersIn, storedOwners } from "./index-file.js";
import { decodeText, type Item, refusal, type Shelf } from "./package.js";
import { isAmong } from "./ratings.js";
import { formatStored, parseStored } from "./stored.js";

export const COMMUNITY = "workflows/community";
const OWNER_FILE = "owner.json";
const MAX_OWNER_BYTES = 4096;

export interface Published {
  name: string;
  ownerFile?: Item;
  /** The files of each version. */
  versions: Map<string, Item[]>;
}

export function splitPublishedPath(path: string): { name: string; version?: string } | undefined {
  const [, name, version] = /^workflows\/community\/([^/]+)\/(?:owner\.json$|([^/]+)\/)/.exec(path) ?? [];
  return name === undefined ? undefined : { name, version };
}

/** Everything that is published, or what is under one name. */
export function listPublished(shelf: Shelf, only?: string): Published[] {
  const found = new Map<string, Published>();
  for (const item of shelf([only === undefined ? COMMUNITY : `${COMMUNITY}/${only}`])) {
    const { name, version } = splitPublishedPath(item.path) ?? {};
    if (name === undefined) continue;
    const published: Published = found.get(name) ?? { name, versions: new Map() };
    found.set(name, published);
    if (version === undefined) published.ownerFile = item;
    else if (!published.versions.get(version)?.push(item)) published.versions.set(version, [item]);
  }
  return [...found.values()];
}

export function ownersOf({ name, ownerFile }: Published): string[] {
  const path = `${COMMUNITY}/${name}/${OWNER_FILE}`;
  if (!ownerFile?.regular || ownerFile.size > MAX_OWNER_BYTES)
    throw refusal(name, `${path} is missing, or is not a small plain file`);
  const text = decodeText(name, path, ownerFile.read());
  return ownersIn(parseStored<Entry>(path, text, isOwnerFile, "`baton community publish` writes it."));
}

export function ownerFile(name: string, owners: string[]): [path: string, text: string] {
  return [`${COMMUNITY}/${name}/${OWNER_FILE}`, formatStored(storedOwners(owners))];
}

/** `deed` is what only an owner may do. */
export function requireOwner(published: Published, login: string, deed: string, hint?: string): void {
  const owners = ownersOf(published);
  if (!isAmong(login, owners))
    throw new UserError(`${published.name} belongs to ${owners.join(", ")}, and only an owner may ${deed}`, hint);
}

export function requireVersionNumber(name: string, version: string | undefined): string {
  if (version !== undefined && VERSION_PATTERN.test(version)) return version;
  const fault = version === undefined ? "has no version" : `has the version "${version}", which cannot be put in order`;
  throw new UserError(`${name} ${fault}`, 'Give it one such as `version: "1.0"` or `version: 2.1.0-beta.1`.');
}

/** The rules for a new version, for `publish` and for the check of its PR. The tree decides, since the index may lag. */
export function requireRightToPublish(
  registry: { shelf: Shelf; index: Index },
  { name, version, login }: { name: string; version: string; login: string },
): void {
  if (registry.index.workflows.some((entry) => entry.builtin && entry.name === name)) {
    throw new UserError(`${name} is the name of a built-in workflow`, "Give yours another name.");
  }
  const [published] = listPublished(registry.shelf, name);
  if (!published) return;
  requireOwner(published, login, "add versions", "Give yours another name.");
  if (published.versions.has(version)) {
    throw new UserError(
      `${name}@${version} is already published, and a published version never changes`,
      "Raise `version`.",
    );
  }
  const highest = [...published.versions.keys()].sort(compareVersions).at(-1);
  if (highest !== undefined && compareVersions(version, highest) <= 0) {
    throw new UserError(`${name}@${version} is not higher than ${highest}, which is published`, "Raise `version`.");
  }
}
