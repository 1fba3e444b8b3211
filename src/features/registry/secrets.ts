// A finding stops a publication, so only what is almost surely a secret counts.

import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { findTokens, findUrlPasswords, IF_NO_SECRET, isExcused } from "../../base/secrets/tokens.js";
import { valueFinder } from "../../base/secrets/values.js";
import { guessedVariables } from "../../runtime/secrets/guessed.js";
import type { Files } from "./package.js";

/** Too doubtful to mask in a run's output, and enough to ask an author about. */
const LIKELY: [what: string, shape: RegExp][] = [
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/g],
  [
    "a password or a key",
    /(password|secret|token|api[_-]?key|access[_-]?key)["']? ?[=:] ?["']?(?=[\w+/-]{0,60}\d)(?=[\w+/-]{0,60}[a-z])[\w+/]{16}/gi,
  ],
];
const SHORTEST_VALUE = 12;
const MOST_FOUND = 100;

/** Where these files seem to hold a secret, by its shape or because `env` holds it too. The secret is never quoted. */
export function secretsIn(files: Files, env: Environment): string[] {
  const findValues = valueFinder(guessedVariables(env).filter(({ value }) => value.length >= SHORTEST_VALUE));
  return [...files].flatMap(([path, text]) => {
    const shaped = [
      ...findTokens(text),
      ...findUrlPasswords(text),
      ...LIKELY.flatMap(([what, shape]) => [...text.matchAll(shape)].map(({ index: start }) => ({ start, what }))),
    ];
    const byLine = new Map<number, string>();
    for (const { start, what } of [...findValues(text), ...shaped]
      .filter(({ start }) => !isExcused(text, start))
      .slice(0, MOST_FOUND)) {
      const line = text.slice(0, start).split("\n").length;
      if (!byLine.has(line)) byLine.set(line, what);
    }
    return [...byLine].sort(([a], [b]) => a - b).map(([line, what]) => `${path}:${line} holds ${what}`);
  });
}

export function requireNoSecrets(files: Files, env: Environment = {}): void {
  const found = secretsIn(files, env);
  if (found.length === 0) return;
  throw new UserError(
    `a secret would be published: ${found.slice(0, 10).join("; ")}`,
    `Take it from a variable that the step names in \`secrets\`; ${IF_NO_SECRET}.`,
  );
}
