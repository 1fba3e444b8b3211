// A fork reuses the journal of its run, so it costs little more than reading that.
import assert from "node:assert";
import { echoes, workflowFiles } from "../graphs.mjs";
import { alternate, ratioLine, timed } from "../measure.mjs";
import { git, makeRepository } from "../scratch.mjs";

const MOST_BYTES = 10_000;

/** Each fork runs the last step again, and that is in its time. */
export async function fork({ folder, baton, scale }) {
  const count = Math.ceil(1000 * scale);
  makeRepository(folder, workflowFiles(echoes(count, { chained: true })));
  const command = async (...args) => {
    const result = await timed(folder, baton(...args, "--json"));
    return { ...result, json: JSON.parse(result.stdout) };
  };
  const { run } = (await command("run", "w")).json;
  const last = `s${count - 1}`;
  const forkOnce = async () => {
    const result = await command("redo", run, last, "--fork");
    assert(result.json.forked_from === run && result.json.steps[last].attempts === 2);
    return result;
  };
  const stored = () =>
    git(folder, ["cat-file", "--batch-all-objects", "--batch-check=%(objectsize:disk)"])
      .split("\n")
      .reduce((sum, size) => sum + Number(size), 0);
  const before = stored();
  await forkOnce();
  const added = stored() - before;
  const results = await alternate(9, { baton: forkOnce, baseline: () => command("status", run) });
  const work = `A fork of a run of ${count.toLocaleString("en-US")} steps`;
  return [
    ratioLine(work, "its `status`", 2, results),
    {
      work: `${work}, in git objects`,
      target: "< 10 kB",
      result: `${(added / 1000).toFixed(1)} kB`,
      met: added < MOST_BYTES,
    },
  ];
}
