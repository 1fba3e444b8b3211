import { expect, test } from "vitest";
import { widthOf } from "../../src/base/text/width.js";
import { project, scriptedAgent } from "../runtime/support.js";
import { addOrigin, scratchRepo } from "../support/scratch.js";
import { terminal } from "../support/terminal.js";

const [ENTER, DOWN, CTRL_C] = ["\r", "\x1b[B", "\x03"];
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours start with an escape
const COLOUR = /\x1b\[3\dm/;

const FILES = {
  "workflows/gated.yaml": `name: gated
description: 每天早上收集人工智能新闻，整理成摘要，然后发布到公众号上面去
steps:
  - {id: 收集, command: touch started}
  - {id: sign-off, type: approve, depends_on: [收集], prompt: Publish the summary to every reader of the newsletter?}
  - {id: publish, depends_on: [sign-off], command: touch published}
`,
  "workflows/stuck.yaml": `name: stuck
steps:
  - {id: rounds, type: loop, max_iterations: 1, steps: [{id: check, type: gate, command: test -e mended}]}
`,
  "workflows/slow.yaml": "name: slow\nsteps:\n  - {id: hold, command: echo holding; tail -f /dev/null}\n",
};

test.each([
  ["no", "n", 1],
  ["Ctrl-C", CTRL_C, 130],
])("run shows the plan and asks first, and %s starts nothing", async (_, keys, exitCode) => {
  const repo = scratchRepo(FILES);
  const { type, done } = terminal(repo, "run gated");
  await type("Run gated?", keys);
  expect(await done).toMatchObject({ code: exitCode, screen: expect.stringContaining("3 steps in 3 layers") });
  expect([repo.has("started"), repo.git("for-each-ref", "refs/baton")]).toEqual([false, ""]);
});

test("an approval is given in place, and recorded", async () => {
  const repo = scratchRepo(FILES);
  const { type, done } = terminal(repo, "run gated");
  await type("Run gated?", ENTER);
  await type("What now?", DOWN + ENTER);
  expect([(await done).code, repo.has("published")]).toEqual([0, true]);
  expect((await repo.baton("status", "--json")).json.decisions).toMatchObject([
    { step: "sign-off", choice: "approve" },
  ]);
});

test("at an approval a person sees the changes, sends the work back and approves", async () => {
  const repo = project(
    [
      { id: "plan", type: "agent", prompt: "Plan it." },
      { id: "ok", type: "approve", depends_on: "plan", when: "at_terminal" },
    ],
    {},
    scriptedAgent('echo "$brief" | grep -c Shorter >> plan.txt; echo Planned'),
  );
  const { type, done } = terminal(repo, "run w");
  await type("Run w?", ENTER);
  await type("show the changes", DOWN.repeat(4) + ENTER);
  await type(/\+\+\+ b\/plan\.txt.*show the changes/s, DOWN.repeat(2) + ENTER);
  await type("What should change?", `Shorter${ENTER}`);
  await type(/waits for approval.*show the changes/s, DOWN + ENTER);
  expect((await done).code).toBe(0);
  expect((await repo.json("changes")).patch).toContain("+0\n+1");
  expect((await repo.json("run", "w")).steps.ok.status).toBe("skipped");
});

test("keys that were typed before a question do not answer it", async () => {
  const repo = scratchRepo({
    "workflows/w.yaml": `name: w
steps:
  - {id: hold, command: "mkfifo release; echo holding; cat release"}
  - {id: sign-off, type: approve, depends_on: [hold]}
`,
  });
  const { type, done } = terminal(repo, "run w");
  await type("Run w?", "y");
  await type("holding", `${DOWN}${ENTER}zzz`);
  await type("zzz", "");
  repo.write({ release: "" });
  await type("What now?", ENTER);
  expect((await done).code).toBe(3);
});

test("neither Enter, Ctrl-C nor --yes passes a gate", async () => {
  const repo = scratchRepo(FILES);
  const waits = { code: 3, screen: expect.stringContaining("baton approve ") };
  expect(await terminal(repo, "run gated --yes").done).toMatchObject(waits);
  for (const keys of [ENTER, DOWN + CTRL_C]) {
    const { type, done } = terminal(repo, "run gated");
    await type("Run gated?", ENTER);
    await type("What now?", keys);
    expect(await done).toMatchObject(waits);
  }
  expect([repo.has("started"), repo.has("published")]).toEqual([true, false]);
});

test("an escalation is answered in place with one more round", async () => {
  const repo = scratchRepo(FILES);
  const { type, done } = terminal(repo, "run stuck");
  await type("Run stuck?", ENTER);
  await type("What now?", "");
  repo.write({ mended: "" });
  await type("", DOWN + ENTER);
  expect(await done).toMatchObject({ code: 0, screen: expect.stringContaining("round 2: passed") });
});

test("an open question holds no lock, and once it is answered elsewhere it aborts nothing", async () => {
  const repo = scratchRepo(FILES);
  const { type, done } = terminal(repo, "run stuck");
  await type("Run stuck?", ENTER);
  await type("What now?", "");
  await repo.baton("resume", "last");
  await type("", DOWN.repeat(4) + ENTER);
  expect(await done).toMatchObject({ code: 1, screen: expect.stringContaining("no longer open") });
  expect((await repo.baton("status", "--json")).json.status).toBe("escalated");
});

test("a step's latest line shows live, and Ctrl-C leaves a run that can be resumed", async () => {
  const { type, done } = terminal(scratchRepo(FILES), "run slow --yes");
  await type("holding", CTRL_C);
  expect(await done).toMatchObject({ code: 130, screen: expect.stringContaining("baton resume ") });
});

test("Ctrl-C at init's offer writes nothing", async () => {
  const repo = scratchRepo();
  const { type, done } = terminal(repo, "init");
  await type("Which built-in", CTRL_C);
  expect([(await done).code, repo.git("status", "--porcelain")]).toEqual([130, ""]);
});

test("reports fit in 42 columns, and NO_COLOR turns their colours off", async () => {
  const repo = scratchRepo(FILES);
  for (const command of ["run gated --yes", "runs", "list", "plan gated", "versions gated", "logs last nope"]) {
    const { screen, raw } = await terminal(repo, command, { columns: 42, env: { NO_COLOR: "1" } }).done;
    const tooWide = screen.split("\n").filter((line) => widthOf(line) > 42);
    expect([command, screen.length > 0, tooWide, COLOUR.test(raw)]).toEqual([command, true, [], false]);
  }
  expect((await terminal(repo, "status").done).raw).toMatch(COLOUR);
});

test("sync says what it is doing on a terminal, and not in a pipe", async () => {
  const repo = scratchRepo(FILES);
  addOrigin(repo);
  expect((await terminal(repo, "sync").done).screen).toContain("Syncing runs with origin");
  expect((await repo.baton("sync")).stderr).toBe("");
});

test("with no sandbox to be had, a terminal asks once, and a no starts nothing", async () => {
  const repo = project([{ id: "fix", type: "agent", prompt: "Go." }], {}, scriptedAgent("echo done"));
  delete repo.env.BATON_SANDBOX;
  const declined = terminal(repo, "run w");
  await declined.type("without a sandbox", ENTER);
  expect([(await declined.done).code, repo.git("for-each-ref", "refs/baton")]).toEqual([1, ""]);
  const agreed = terminal(repo, "run w");
  await agreed.type("without a sandbox", "y");
  await agreed.type("Run w?", "y");
  expect((await agreed.done).code).toBe(0);
  expect((await repo.json("run", "w")).steps.fix).toMatchObject({ status: "success", sandboxed: false });
});

test("prune leaves a run that went on while it was asking", async () => {
  const repo = project([
    { id: "check", command: "test -e $OUT/mended" },
    { id: "ok", type: "approve", depends_on: "check" },
  ]);
  await repo.json("run", "w");
  const { type, done } = terminal(repo, "prune --keep 0");
  await type("Remove 1 ended run", "");
  await repo.write({ [repo.out("mended")]: "" }).json("resume", "last");
  await type("", "y");
  expect([(await done).screen, (await repo.json("status")).status]).toEqual([
    expect.stringContaining("Removed 0 ended runs"),
    "paused",
  ]);
});
