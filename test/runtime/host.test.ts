import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addOrigin, cloneOf } from "../support/scratch.js";
import { project, step, withNotes, workflowText } from "./support.js";

const ready = (reply) => reply.ready.map(({ step }) => step);

test("a host is handed steps with their values filled in, and picks up again with next", async () => {
  const repo = project(
    [
      step("list", "printf %s {{topic}}"),
      { id: "find", skill: "the-hosts-own", prompt: "Find {{topic}}", toolsets: ["web"] },
      { id: "sum", depends_on: ["list", "find"], prompt: "Sum up" },
      { id: "ok", type: "approve", depends_on: "sum" },
      step("send", "", { depends_on: "ok" }),
    ],
    { inputs: [{ name: "topic" }] },
  );
  const topic = `it's $(x) "new"\n新闻`;
  const first = await repo.json("execute", "w", JSON.stringify({ topic }));
  expect([first.code, ready(first), repo.trace()]).toEqual([0, ["list", "find"], []]);
  expect(first.instructions.map(({ id }) => id)).toEqual(["list", "find", "sum", "ok", "send"]);
  expect(execFileSync("bash", ["-c", first.ready[0].command], { env: repo.env, encoding: "utf8" })).toBe(topic);
  expect((await repo.json("parallel", "w")).batches).toEqual([["list", "find"], ["sum"], ["ok"], ["send"]]);
  expect((await repo.json("delegate", first.run)).tasks[1]).toMatchObject({
    goal: `Find ${topic}`,
    toolsets: ["web"],
    context: expect.stringContaining("the-hosts-own"),
  });

  expect((await repo.json("report", "last", "sum", "early")).error.message).toBe("sum is not ready: it is pending");
  await repo.json("report", "last", "list", "--output-file", "-", { stdin: "a list\n" });
  expect(await repo.json("next", "w")).toMatchObject({ run: first.run, ready: [{ step: "find" }] });
  expect(
    (await repo.json("report", "last", "find", "--output", "three finds", "--tokens", "40")).ready[0].brief,
  ).toMatch(/a list[\s\S]*three finds/);
  expect((await repo.json("report", "last", "find", "again")).error.message).toBe("find is not ready: it is success");
  expect(await repo.json("report", "last", "sum", "short")).toMatchObject({
    code: 3,
    ready: [],
    waiting: [{ step: "ok" }],
  });
  expect((await repo.json("report", "last", "ok", "yes")).error.message).toContain("only a person");
  expect(ready(await repo.json("approve", "last"))).toEqual(["send"]);
  expect(await repo.json("report", "last", "send")).toMatchObject({
    status: "success",
    usage: { tokens: 40, api_calls: 2 },
  });
});

test("verdicts, retries, merges and budgets hold for a host", async () => {
  const steps = [
    { id: "review", prompt: "Review", output: { schema: "review" }, retry: { max_attempts: 2, delay: 0 } },
    { id: "merge", type: "merge_reviews" },
    { id: "lead", prompt: "Decide" },
  ];
  const repo = project([{ id: "rounds", type: "loop", until: "SHIP", steps }], { resources: { max_tokens: 100 } });
  expect(ready(await repo.json("next", "w"))).toEqual(["rounds#1/review"]);
  expect((await repo.json("report", "last", "review", "Looks fine to me")).steps.review.attempts).toBe(2);
  expect(await repo.json("report", "last", "review", "[]")).toMatchObject({
    ready: [{ id: "lead" }],
    steps: { merge: { status: "success" } },
  });
  expect(await repo.json("report", "last", "lead", "Do not SHIP", "--tokens", "150")).toMatchObject({
    ready: [],
    waiting: [{ kind: "budget" }],
  });
  expect(ready(await repo.json("resume", "last", "--max-tokens", "500"))).toEqual(["rounds#2/review"]);
  await repo.json("report", "last", "review", "--fail", "no network");
  expect(await repo.json("report", "last", "review", "--fail")).toMatchObject({ code: 1, status: "failed" });
});

test("a run that Baton drives takes no report", async () => {
  const repo = project([{ id: "ok", type: "approve" }, step("ship", "", { depends_on: "ok" })]);
  await repo.json("run", "w");
  expect((await repo.json("report", "last", "ship")).error.message).toContain("Baton itself does the steps");
});

