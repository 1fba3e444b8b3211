import { UserError } from "../errors.js";
import { isIndex } from "../generated/registry-formats.js";
import { decodeText, refusal, type Shelf, type Stored } from "./package.js";
import type { Tally } from "./ratings.js";
import { formatStored, parseStored } from "./stored.js";

export const INDEX_FILE = "community-index.json";
const MAX_INDEX_BYTES = 64 * 1024 * 1024;

export interface Release extends Stored {
  version: string;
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
  /** The login that may add versions. A built-in has none. */
  owner?: string;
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

/** The index on a shelf, if it has one. `registry` names the shelf in errors. */
export function readIndex(shelf: Shelf, registry: string): Index | undefined {
  const item = shelf([INDEX_FILE]).find(({ path }) => path === INDEX_FILE);
  if (!item) return undefined;
  if (!item.regular) throw refusal(registry, `${INDEX_FILE} is a link, not a plain file`);
  if (item.size > MAX_INDEX_BYTES) throw refusal(registry, `${INDEX_FILE} is larger than 64 MiB`);
  const text = decodeText(registry, INDEX_FILE, item.read());
  return parseStored(`${INDEX_FILE} of ${registry}`, text, isIndex, "Restore it from the registry's git history.");
}

export function requireIndex(shelf: Shelf, registry: string): Index {
  const index = readIndex(shelf, registry);
  if (index) return index;
  throw new UserError(`${registry} has no ${INDEX_FILE}`, "`baton community init` makes a repository a registry.");
}

export function formatIndex({ builtins, workflows }: Index): string {
  return formatStored({ builtins, workflows });
}
