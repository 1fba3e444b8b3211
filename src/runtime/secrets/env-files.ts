// The entries of the `.env` files that git ignores.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import { unlessGone } from "../../base/unless-gone.js";
import { Git } from "../../clients/git/git.js";
import { ignoredNamed } from "../../clients/git/workspace-files.js";

export const ENV_FILE = /^\.env(?:rc|[.-].*)?$|\.env$/;
const ENTRY = /^[ \t]*(?:#[# \t]*(?:export[ \t]+)?([\w.-]+)=|(?:export[ \t]+)?([\w.-]+)[ \t]*(?:=|: ))[ \t]*(.*)/gm;
const QUOTED = /^"((?:\\.|[^"\\])*)"|^'([^']*)'/;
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
    return readingsOf(readable(path)).map(([name, value]) => ({ file, name, value }));
  });
}

/**
 * Shells, Docker and dotenv disagree on `#`, escapes and repeated names, and `cat` also shows an entry that is commented
 * out. So each line's own value counts, beside Node's reading, which knows values of several lines.
 */
function readingsOf(text: string): [name: string, value: string][] {
  const parsed = Object.entries(parseEnv(text)).map(([name, value]): [string, string] => [name, String(value)]);
  const written = [...text.matchAll(ENTRY)].flatMap(([, commented, set, rest = ""]) => {
    const quoted = QUOTED.exec(rest);
    const value = quoted ? (quoted[1] ?? quoted[2] ?? "") : (rest.split(/\s#/, 1)[0] ?? "").trim();
    const name = commented ?? set ?? "";
    return [value, value.replace(/\\(.)/g, "$1")].map((form): [string, string] => [name, form]);
  });
  return [...parsed, ...written.filter(([, value]) => !/^["'`]/.test(value))];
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