test("a host works in a prepared workspace, whose files travel with the run", async () => {
  const steps = [
    step("make"),
    { id: "ok", type: "approve", depends_on: "make" },
    step("use", "", { depends_on: "ok" }),
  ];
  const repo = project(steps, { workspace: "worktree", prepare: "pwd >> $OUT/trace" });
  const origin = addOrigin(repo);
  const { workspace } = await repo.json("execute", "w");
  expect(workspace).not.toBe(repo.dir);
  repo.write({ [join(workspace, "made.txt")]: "by the host" });
  await repo.json("report", "last", "make");
  await repo.json("sync");

  const other = withNotes(cloneOf(origin), repo.env.OUT);
  await other.json("sync");
  const there = await other.json("approve", "last");
  expect([ready(there), other.read(join(there.workspace, "made.txt"))]).toEqual([["use"], "by the host"]);
  expect(repo.trace()).toEqual([workspace, there.workspace]);
});

test("a host's loop stalls only when its files stay the same", async () => {
  const repo = project([{ id: "rounds", type: "loop", stall_after: 2, steps: [step("check", "", { type: "gate" })] }]);
  await repo.json("execute", "w");
  await repo.json("report", "last", "check", "--fail");
  repo.write({ "mended.txt": "a try" });
  expect(ready(await repo.json("report", "last", "check", "--fail"))).toEqual(["rounds#3/check"]);
  expect((await repo.json("report", "last", "check", "--fail")).status).toBe("escalated");
});

test("--adopt takes back a step that is behind its approval again", async () => {
  const rest = [{ id: "ok", type: "approve", depends_on: "build" }, step("ship", "", { depends_on: "ok" })];
  const repo = project([step("build"), ...rest]);
  await repo.json("execute", "w");
  await repo.json("report", "last", "build");
  expect(ready(await repo.json("approve", "last"))).toEqual(["ship"]);
  repo.write({ "workflows/w.yaml": workflowText([step("build", "echo edited"), ...rest]) });
  expect(ready(await repo.json("resume", "last", "--adopt"))).toEqual(["build"]);
});

test("a fan-out starts no more model steps than the budget has calls", async () => {
  const repo = project([{ id: "ask", for_each: [1, 2, 3, 4], prompt: "x" }], { resources: { max_api_calls: 2 } });
  expect(ready(await repo.json("execute", "w"))).toEqual(["ask#1/ask", "ask#2/ask"]);
  repo.write({ "stubs.yaml": "ask: yes" });
  expect(await repo.json("run", "w", "--stubs", "stubs.yaml")).toMatchObject({ code: 3, usage: { api_calls: 2 } });
});

test("with --model-steps-only Baton runs the commands, and tells the host only what is new", async () => {
  const repo = project([
    step("list", "echo listed"),
    { id: "one", depends_on: "list", prompt: "First" },
    { id: "two", depends_on: "list", prompt: "Second" },
    step("check", "echo {{one.output}} >> $OUT/trace", { depends_on: "one" }),
    { id: "sum", depends_on: ["check", "two"], prompt: "Sum up" },
    { id: "ok", type: "approve", depends_on: "sum" },
    step("send", "", { depends_on: "ok" }),
  ]);
  const first = await repo.json("execute", "w", "--model-steps-only");
  expect([ready(first), first.finished, repo.trace()]).toEqual([
    ["one", "two"],
    [{ step: "list", status: "success" }],
    ["list"],
  ]);
  expect(first.ready[0].brief).toContain("listed");
  expect([first.steps, first.instructions]).toEqual([undefined, undefined]);

  const second = await repo.json("report", "last", "one", "an answer");
  expect([second.finished.map(({ step }) => step), second.ready, second.outstanding]).toEqual([
    ["one", "check"],
    [],
    ["two"],
  ]);
  expect(ready(await repo.json("next", "w"))).toEqual(["two"]);
  expect((await repo.json("report", "last", "send")).error.message).toContain("send is not ready");
  expect(ready(await repo.json("report", "last", "two", "another"))).toEqual(["sum"]);
  expect(await repo.json("report", "last", "sum", "short")).toMatchObject({ code: 3, waiting: [{ step: "ok" }] });
  expect(await repo.json("approve", "last")).toMatchObject({ status: "success", finished: [{ step: "send" }] });
  expect(repo.trace()).toEqual(["list", "check", "an answer", "send"]);

  await repo.json("execute", "w");
  expect((await repo.json("next", "w", "--model-steps-only")).error.message).toContain("began without");
});
