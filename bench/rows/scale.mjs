// Ten times the steps, or the runs, may take twelve times as long.
import assert from "node:assert";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { echoes, workflowFiles } from "../graphs.mjs";
import { alternate, duration, medianSeconds, ratioLine, timed, times, weighed } from "../measure.mjs";
import { git, makeRepository, writeFiles } from "../scratch.mjs";

const SIZES = { small: 1000, large: 10_000 };
const MOST_TIMES = 12;
const MOST_MEGABYTES = 400;

const SHAPES = {
  chain: (count) => echoes(count, { chained: true }),
  "fan-out": (count) => echoes(count, { chained: false }),
  "`for_each`": (count) => [
    { id: "each", command: "echo {{item}}", more: [`for_each: [${[...Array(count).keys()]}]`] },
  ],
};

async function scaleLine(work, rounds, measure) {
  const { small, large } = await alternate(rounds, { small: () => measure("small"), large: () => measure("large") });
  const ratio = medianSeconds(large) / medianSeconds(small);
  const megabytes = Math.max(...large.map((result) => result.megabytes));
  return {
    work,
    target: `≤ ${MOST_TIMES}× its time at 1,000, < ${MOST_MEGABYTES} MB`,
    result: `${times(ratio)} (${duration(medianSeconds(large))}), ${Math.round(megabytes)} MB`,
    met: ratio <= MOST_TIMES && megabytes < MOST_MEGABYTES,
  };
}

/** The last step fails until a file exists, so `resume` has a long journal to read and one step to do. */
async function manySteps({ folder, baton }, shape, rounds) {
  for (const [size, count] of Object.entries(SIZES)) {
    const steps = SHAPES[shape](count - 1);
    const after = shape === "chain" ? [steps.at(-1).id] : steps.map(({ id }) => id);
    makeRepository(join(folder, size), workflowFiles([...steps, { id: "last", command: "test -e ../go", after }]));
  }
  const command = async (path, code, ...args) => {
    const result = await weighed(join(folder, path), baton(...args, "--json"), { code });
    const { layers, steps } = JSON.parse(result.stdout);
    assert(layers?.at(-1).includes("last") || steps.last.attempts > 0);
    return result;
  };
  const line = (name, count, measure) => scaleLine(`\`${name}\`, ${shape} of 10,000 steps`, count, measure);
  return [
    await line("plan", rounds, (size) => command(size, 0, "plan", "w")),
    await line("run", 1, (size) => command(size, 1, "run", "w")),
    await line("status", rounds, (size) => command(size, 1, "status", "last")),
    await line("resume", rounds, (size) => {
      rmSync(join(folder, "copy"), { recursive: true, force: true });
      cpSync(join(folder, size), join(folder, "copy", size), { recursive: true });
      writeFiles(folder, { "copy/go": "" });
      return command(`copy/${size}`, 0, "resume", "last");
    }),
  ];
}

export const longChain = (bench) => manySteps(bench, "chain", 3);
export const wideFanOut = (bench) => manySteps(bench, "fan-out", 1);
export const longForEach = (bench) => manySteps(bench, "`for_each`", 1);

/** Every item of the second fan-out has a `when` that reads the outputs of the whole first. */
export async function whenOverFanOut({ folder, baton, scale }) {
  const large = Math.ceil(3000 * scale);
  const runOf = (count) => {
    const each = `for_each: [${[...Array(count).keys()]}]`;
    const repository = makeRepository(
      join(folder, `${count}`),
      workflowFiles([
        { id: "scan", command: "echo {{item}}", more: [each] },
        { id: "mend", command: "echo {{item}}", after: ["scan"], more: [each, "when: scan.output contains item"] },
      ]),
    );
    return async () => {
      const result = await timed(repository, baton("run", "w", "--json"));
      assert.equal(JSON.parse(result.stdout).steps.mend.status, "success");
      return result;
    };
  };
  const results = await alternate(3, { baton: runOf(large), baseline: runOf(Math.ceil(large / 10)) });
  const work = `${large.toLocaleString("en")} items whose \`when\` reads an earlier fan-out`;
  return ratioLine(work, "its time for a tenth", MOST_TIMES, results);
}

/** One real run, copied under other ids. */
export async function manyRuns({ folder, baton }) {
  for (const [size, count] of Object.entries(SIZES)) {
    const repository = makeRepository(join(folder, size), workflowFiles(echoes(3, { chained: true })));
    const { run } = JSON.parse((await timed(repository, baton("run", "w", "--json"))).stdout);
    const ref = `refs/baton/runs/w/${run}`;
    const summary = git(repository, ["show", `${ref}:state.json`]);
    const copies = Array.from({ length: count - 1 }, (_, index) =>
      [
        `commit ${ref}-${index}`,
        "committer Bench <bench@example.invalid> 1700000000 +0000\ndata 0",
        `from ${ref}^0`,
        `M 100644 inline state.json\ndata <<END\n${summary.replace(run, `${run}-${index}`)}END\n`,
      ].join("\n"),
    );
    git(repository, ["fast-import", "--quiet"], copies.join(""));
  }
  return scaleLine("`runs` at 10,000 runs", 3, async (size) => {
    const result = await weighed(join(folder, size), baton("runs", "--json"));
    assert.equal(JSON.parse(result.stdout).length, SIZES[size]);
    return result;
  });
}
