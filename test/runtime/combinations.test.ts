// Features that are each tested alone elsewhere, put together.
import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { Folder, scratchDir } from "../support/scratch.js";
import { fromRun, project, statuses, step, withNotes, workflowText } from "./support.js";

const edit = (repo, steps, more) => repo.write({ "workflows/w.yaml": workflowText(steps, more) });

test("a `once` step is not repeated for the same item after --adopt, and keeps its output when skipped", async () => {
  const steps = (list) => [
    { id: "list", command: `printf '%s\\n' ${list}` },
    {
      id: "mail",
      depends_on: "list",
      for_each: "{{list.output}}",
      once: true,
      command: "echo {{item}} | tee -a $OUT/trace",
    },
    { id: "sum", depends_on: "mail", command: "echo {{mail.output}}" },
  ];
  const repo = project(steps("ann"));
  await repo.json("run", "w");
  edit(repo, steps("bob ann"));
  expect((await repo.json("resume", "last", "--adopt")).waiting).toMatchObject([{ key: "mail#3/mail", kind: "once" }]);
  expect((await repo.json("force-pass", "last")).steps.sum.output).toBe('["bob","ann"]');
  expect(repo.trace()).toEqual(["ann", "bob"]);
});

test("neither a group's retry nor a resume for something else repeats a `once` step", async () => {
  const inside = [step("mail", "", { once: true }), step("flaky", fromRun(2), { depends_on: "mail" })];
  const repo = project([
    { id: "group", type: "parallel", retry: { max_attempts: 2, delay: 0 }, steps: inside },
    step("other", fromRun(2, "others"), { on_fail: "pause" }),
  ]);
  expect((await repo.json("run", "w")).waiting.map(({ kind }) => kind).sort()).toEqual(["failure", "once"]);
  expect((await repo.json("resume", "last")).waiting).toMatchObject([{ step: "mail" }]);
  const { status } = await repo.json("resume", "last", "--skip");
  expect([status, repo.trace().filter((id) => id === "mail").length]).toEqual(["success", 1]);
});

test("the steps in a container wait out its backoff", async () => {
  const retry = { max_attempts: 2, delay: 0.5 };
  const repo = project([{ id: "group", type: "parallel", retry, steps: [step("flaky", fromRun(2))] }]);
  expect((await repo.json("run", "w")).steps.group.seconds).toBeGreaterThanOrEqual(0.5);
});

test("--adopt sees a removed step and a sub-workflow's new input and outputs, and stays in the checkout", async () => {
  const steps = (...more) => [
    { id: "group", type: "parallel", steps: [step("kept", "echo made > made.txt"), ...more] },
    { id: "part", type: "workflow", uses: "./part.yaml", depends_on: "group" },
    { id: "last", depends_on: "part", command: "echo {{part.output.said}}" },
  ];
  const part = (command, value, inputs = []) => ({
    "workflows/part.yaml": workflowText([step("say", command)], {
      name: "part",
      inputs,
      outputs: [{ name: "said", value }],
    }),
  });
  const repo = project(steps(step("broken", "false", { depends_on: "kept" })), {}, part("echo hi", "{{say.output}}"));
  await repo.json("run", "w");
  const adopted = async () => {
    const { steps: shown, workspace } = await repo.json("resume", "last", "--adopt");
    expect(workspace).toBe(repo.dir);
    return shown.last.output;
  };
  edit(repo, steps());
  expect(await adopted()).toBe("hi");
  repo.write(part("echo hi", "{{say.output}}!"));
  expect(await adopted()).toBe("hi!");
  repo.write(part("echo hi {{who}}", "{{say.output}}!", [{ name: "who", default: "you" }]));
  expect(await adopted()).toBe("hi you!");
  expect(repo.trace()).toEqual(["kept", "broken", "say", "say"]);
});

test("a stand-in runs for each item that fails, and it and a loop pass on their JSON", async () => {
  const json = { output: { type: "json" } };
  const repo = project(
    [
      { id: "get", for_each: ["a", "b"], command: "test {{item}} = a; echo 1", ...json },
      { id: "guess", prompt: "Guess {{item}}", ...json },
      { id: "rounds", type: "loop", until: "OK", steps: [{ id: "judge", prompt: "Judge", ...json }] },
      { id: "show", depends_on: ["get", "rounds"], command: "echo {{get.output}} {{rounds.output.n}}" },
    ],
    { error_handling: { fallback: [{ step_id: "guess", when: "get failed" }] } },
    { "stubs.json": JSON.stringify({ guess: "```json\n[2]\n```", judge: '```json\n{"n": 3}\n```\nOK' }) },
  );
  expect((await repo.json("run", "w", "--stubs", "stubs.json")).steps.show.output).toBe("[1,[2]] 3");
});

