// The outputs that steer later jobs. GitHub drops one that holds a secret of the job, or a line of one, however short:
// a port `22`, a user `deploy`, the `]` of a JSON key.
import { UserError } from "../../base/errors.js";

const GREEK_ALPHA = 0x3b1;

/** A hexadecimal digest in letters that no secret is made of. */
export function unmaskable(hex: string): string {
  return hex.replace(/./g, (digit) => String.fromCharCode(GREEK_ALPHA + Number.parseInt(digit, 16)));
}

/** A JSON list if that gets through. Otherwise another text for `contains`, which ignores case where a mask does not. */
export function readyOutput(jobs: string[], secrets: string[]): string {
  const masks = secrets.flatMap((secret) => secret.split(/[\r\n]/).flatMap((line) => line.trim() || []));
  const lists = [JSON.stringify(jobs), `"${jobs.join('" "')}"`];
  const spellings = lists.flatMap((list) => [list, list.toUpperCase()]);
  const unmasked = spellings.find((text) => !masks.some((mask) => text.includes(mask)));
  if (unmasked !== undefined) return unmasked;
  throw new UserError(
    "GitHub would not pass on the names of the next jobs, because the value of a secret is part of them",
    "Keep short values that are not secret in variables, or give those steps another `job` name.",
  );
}
