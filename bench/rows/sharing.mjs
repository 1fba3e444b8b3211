// Ten times the runs may take twelve times as long to push, or to prune.
import assert from "node:assert";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { echoes, workflowFiles } from "../graphs.mjs";
import { alternate, ratioLine, timed } from "../measure.mjs";
import { git, makeRepository } from "../scratch.mjs";

const RUNS = 3000;
const ROUNDS = 3;
const MOST_TIMES = 12;
const REFS = "refs/baton/runs/";

export async function sharing({ folder, baton, scale }) {
  const first = makeRepository(join(folder, "first"), workflowFiles(echoes(3, { chained: true })));
  const { run } = JSON.parse((await timed(first, baton("run", "w", "--json"))).stdout);
  const paths = git(first, ["ls-tree", "-r", "--name-only", `${REFS}w/${run}`]).match(/.+/g);
  const files = paths.map((path) => [path, git(first, ["show", `${REFS}w/${run}:${path}`])]);
  const copy = (id) => [
    `commit ${REFS}w/${id}\ncommitter Bench <bench@example.invalid> 1700000000 +0000\ndata 0\n`,
    ...files.map(([path, text]) => `M 100644 inline ${path}\ndata <<END\n${text.replaceAll(run, id).trimEnd()}\nEND\n`),
  ];
  const [origin, clone] = [join(folder, "origin"), join(folder, "clone")];
  const onOrigin = () => git(origin, ["for-each-ref", REFS]).split("\n").length - 1;
  /** Times a push of this many copies of the run, from a new clone to a new origin. */
  const push = async (count, command) => {
    for (const path of [origin, clone]) rmSync(path, { recursive: true, force: true });
    git(folder, ["clone", "-q", "--bare", "--no-local", "--config", "receive.autogc=false", first, origin]);
    git(folder, ["clone", "-q", origin, clone]);
    git(
      clone,
      ["fast-import", "--quiet"],
      Array.from({ length: count }, (_, at) => copy(`${run}-${at}`).join("")).join(""),
    );
    const result = await timed(clone, command);
    assert.equal(onOrigin(), count);
    return result;
  };
  const syncAndPrune = async (count) => {
    const { seconds } = await push(count, baton("sync"));
    const prune = await timed(clone, baton("prune", "--origin", "--older-than", "0"));
    assert.equal(onOrigin(), 0);
    return { seconds, prune };
  };
  const count = Math.ceil(RUNS * scale);
  const { small, large, plain } = await alternate(ROUNDS, {
    small: () => syncAndPrune(Math.ceil(count / 10)),
    large: () => syncAndPrune(count),
    plain: () => push(count, ["git", "push", "-q", "origin", `${REFS}*:${REFS}*`]),
  });
  const runs = `${count.toLocaleString("en")} runs`;
  const [baseline, pruned] = [small, large].map((results) => results.map(({ prune }) => prune));
  return [
    ratioLine(`\`sync\` pushing ${runs}`, "its time for a tenth", MOST_TIMES, { baton: large, baseline: small }),
    ratioLine("The same", "`git push`", 3, { baton: large, baseline: plain }),
    ratioLine(`\`prune --origin\` of ${runs}`, "its time for a tenth", MOST_TIMES, { baton: pruned, baseline }),
  ];
}
