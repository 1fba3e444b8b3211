import type { Range, Source } from "./source.js";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** In one workflow, with every sub-workflow counted each time it is used. */
export const MAX_STEPS = 10_000;
/** Steps inside steps, sub-workflows included. */
export const MAX_NESTING = 16;
/** Lists and mappings inside one another. Sixteen levels of steps take about 35. */
export const MAX_YAML_DEPTH = 100;
/** Words, signs and runs of space. The parser takes about 300 bytes for each; 10,000 steps have about 300,000. */
export const MAX_YAML_TOKENS = 1_000_000;
/** What aliases may add to a file, in characters. */
export const MAX_ALIAS_GROWTH = 8 * MAX_FILE_BYTES;
/** For each file and severity. */
export const MAX_DIAGNOSTICS = 100;

export function tooManySteps(source: Source, at: Range): never {
  source.abandon(
    at,
    "limit-exceeded",
    "there are more than 10,000 steps or list items",
    "Split the work into several runs.",
  );
}

export function checkNesting(source: Source, depth: number, at: Range): void {
  if (depth <= MAX_NESTING) return;
  source.abandon(at, "limit-exceeded", `steps are nested over ${MAX_NESTING} deep`, "Move inner steps further out.");
}
