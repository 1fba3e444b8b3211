// Commands whose time is mostly start-up, beside Node doing nothing.
import assert from "node:assert";
import module from "node:module";
import { basename } from "node:path";
import { alternate, ratioLine, timed } from "../measure.mjs";

const ROUNDS = 21;
const HAS_COMPILE_CACHE = "enableCompileCache" in module;

/** `check` is given what the command printed. */
export async function againstNode({ folder, baton }, { work, limit, args, check }) {
  const results = await alternate(ROUNDS, {
    baton: () => timed(folder, baton(...args)),
    baseline: () => timed(folder, [process.execPath, "-e", "0"]),
  });
  for (const { stdout } of results.baton) check(stdout);
  return ratioLine(work, "`node -e 0`", limit, results);
}

export function validate(bench) {
  return againstNode(bench, {
    work: `\`validate\` on ${basename(bench.workflow)}`,
    limit: HAS_COMPILE_CACHE ? 4 : 7,
    args: ["validate", bench.workflow],
    check: (stdout) => assert.match(stdout, /is valid/),
  });
}
