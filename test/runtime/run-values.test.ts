import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { confined, sandboxTest } from "../support/sandbox.js";
import { addOrigin, cloneOf } from "../support/scratch.js";
import { project, scriptedAgent, statuses, step, withNotes, workflowText } from "./support.js";

test("any_success joins branches, and is skipped when none was taken", async () => {
  const join = (id, depends_on) => step(id, "", { depends_on, run_if: "any_success" });
  const repo = project([
    step("taken"),
    step("passed-over", "", { when: "1 == 2" }),
    step("broken", "false", { on_fail: "skip" }),
    { id: "gate", type: "approve", depends_on: "passed-over" },
    join("some", ["taken", "passed-over", "broken"]),
    join("none", ["passed-over", "broken"]),
    join("guarded", ["taken", "gate"]),
  ]);
  expect(statuses(await repo.json("run", "w"))).toMatchObject({ some: "success", none: "skipped", guarded: "skipped" });
});

test("previous reads the last round, and is empty in the first", async () => {
  const output = { schema: { type: "object", required: ["n"], properties: { n: { type: "number" } } } };
  const repo = project([
    {
      id: "rounds",
      type: "loop",
      steps: [
        { id: "early", command: 'echo "{{previous.count.output.n}}/{{previous.late.status}}" >> $OUT/trace' },
        { id: "count", command: `echo '{"n": '$BATON_ITERATION'}'`, output },
        { id: "enough", type: "gate", command: "test {{iteration}} = 3" },
        step("late"),
      ],
    },
  ]);
  expect((await repo.json("run", "w")).status).toBe("success");
  expect(repo.trace()).toEqual(["/", "1/skipped", "2/skipped", "late"]);
});

test("last_run has the outputs of the last success, and of no rehearsal or failure", async () => {
  const repo = project(
    [{ id: "next", command: 'test -z "$BREAK"; echo "{{last_run.outputs.seen}}+"' }],
    { outputs: [{ name: "seen", value: "{{next.output}}" }] },
    { "stubs.yaml": "next: stubbed" },
  );
  expect((await repo.json("run", "w")).outputs).toEqual({ seen: "+" });
  await repo.json("run", "w", "--stubs", "stubs.yaml");
  expect((await repo.json("run", "w", { env: { BREAK: "1" } })).status).toBe("failed");
  expect((await repo.json("run", "w")).outputs).toEqual({ seen: "++" });
});

test("validate places each misuse of revise, previous and last_run", async () => {
  const repo = project(
    [
      step("build", "echo {{previous.build.output}} {{last_run.outputs.totl}}"),
      { id: "ok", type: "approve", depends_on: "build", revise: ["build", "later", "nobody"] },
      { id: "later", prompt: "Hi", depends_on: "ok" },
      { id: "part", uses: "./part.yaml" },
    ],
    { outputs: [{ name: "total", value: "1" }] },
    {
      "workflows/part.yaml": workflowText([step("a", "echo {{last_run.outputs.x}}")], {
        name: "part",
        outputs: [{ name: "x", value: "1" }],
      }),
    },
  );
  const { stdout, stderr } = await repo.baton("validate", "w");
  for (const message of [
    /no last round of "build" here/,
    /last_run.outputs.total/,
    /"build" calls no model/,
    /"ok" revises "later", which is not upstream/,
    /no step has the id "nobody"/,
    /part reads last_run/,
  ])
    expect(stdout + stderr).toMatch(message);
});

