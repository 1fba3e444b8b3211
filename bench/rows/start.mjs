// Commands whose time is mostly start-up, beside Node doing nothing.
import assert from "node:assert";
import module from "node:module";
import { basename, join } from "node:path";
import { alternate, ratioLine, timed } from "../measure.mjs";
import { ROOT } from "../scratch.mjs";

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

export async function validate(bench) {
  const check = (stdout) => assert.match(stdout, /is valid/);
  const line = (work, file, limit) => againstNode(bench, { work, limit, args: ["validate", file], check });
  return [
    await line(`\`validate\` on ${basename(bench.workflow)}`, bench.workflow, HAS_COMPILE_CACHE ? 4 : 7),
    // The target is for one file. This is the largest built-in, for scale.
    {
      ...(await line("`validate` on `fix`, with all its parts", join(ROOT, "workflows/fix.yaml"), Infinity)),
      target: "none",
    },
  ];
}
