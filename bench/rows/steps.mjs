// What a step and its journal cost, beside programs that keep no record.
import assert from "node:assert";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { echoes, peerFiles, workflowFiles } from "../graphs.mjs";
import { alternate, ratioLine, timed } from "../measure.mjs";
import { git, makeRepository } from "../scratch.mjs";

const STEPS = 200;
/** Baton's default. */
const WIDTH = 5;
const ROUNDS = 21;
const BARE_POOL = join(import.meta.dirname, "../bare-pool.cjs");

function race({ folder, baton, tools }, steps, rounds, baseline) {
  makeRepository(folder, { ...workflowFiles(steps), ...peerFiles(steps) });
  const expected = steps.flatMap(({ command }) => /^echo (.*)/.exec(command)?.[1] ?? []).sort();
  const checked = (command, printed) => async () => {
    const result = await timed(folder, command);
    assert.deepEqual(printed(result.stdout).filter(Boolean).sort(), expected);
    return result;
  };
  const lines = (stdout) => stdout.split("\n");
  const outputs = (stdout) => Object.values(JSON.parse(stdout).steps).map(({ output }) => output);
  return alternate(rounds, {
    baton: checked(baton("run", "w", "--json"), outputs),
    baseline: Array.isArray(baseline) ? checked(baseline, lines) : baseline,
    ...(tools.make && { make: checked([tools.make, `-j${WIDTH}`], lines) }),
    ...(tools.task && { "go-task": checked([tools.task, `--concurrency=${WIDTH}`, "--output=group"], lines) }),
  });
}

export async function chain(bench) {
  const results = await race(bench, echoes(STEPS, { chained: true }), ROUNDS, [process.execPath, BARE_POOL, STEPS, 1]);
  return ratioLine(`A chain of ${STEPS} \`echo\` steps`, "a bare Node loop", 1.8, results);
}

export async function fanOut(bench) {
  const results = await race(bench, echoes(STEPS, { chained: false }), ROUNDS, [
    process.execPath,
    BARE_POOL,
    STEPS,
    WIDTH,
  ]);
  return ratioLine(`A fan-out of ${STEPS}, ${WIDTH} at once`, "a bare Node pool", 2.2, results);
}

/** Each lane takes 4 s. A runner that waited for whole layers would take 9. */
export async function uneven(bench) {
  const lanes = [
    [1, 3],
    [3, 1],
    [0.5, 0.5, 2.5, 0.5],
  ];
  const steps = lanes.flatMap((sleeps, lane) =>
    sleeps.map((seconds, index) => ({
      id: `l${lane}-${index}`,
      command: `sleep ${seconds}`,
      after: index > 0 ? [`l${lane}-${index - 1}`] : [],
    })),
  );
  const results = await race(bench, steps, 3, () => ({ seconds: 4 }));
  return ratioLine("An uneven graph of sleeps", "its critical path", 1.1, results);
}

export async function growth({ folder, baton }) {
  makeRepository(folder, workflowFiles(echoes(20, { chained: true })));
  const packs = join(folder, ".git/objects/pack");
  const packedBytes = () => {
    git(folder, ["repack", "-adq"]);
    return readdirSync(packs).reduce((sum, name) => sum + statSync(join(packs, name)).size, 0);
  };
  const before = packedBytes();
  await timed(folder, baton("run", "w"));
  const kilobytes = (packedBytes() - before) / 1000;
  return {
    work: "The repository's growth for a 20-step run",
    target: "< 50 kB packed",
    result: `${kilobytes.toFixed(1)} kB`,
    met: kilobytes < 50,
  };
}
