// Secrets that are known by their form alone.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./masks.js";

/**
 * The rules of secretlint that are used, and what each finds. The others read files from the disk, take a placeholder
 * in a URL for a password, or let a comment in the text switch the scan off.
 */
const SECRETLINT: Record<string, string> = {
  "1password": "a 1Password token",
  anthropic: "an API key",
  aws: "an AWS key",
  github: "a GitHub token",
  linear: "a Linear token",
  npm: "an npm token",
  openai: "an API key",
  privatekey: "a private key",
  sendgrid: "a SendGrid key",
  shopify: "a Shopify token",
  slack: "a Slack token",
};

/** A key ends with its closing line, if it has one. Another may follow at once. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\s\\](?=[\w\s\\+/=:,-]{60})(?:(?!-----(?:BEGIN|END) )[\w\s\\+/=:,-]){0,20000}(?:-----END [A-Z ]+-----)?/g;

/** Forms that secretlint's last version for Node 20 lacks, or knows at one length only. */
const MORE: [what: string, form: RegExp][] = [
  ["a private key", PRIVATE_KEY],
  ["a GitHub token", /\b(?:gh[pousr]_[A-Za-z\d]{30,255}|github_pat_\w{40,255}|ghs_\d{1,20}_[\w.-]{100,4000})/g],
  ["an AWS key", /(?<=secret_?access_?key["']?\s{0,3}[:=]\s{0,3}["']?)(?![\w+/]{0,40}EXAMPLE)[A-Za-z\d+/]{40}/gi],
  ["a Google key", /\bAIza[\w-]{35}/g],
  ["an API key", /(?<![\w-])sk-(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[A-Z])[\w-]{24,255}/g],
  ["an API key", /\b(?:(?:[sr]k_live|npm|hf|gsk)_[A-Za-z\d]{24,255}|(?:glpat-|dckr_pat_|pypi-AgE)[\w-]{20,1000})/g],
  ["a webhook's address", /(?<=\/(?:bot\/v2\/hook|api\/webhooks)\/)[\w/-]{30,255}/g],
];

/** Every form has such a stretch, and most lines of a log have none. V8 scans for it faster than for `{12}`. */
const LONG_WORD = new RegExp("[\\w+-]".repeat(12));
const URL_PASSWORD =
  /(:\/\/[^\s/:@"'\\]{0,100}:)(?![$<{%*]|pass(?:word)?@)([^\s/@"'\\]{6,200})@(?!localhost|127\.0\.0\.1)/gi;
const NOT_A_SECRET = "baton:not-a-secret";
export const IF_NO_SECRET = `if it is no secret, put "${NOT_A_SECRET}" in a comment on that line`;

type Scan = (content: string) => Span[];
let scans: Scan[] | undefined;

/** secretlint's own runner is asynchronous, and texts are masked as they are written. These rules need none of it. */
function secretlintScans(): Scan[] {
  return rules.flatMap((rule) => {
    const what = SECRETLINT[rule.meta.id.replace("@secretlint/secretlint-rule-", "")];
    if (!what) return [];
    let found: Span[] = [];
    const context = {
      createTranslator: () => (message: string) => message,
      report({ message, range: [start, end] }: { message: string; range: [number, number] }) {
        // An account's id is no secret. The range of a secret key starts at its name, and so misses its end.
        if (message !== "AWSAccountID" && message !== "AWSSecretAccessKey") found.push({ start, end, what });
      },
    };
    const handlers = (rule.create as (context: object, options: object) => { file(source: object): void })(context, {
      enableIDScanRule: true,
    });
    return (content: string) => {
      found = [];
      handlers.file({ content, filePath: "text" });
      return found;
    };
  });
}

/** The tokens and keys in an issuer's form. */
export function findTokens(text: string): Span[] {
  if (!LONG_WORD.test(text)) return [];
  scans ??= secretlintScans();
  const more = MORE.flatMap(([what, form]) =>
    [...text.matchAll(form)].map(({ 0: match, index: start }) => ({
      start,
      end: start + match.trimEnd().length,
      what,
    })),
  );
  return [...scans.flatMap((scan) => scan(text)), ...more];
}

export function findUrlPasswords(text: string): Span[] {
  if (!text.includes("://")) return [];
  return [...text.matchAll(URL_PASSWORD)].map(({ 1: before = "", 2: password = "", index }) => ({
    start: index + before.length,
    end: index + before.length + password.length,
    what: "a password in a URL",
  }));
}

/** Whether a file's author says that the line at this place holds no secret. */
export function isExcused(text: string, at: number): boolean {
  const end = text.indexOf("\n", at);
  return text.slice(text.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end).includes(NOT_A_SECRET);
}
