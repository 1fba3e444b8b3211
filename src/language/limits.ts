export const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** In one workflow, with every sub-workflow counted each time it is used. */
export const MAX_STEPS = 10_000;
/** Steps inside steps, sub-workflows included. */
export const MAX_NESTING = 16;
/** Lists and mappings inside one another. Sixteen levels of steps take about 35. */
export const MAX_YAML_DEPTH = 100;
/** What aliases may add to a file, in characters. */
export const MAX_ALIAS_GROWTH = 8 * MAX_FILE_BYTES;
/** For each file and severity. */
export const MAX_DIAGNOSTICS = 100;
