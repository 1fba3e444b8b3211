const UNITS: [RegExp, number][] = [
  [/^(ms|milliseconds?)$/, 0.001],
  [/^(s|secs?|seconds?)$/, 1],
  [/^(m|mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(d|days?)$/, 86400],
  [/^(w|weeks?)$/, 604800],
];

/** Seconds, from `90`, `5m`, `1h 30m` or `2 days`. */
export function parseDuration(text: string): number | undefined {
  const typed = text.trim().toLowerCase();
  if (/^\d+(\.\d+)?$/.test(typed)) return Number(typed);
  let seconds = 0;
  let read = 0;
  for (const [part, amount, unit = ""] of typed.matchAll(/(\d+(?:\.\d+)?)\s*([a-z]+)\s*/gy)) {
    const size = UNITS.find(([names]) => names.test(unit))?.[1];
    if (size === undefined) return undefined;
    seconds += Number(amount) * size;
    read += part.length;
  }
  return read > 0 && read === typed.length ? seconds : undefined;
}
