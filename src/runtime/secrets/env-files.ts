// The entries of the `.env` files that git ignores.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import { unlessGone } from "../../base/unless-gone.js";
import { Git } from "../../clients/git/git.js";
import { ignoredNamed } from "../../clients/git/workspace-files.js";

export const ENV_FILE = /^\.env(?:rc|[.-].*)?$|\.env$/;
const LARGEST = 1024 * 1024;

export interface EnvEntry {
  file: string;
  name: string;
  value: string;
}

/** Git walks a whole checkout to find them, so it is asked again only when those at the top change. */
const found = new Map<string, { top: string; paths: string[] }>();

export function envEntriesIn(checkout: string): EnvEntry[] {
  return pathsIn(checkout).flatMap((file) => {
    const path = join(checkout, file);
    const stat = statSync(path, { throwIfNoEntry: false });
    if (!stat?.isFile() || stat.size > LARGEST) return [];
    return Object.entries(parseEnv(readable(path))).map(([name, value]) => ({ file, name, value: String(value) }));
  });
}

function pathsIn(checkout: string): string[] {
  const names = unlessGone(() => readdirSync(checkout));
  if (!names?.includes(".git")) return [];
  const top = names.filter((name) => ENV_FILE.test(name)).join("/");
  const known = found.get(checkout);
  if (known?.top === top) return known.paths;
  const paths = ignoredNamed(new Git(checkout), [".env*", "*.env"]).filter((path) => ENV_FILE.test(basename(path)));
  found.set(checkout, { top, paths });
  return paths;
}

/** What this user cannot read, no step can print. */
function readable(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch {
    return "";
  }
}
