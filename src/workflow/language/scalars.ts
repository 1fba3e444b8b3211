// Numbers and booleans as people type them, in a file or on the command line.
import { ExactNumber, exactNumber } from "../../base/json.js";

export function parseBoolean(text: string): boolean | undefined {
  if (/^(true|yes|on)$/i.test(text.trim())) return true;
  return /^(false|no|off)$/i.test(text.trim()) ? false : undefined;
}

/** A comma is refused: `1,000` is a thousand to some and one to others. */
export function parseExactNumber(text: string): number | ExactNumber | undefined {
  const typed = /^([-+]?)(?=\.?\d)(\d+(?:_\d+)*)?(?:\.(\d*))?(e[-+]?\d+)?$/i.exec(text.trim());
  if (!typed) return undefined;
  const [, sign, whole = "0", fraction, exponent = ""] = typed;
  const digits = whole.replaceAll("_", "").replace(/^0+(?=\d)/, "") + (fraction ? `.${fraction}` : "") + exponent;
  return Number.isFinite(Number(digits)) ? exactNumber(sign === "-" ? `-${digits}` : digits) : undefined;
}

/** The nearest plain number, for a setting. */
export function parseNumber(text: string): number | undefined {
  const value = parseExactNumber(text);
  return value instanceof ExactNumber ? value.toJSON() : value;
}
