// What the index, the lock file, an owner file and an archive's manifest share: JSON with a format number.
import { messageOf, UserError } from "../../base/errors.js";
import { isRecord } from "../../workflow/language/values.js";

export const FORMAT = 1;

interface Shape {
  (value: unknown): boolean;
  errors?: { instancePath: string; message?: string }[] | null;
}

/** `remedy` is the hint for a file that is corrupt. */
export function parseStored<T>(name: string, text: string, fits: Shape, remedy: string): T {
  const corrupt = (why: string) => new UserError(`${name} is corrupt: ${why}`, remedy);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw corrupt(messageOf(error));
  }
  const format = isRecord(value) ? value.format : undefined;
  if (typeof format === "number" && format > FORMAT) {
    throw new UserError(`${name} has format ${format}, and this Baton reads format ${FORMAT}`, "Upgrade Baton.");
  }
  if (format !== FORMAT) throw corrupt(`"format" must be ${FORMAT}`);
  if (!fits(value)) throw corrupt(`${fits.errors?.[0]?.instancePath || "it"} ${fits.errors?.[0]?.message}`);
  return value as T;
}

export function formatStored(value: object): string {
  return `${JSON.stringify({ format: FORMAT, ...value }, null, 2)}\n`;
}
