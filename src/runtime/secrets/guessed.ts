// Values that no workflow names, and that count as secrets for the names they go by.
import { existsSync } from "node:fs";
import type { Environment } from "../../base/process-spec.js";
import { looksSecret } from "../../base/secrets/names.js";
import type { KnownValue } from "../../base/secrets/values.js";
import type { EnvEntry } from "./env-files.js";

const SHORTEST = 6;
/** Settings, and the stock passwords of development databases. Masking these would shred ordinary text. */
const STOCK =
  /^(?:\d{1,7}|enabled|disabled|required|default|postgres(?:ql)?|password|secret|changeme|example|development|production|testing|placeholder|\$\{?\w+\}?)$/i;

function isLikelySecret(name: string, value: string): boolean {
  const isPath = () => /^\.{0,2}\/./.test(value) && existsSync(value);
  return looksSecret(name) && value.trim().length >= SHORTEST && !STOCK.test(value) && !isPath();
}

export function guessedVariables(env: Environment): KnownValue[] {
  return Object.entries(env).flatMap(([name, value = ""]) =>
    isLikelySecret(name, value) ? { value, what: `the value of $${name}` } : [],
  );
}

export function guessedEntries(entries: EnvEntry[]): KnownValue[] {
  return entries.flatMap(({ file, name, value }) =>
    isLikelySecret(name, value) ? { value, what: `the value of ${name} in ${file}` } : [],
  );
}