test("a step inside a for_each shows the item that needs attention, and any item's fallback", async () => {
  const inside = [
    { id: "get", command: "test {{item}} = b", degrade: "less" },
    { id: "ok", type: "approve", when: "{{item}} == 'a'" },
    { id: "old", command: "false", degrade: "cache", on_fail: "skip" },
  ];
  const repo = project([{ id: "each", type: "parallel", for_each: ["a", "b"], steps: inside }]);
  const run = await repo.json("run", "w");
  expect(statuses(run)).toEqual({ each: "paused", get: "success", ok: "paused", old: "skipped" });
  expect([run.steps.get.degraded, run.steps.old.degraded]).toEqual(["degraded: fixed value", undefined]);
});

test("numbers in files of inputs, stubs and cases stay as typed", async () => {
  const inputs = [
    { name: "tag" },
    { name: "on", type: "list" },
    { name: "n", type: "number" },
    { name: "j", type: "json" },
  ];
  const steps = ["a", "b", "c"].map((id) => ({ id, prompt: "x" }));
  const command = "echo {{tag}} {{on}} {{n}} {{j}} {{a.output}} {{b.output}} {{c.output}} $V";
  const given = "{tag: 1.10, on: [3.10], n: 2.0, j: [0.50]}";
  const stubs = "{a: 007, b: [{output: 2.0, tokens: 1e3}], c: {score: 1.0}}";
  const shown = '1.10 ["3.10"] 2.0 [0.50] 007 2.0 {"score":1.0}';
  const expected = `{steps: {a: {output: 007}, b: Success, show: {output: '${shown} 1.0'}}}`;
  const repo = project(
    [...steps, { id: "show", depends_on: ["a", "b", "c"], command }],
    { inputs },
    {
      "inputs.yaml": given,
      "stubs.yaml": stubs,
      "workflows/w.test.yaml": `cases: [{inputs: ${given}, stubs: ${stubs}, env: {V: 1.0}, expect: ${expected}}]`,
    },
  );
  expect((await repo.json("run", "w", "@inputs.yaml", "--stubs", "stubs.yaml")).steps.show.output).toBe(shown);
  expect((await repo.baton("test", "w")).stdout).toContain("1 of 1");
});

test("started from a git hook, a case and a worktree run leave the hook's repository alone", async () => {
  const repo = project(
    [step("work", "echo new > new.txt; git add new.txt")],
    {},
    { "workflows/w.test.yaml": "cases: [{name: a}]" },
  );
  const state = () => [repo.git("rev-parse", "HEAD"), repo.git("status", "--short")];
  const before = state();
  Object.assign(repo.env, { GIT_DIR: repo.path(".git"), GIT_INDEX_FILE: repo.path(".git/index") });
  expect([(await repo.baton("test")).code, (await repo.json("run", "w", "--worktree")).code]).toEqual([0, 0]);
  expect(state()).toEqual(before);
});

test("a paused run goes on in a copy of its repository, not in the original", async () => {
  const repo = project([
    step("make", "touch made"),
    { id: "ok", type: "approve", depends_on: "make" },
    step("use", "rm made", { depends_on: "ok" }),
  ]);
  await repo.json("run", "w");
  const copy = withNotes(new Folder(scratchDir()));
  cpSync(repo.dir, copy.dir, { recursive: true });
  expect((await copy.json("approve", "last")).status).toBe("success");
  expect([repo.has("made"), copy.has("made")]).toEqual([true, false]);
});

test("an approval in a group that was left out still guards the steps that depend on it", async () => {
  const group = (id, more) => ({ id, type: "parallel", steps: [{ id: `ok-${id}`, type: "approve" }], ...more });
  const after = (id) => step(`after-${id}`, "", { depends_on: id, run_if: "not_failed" });
  const repo = project([
    group("a", { when: "1 == 2" }),
    group("b", { depends_on: "a" }),
    { id: "waived", type: "approve", when: "1 == 2" },
    ...["ok-a", "ok-b", "b", "waived"].map(after),
  ]);
  expect((await repo.json("run", "w")).status).toBe("success");
  expect(repo.trace().sort()).toEqual(["after-b", "after-waived"]);
});

test("for_each reads lines that end in CRLF, the last one too", async () => {
  const repo = project([
    { id: "list", command: "printf 'a\\r\\nb\\r\\n'" },
    { id: "each", depends_on: "list", for_each: "{{list.output}}", command: "echo {{item}}" },
  ]);
  expect((await repo.json("run", "w")).steps.each.output).toBe('["a","b"]');
});

test("a stub whose key has a no-break space after it is refused, and not taken for an answer", async () => {
  const repo = project([step("a")], {}, { "stubs.yaml": "a:\n  - fail:\u00a0true\n" });
  expect((await repo.json("run", "w", "--stubs", "stubs.yaml")).error.message).toMatch(/stubs.yaml:2:10.*no-break/);
});
