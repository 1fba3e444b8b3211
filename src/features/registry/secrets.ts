// A finding stops a publication, so only what is almost surely a secret counts.
import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { Files } from "./package.js";

const SHAPES: [kind: string, shape: RegExp][] = [
  ["a private key", /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----/],
  ["a GitHub token", /\b(gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20})/],
  ["an AWS key", /\b(AKIA|ASIA)[A-Z0-9]{16}\b/],
  ["a Google key", /\bAIza[\w-]{35}/],
  ["an API key", /\b(sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20}|[sr]k_live_\w{16}|glpat-[\w-]{20}|(npm|hf)_[A-Za-z0-9]{30})/],
  ["a Slack token", /\bxox[a-z]-[\w-]{10}/],
  ["a webhook's address", /hooks\.slack\.com\/services\/T\w+\/B\w+\/\w|\/(bot\/v2\/hook|api\/webhooks)\/[\w/-]{30}/],
  ["a password in a URL", /:\/\/[^\s/:@]{1,100}:(?![$<{%*]|pass(word)?@)[^\s/@]{6,200}@(?!localhost|127\.0\.0\.1)/i],
  [
    "a password or a key",
    /(password|secret|token|api[_-]?key|access[_-]?key)["']? ?[=:] ?["']?(?=[\w+/-]{0,60}\d)(?=[\w+/-]{0,60}[a-z])[\w+/]{16}/i,
  ],
];

const SECRET_VARIABLE = /TOKEN|SECRET|PASSWORD|CREDENTIAL|WEBHOOK|_KEY$/i;
const NOT_A_SECRET = "baton:not-a-secret";

/** Where these files seem to hold a secret, by its shape or because `env` holds it too. The secret is never quoted. */
export function secretsIn(files: Files, env: Environment): string[] {
  const held = Object.entries(env).filter(([name, value = ""]) => SECRET_VARIABLE.test(name) && value.length >= 12);
  const kindIn = (line: string) => {
    const variable = held.find(([, value = ""]) => line.includes(value))?.[0];
    return variable ? `the value of $${variable}` : SHAPES.find(([, shape]) => shape.test(line))?.[0];
  };
  return [...files].flatMap(([path, text]) =>
    text.split("\n").flatMap((content, index) => {
      const kind = content.includes(NOT_A_SECRET) ? undefined : kindIn(content);
      return kind ? [`${path}:${index + 1} holds ${kind}`] : [];
    }),
  );
}

export function requireNoSecrets(files: Files, env: Environment = {}): void {
  const found = secretsIn(files, env);
  if (found.length === 0) return;
  throw new UserError(
    `a secret would be published: ${found.slice(0, 10).join("; ")}`,
    `Take it from a variable that the step names in \`secrets\`. If it is no secret, put "${NOT_A_SECRET}" in a comment on that line.`,
  );
}
