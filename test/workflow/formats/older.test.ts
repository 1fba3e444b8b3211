// Files in the Hermes and PraestoClaw formats load and run unchanged.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scriptedAgent, withNotes } from "../../runtime/support.js";
import { addOrigin, IDENTITY, scratchRepo } from "../../support/scratch.js";

const textOf = (name) => readFileSync(join(import.meta.dirname, "fixtures", `${name}.yaml`), "utf8");
const projectOf = (name, files) => withNotes(scratchRepo({ "workflows/w.yaml": textOf(name), ...files }));

/** The first round's edit breaks the tests. `tally` is what the last reviewer does. */
function patchProject(tally) {
  const agent = `case $BATON_STEP in
  edit) echo $BATON_ITERATION > round.txt; git add round.txt; git commit -q --allow-empty -m "Round $BATON_ITERATION"; echo edited;;
  tally) ${tally};;
  last-look) echo SHIP_IT;;
  *) echo done;;
esac
echo $BATON_STEP >> $OUT/trace`;
  const resources = { max_tokens: 2_000_000, max_time: 7200, max_api_calls: 500 };
  const repo = projectOf("praestoclaw-patch", scriptedAgent(agent, { resources }));
  Object.assign(repo.env, IDENTITY);
  repo.write({
    [`${repo.env.HOME}/bin/npm`]: '#!/bin/sh\ntest "$(cat round.txt)" != 1 || { echo 1 failing; exit 1; }\n',
  });
  return { repo, origin: addOrigin(repo), count: (id) => repo.trace().filter((step) => step === id).length };
}

test.each([
  ["hermes-smoke", [["jot"], ["count"]]],
  ["hermes-bulletin", [["tides"], ["chart", "notice"], ["poster"], ["confirm"], ["post"]]],
  ["praestoclaw-patch", [["branch-off"], ["rounds"], ["last-look"], ["send"], ["lessons"]]],
])("%s validates and plans", async (name, layers) => {
  const repo = projectOf(name);
  expect((await repo.json("validate", "w")).valid).toBe(true);
  expect((await repo.json("plan", "w")).layers).toEqual(layers);
});

test("a Hermes file of commands runs", async () => {
  expect(await projectOf("hermes-smoke").json("run", "w")).toMatchObject({
    status: "success",
    outputs: { result: "共 2 个词" },
  });
});

test("a PraestoClaw loop fails its tests, then its review, then passes and pushes the branch", async () => {
  const { repo, origin, count } = patchProject(
    'test $BATON_ITERATION = 3 && echo EVERYONE_AGREES || echo "One issue is left"',
  );
  const run = await repo.json("run", "w", "--input", "name=login");
  expect(run.steps.rounds.rounds.map(({ reason }) => reason)).toEqual([
    "the gate tests failed",
    "tally: the output does not have EVERYONE_AGREES",
    "EVERYONE_AGREES",
  ]);
  expect([run.status, count("edit"), count("inspect"), count("lessons")]).toEqual(["success", 3, 2, 1]);
  expect(repo.git("-C", origin, "log", "-1", "--format=%s", "patch/login")).toBe("Round 3");
});

test("a PraestoClaw loop escalates after its last round, and each recovery does what it says", async () => {
  const { repo, count } = patchProject("echo NOT EVERYONE_AGREES");
  const after = async (...args) => [(await repo.json(...args)).status, count("edit")];
  expect(await after("run", "w", "--input", "name=one")).toEqual(["escalated", 3]);
  expect(await after("resume", "last")).toEqual(["escalated", 4]);
  expect(await after("reset-iteration", "last")).toEqual(["escalated", 7]);
  expect([...(await after("force-pass", "last")), count("lessons")]).toEqual(["success", 7, 1]);
  expect(await after("run", "w", "--input", "name=two")).toEqual(["escalated", 10]);
  expect([...(await after("abort", "last")), count("lessons")]).toEqual(["aborted", 10, 1]);
});

test("a script that knows only the host commands and answer drives a Hermes file, with a restart", async () => {
  const repo = projectOf("hermes-bulletin");
  const done = [];
  async function host(limit) {
    for (let reply = await repo.json("next", "w"); done.length < limit; ) {
      const [task] = reply.ready;
      if (task) {
        for (const path of task.files ?? []) repo.write({ [path]: task.id });
        done.push(task.id);
        reply = await repo.json("report", reply.run, task.step, "--output", `result of ${task.id}`);
      } else if (reply.waiting.length > 0) reply = await repo.json("answer", reply.run, "可以");
      else return reply;
    }
    return undefined;
  }
  await repo.json("execute", "w");
  await host(2);
  const last = await host(Infinity);
  expect([last.status, done]).toEqual(["success", ["tides", "chart", "notice", "poster", "post"]]);
  expect([repo.read(last.outputs.poster), (await repo.json("runs")).length]).toEqual(["result of poster", 1]);
});
