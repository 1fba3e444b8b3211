// Commands whose time is mostly start-up, beside Node doing nothing.
import assert from "node:assert";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { alternate, ratioLine, timed } from "../measure.mjs";

const ROUNDS = 21;
const STAND_IN = "repo-report";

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
  const isThere = existsSync(bench.workflow);
  return againstNode(bench, {
    work: `\`validate\` on ${isThere ? basename(bench.workflow) : `the built-in ${STAND_IN}`}`,
    limit: 3.5,
    args: ["validate", isThere ? bench.workflow : STAND_IN],
    check: (stdout) => assert.match(stdout, /is valid/),
  });
}