test("run_dir travels with the run and its forks, stays out of the work, and goes with prune", async () => {
  const repo = project([
    step("fill", "cd {{run_dir}}; mkdir d; echo 'echo made' > d/tool; chmod +x d/tool; echo > old; ln -s /etc link"),
    { id: "first", type: "approve", depends_on: "fill" },
    step("use", "cd {{run_dir}}; d/tool > new; rm old", { depends_on: "first" }),
    { id: "second", type: "approve", depends_on: "use" },
    step("list", "cd {{run_dir}}; pwd > $OUT/folder; find . -type f | sort; cat new", { depends_on: "second" }),
  ]);
  const origin = addOrigin(repo);
  const { run } = await repo.json("run", "w");
  await repo.json("sync");
  const clone = withNotes(cloneOf(origin), repo.env.OUT);
  expect((await clone.json("approve", run)).waiting).toMatchObject([{ step: "second" }]);
  const listing = "./d/tool\n./new\nmade";
  await repo.json("sync");
  expect((await repo.json("approve", run)).steps.list.output).toBe(listing);
  expect([(await repo.json("changes")).files, repo.git("status", "--porcelain")]).toEqual([[], ""]);

  const [folder] = repo.trace("folder");
  const fork = await repo.json("redo", run, "list", "--fork");
  for (const gate of ["first", "second"]) await repo.json("approve", fork.run, gate);
  expect([(await repo.json("status")).steps.list.output, repo.trace("folder")[0] === folder]).toEqual([listing, false]);
  await repo.json("prune", "--older-than", "0", "--force");
  expect(existsSync(folder)).toBe(false);
});

test("a secret in run_dir stays where it was written", async () => {
  const repo = project([
    step("save", "echo $KEY > {{run_dir}}/key", { secrets: ["KEY"] }),
    { id: "ok", type: "approve", depends_on: "save" },
    step("use", "wc -c < {{run_dir}}/key", { depends_on: "ok" }),
  ]);
  const origin = addOrigin(repo);
  const { run, stderr } = await repo.json("run", "w", { env: { KEY: "a-long-secret-value" } });
  expect(stderr).toContain("{{run_dir}} cannot travel: key holds");
  expect(repo.git("log", "-p", `refs/baton/runs/w/${run}`)).not.toContain("a-long-secret-value");
  const other = withNotes(cloneOf(origin));
  other.git("fetch", "-q", repo.dir, "refs/baton/runs/*:refs/baton/runs/*");
  expect((await other.json("approve", run)).error.message).toContain("did not travel");
  expect((await repo.json("approve", run)).steps.use.output.trim()).toBe("20");
});

sandboxTest("a confined agent writes run_dir, and a command after it reads that", async () => {
  const repo = project(
    [
      { id: "note", type: "agent", prompt: "{{run_dir}}" },
      { id: "read", command: "cat {{run_dir}}/note", depends_on: "note" },
    ],
    {},
    {
      ...scriptedAgent(""),
      "agent.sh": '#!/usr/bin/env bash\nfolder=$(grep -m1 run-dirs); echo hello > "$folder/note"; echo done\n',
    },
  );
  const { steps } = await confined(repo).json("run", "w");
  expect(steps).toMatchObject({ note: { sandboxed: true }, read: { output: "hello" } });
});

test("runs are told apart by their input and any part of their id, and last must be clear", async () => {
  const repo = project([{ id: "ok", type: "approve" }], { inputs: [{ name: "topic" }] });
  const first = await repo.json("run", "w", "-i", "topic=Rename the option");
  const second = await repo.json("run", "w", "-i", "topic=Drop the cache");
  expect((await repo.baton("runs")).stdout).toMatch(/Input.*\n.* Drop the cache .*\n.* Rename the option /);
  const unclear = await repo.json("approve", "last");
  expect(unclear).toMatchObject({ code: 2, runs: [second.run, first.run] });
  expect(unclear.error.message).toContain(`${first.run}  w  Rename the option  at ok`);
  expect((await repo.json("approve", first.run.slice(-6))).run).toBe(first.run);
  expect((await repo.json("approve", "last")).run).toBe(second.run);
});

test("a spent budget's hint raises every limit that the rest needs", async () => {
  const repo = project(
    [{ id: "each", for_each: [..."abcdefghij"], max_parallel: 1, prompt: "{{item}}" }],
    { resources: { max_tokens: 200, max_api_calls: 4 } },
    { "stubs.yaml": "each: {output: x, tokens: 100}" },
  );
  const { stdout } = await repo.baton("run", "w", "--stubs", "stubs.yaml");
  const [, flags] = /baton resume \S+ (--max-tokens \d+ --max-api-calls \d+) /.exec(stdout);
  expect(await repo.json("resume", "last", ...flags.split(" "))).toMatchObject({ code: 0, usage: { tokens: 1000 } });
});
