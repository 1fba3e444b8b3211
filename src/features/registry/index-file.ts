import { UserError } from "../../base/errors.js";
import { isIndex } from "../../generated/registry-formats.js";
import { refusal, type Shelf } from "./package.js";
import type { Tally } from "./ratings.js";
import { FORMAT, parseStored } from "./stored.js";

export const INDEX_FILE = "community-index.json";
const MAX_INDEX_BYTES = 64 * 1024 * 1024;

export interface Release {
  version: string;
  sha256: string;
  /** Only for a built-in, whose files lie among those of the others. */
  files?: string[];
}

/** A workflow in a registry. The description, tags, commands and powers are those of `version`, its latest. */
export interface Entry extends Tally {
  name: string;
  version: string;
  description: string;
  tags: string[];
  /** Its slash commands. */
  commands: string[];
  /** What it can do, in a few words each. */
  powers: string[];
  /** The logins that may add versions. A built-in has none. */
  owner?: string;
  co_owners?: string[];
  builtin?: boolean;
  /** The issue whose reactions rate it. */
  issue?: number;
  /** Newest first. */
  versions: Release[];
}

export interface Index {
  /** Whether the repository's own `workflows/*.yaml` are listed too, as Baton's built-ins are. */
  builtins?: boolean;
  workflows: Entry[];
}

export function ownersIn({ owner, co_owners = [] }: Pick<Entry, "owner" | "co_owners">): string[] {
  return owner === undefined ? [] : [owner, ...co_owners];
}

/** As they are stored. A reader that knows only `owner` then refuses the others, and admits nobody wrongly. */
export function storedOwners([owner, ...others]: string[]): Pick<Entry, "owner" | "co_owners"> {
  return { owner, co_owners: others.length > 0 ? others : undefined };
}

/** The index on a shelf, if it has one. `registry` names the shelf in errors. */
export function readIndex(shelf: Shelf, registry: string): Index | undefined {
  const item = shelf([INDEX_FILE]).find(({ path }) => path === INDEX_FILE);
  if (!item) return undefined;
  if (!item.regular) throw refusal(registry, `${INDEX_FILE} is a link, not a plain file`);
  if (item.size > MAX_INDEX_BYTES) throw refusal(registry, `${INDEX_FILE} is larger than 64 MiB`);
  const text = item
    .read()
    .toString()
    .replace(/^\uFEFF/, "");
  return parseStored(`${INDEX_FILE} of ${registry}`, text, isIndex, "Restore it from the registry's git history.");
}

export function requireIndex(shelf: Shelf, registry: string): Index {
  const index = readIndex(shelf, registry);
  if (index) return index;
  throw new UserError(`${registry} has no ${INDEX_FILE}`, "`baton community init` makes a repository a registry.");
}

/** One entry to a line: a tally's diff names its entry, and the file is a third smaller than with indentation. */
export function formatIndex({ builtins, workflows }: Index): string {
  const entries = workflows.map((entry) => `\n${JSON.stringify(entry)}`).join(",");
  return `{"format":${FORMAT},${builtins ? '"builtins":true,' : ""}"workflows":[${entries}\n]}\n`;
}
