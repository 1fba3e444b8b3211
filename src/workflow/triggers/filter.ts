// GitHub's filter patterns are not shell globs: `?` and `+` repeat the character before them.

/** One piece of a pattern and the repeat mark after it. A whole folder's `**` comes first, as it may match nothing. */
const PIECE = /((?<=^|\/)\*\*\/|\*\*|\*|\[[\w-]+\]|\\.|.)([?+]?)/gsu;

const WILDCARDS = new Map([
  ["**/", "(?:.*/)?"],
  ["**", ".*"],
  ["*", "[^/]*"],
]);

/** Whether a branch, tag or path passes a filter. The last pattern that fits decides, and `!` excludes. */
export function passesFilter(patterns: string[], name: string): boolean {
  const last = patterns.findLast((pattern) => toRegExp(pattern.replace(/^!/, "")).test(name));
  // A list of exclusions alone is GitHub's `branches-ignore`.
  return last === undefined ? patterns.every((pattern) => pattern.startsWith("!")) : !last.startsWith("!");
}

function toRegExp(pattern: string): RegExp {
  const source = pattern.replace(PIECE, (_, piece: string, repeat: string) => {
    return WILDCARDS.get(piece) ?? characterClass(piece) + repeat;
  });
  return new RegExp(`^${source}$`, "su");
}

function characterClass(piece: string): string {
  if (piece.length > 2) return piece.replace(/(\w)-(\w)/g, (range, from, to) => (from <= to ? range : ""));
  return `\\u{${[...piece].at(-1)?.codePointAt(0)?.toString(16)}}`;
}
