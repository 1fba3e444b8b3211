// Secrets are taken out as history is read, so no later stage can print or save one.
// Their values are unknown here, so they are told by their look and by their place.
import { looksSecret } from "../../base/secrets/names.js";

/** Stands where a secret was, and holds the name of a variable to put it in. */
export const SECRET_MARK = /‹([A-Z_][A-Z0-9_]*)›/g;

/** A value that starts with `$` names a variable, and is no secret itself. */
const VALUE = String.raw`(?:"(?!\$)[^"\n]+"|'[^'\n]+'|[^\s"'$‹;&|,，。-][^\s"';&|，。]*)`;
const NAMED = new RegExp(String.raw`(?<![\w-])(--[\w-]{1,60} +|[\w-]{1,60}\\?["']? ?[=:] ?)(?=(${VALUE}))`, "g");

/** The first group is kept, and the rest of the match is the secret. */
const PLACES: [string, RegExp][] = [
  ["PRIVATE_KEY", /()-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*-----|$)/gs],
  ["WEBHOOK_URL", /()https:\/\/(?:hooks\.slack\.com|[\w.]+(?:\/[\w-]+){0,4}\/(?:web)?hooks?)\/[^\s"']+/g],
  ["API_TOKEN", /(\bBearer +|\bAuthorization: *(?:Basic|token) +)[\w.~+/=-]{6,}/gi],
  ["PASSWORD", /(:\/\/[^\s/:@]*:)(?!\$)[^\s/]+(?=@)/g],
  ["PASSWORD", /((?:\s-u|--user)[ =]?["']?[^\s:"']+:)(?![$\d])[^\s"']+/g],
  [
    "PASSWORD",
    new RegExp(
      String.raw`(\b(?:mysql\w*|mariadb)\b.{0,200}? -p|\b(?:sshpass|login)\b.{0,200}? -p *|redis-cli.{0,200}? -a +)${VALUE}`,
      "g",
    ),
  ],
  [
    "PASSWORD",
    new RegExp(
      String.raw`(\b(?:password|passphrase|token|secret|key) is +|(?:密码|口令|密钥|令牌)[是为:：= ]+)${VALUE}`,
      "gi",
    ),
  ],
  ["PASSWORD", /((?:\bpassword +|密码))(?=[a-z]*[\d!@#%])[!-~]{4,}/gi],
  [
    "API_TOKEN",
    /()\b(?:(?:sk|pk|rk|xox[a-z]|glpat|pypi)[-_]|(?:gh[pousr]|github_pat|npm|hf)_(?=\w*[A-Z\d])|AKIA|ASIA|AIza|eyJ)[\w.-]{12,}/g,
  ],
  // Long, and mixing both cases with digits, as no word or path does.
  ["API_TOKEN", /()(?<![\w+])(?=[\w+]*\d[\w+]*\d)(?=[\w+]*[a-z])(?=[\w+]*[A-Z])[A-Za-z\d+]{24,}=*/g],
  // A commit's hash has 40 or 64 digits; a key in hex mostly has 32 or 48.
  ["API_TOKEN", /()\b(?:[\da-f]{32}|[\da-f]{48})\b/g],
];

export function withoutSecrets(text: string): string {
  return PLACES.reduce((safe, [name, place]) => safe.replace(place, `$1‹${name}›`), withoutNamedSecrets(text));
}

/** `TOKEN=x`, `--password x`, `"api_key": "x"`. */
function withoutNamedSecrets(text: string): string {
  let safe = "";
  let copied = 0;
  for (const { 1: label = "", 2: value = "", index } of text.matchAll(NAMED)) {
    const name = label.replace(/^-+|[^\w-]+$/g, "");
    if (index < copied || !looksSecret(name)) continue;
    const variable = name
      .toUpperCase()
      .replaceAll("-", "_")
      .replace(/^(?=\d)/, "_");
    const quote = /^["']/.exec(value)?.[0] ?? "";
    safe += `${text.slice(copied, index)}${label}${quote}‹${variable}›${quote}`;
    copied = index + label.length + value.length;
  }
  return safe + text.slice(copied);
}

/** The start of a text, without secrets. It is a copy: a slice would keep the whole text in memory. */
export function excerpt(text: string, length: number): string {
  // A secret that straddles the cut must still be seen whole.
  const safe = withoutSecrets(text.trim().slice(0, length + 300));
  return Buffer.from(safe.length > length ? `${safe.slice(0, length)}…` : safe).toString();
}
