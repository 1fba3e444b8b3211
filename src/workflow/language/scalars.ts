// Numbers and booleans as people type them, in a file or on the command line.

export function parseBoolean(text: string): boolean | undefined {
  if (/^(true|yes|on)$/i.test(text.trim())) return true;
  return /^(false|no|off)$/i.test(text.trim()) ? false : undefined;
}

/** A comma is refused: `1,000` is a thousand to some and one to others. */
export function parseNumber(text: string): number | undefined {
  if (!/^[-+]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text.trim())) return undefined;
  const value = Number(text.replaceAll("_", ""));
  return Number.isFinite(value) ? value : undefined;
}
