import { expect, test } from "vitest";
import { mergeMemory } from "../../src/runtime/memory/merge.ts";
import { issueEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";
import { confined, sandboxTest } from "../support/sandbox.js";
import { addOrigin, cloneOf, Folder } from "../support/scratch.js";
import { project, withNotes, workflowText } from "./support.js";

const REF = "refs/baton/memory/w";
const REST = { memory: true, inputs: [{ name: "do" }, { name: "ask", type: "boolean", default: false }] };
const STEPS = [
  { id: "use", env: { DO: "{{do}}" }, command: 'cd {{memory}}; bash -ec "$DO"' },
  { id: "ok", type: "approve", depends_on: "use", when: "ask" },
];

const remembering = (rest) => project(STEPS, { ...REST, ...rest });
const run = (repo, command, ...more) => repo.json("run", "w", "--input", `do=${command}`, ...more);
const paused = async (repo, command) => (await run(repo, command, "--input", "ask=true")).run;
const notes = (repo) => repo.git("show", `${REF}:files/notes.md`);

test("memory is saved by a success alone, whole, and with no secret", async () => {
  const repo = remembering();
  await run(repo, `echo one > notes.md; mkdir a; printf '\\377\\0' > 'a/"笔\n记'; echo : > go; chmod +x go; touch old`);
  expect((await run(repo, "echo lost >> notes.md; false")).status).toBe("failed");
  await repo.json("reject", await paused(repo, "echo lost >> notes.md"));
  repo.write({ "stubs.yaml": "{}" });
  await run(repo, "echo lost >> notes.md", "--stubs", "stubs.yaml");
  const leak = await run(repo, "echo $MY_TOKEN >> notes.md", { env: { MY_TOKEN: "very-secret-value" } });
  expect([leak.status, leak.reason]).toEqual(["failed", expect.stringContaining("not saved: notes.md holds")]);
  expect((await run(repo, "head -c 11000000 /dev/zero > big")).reason).toContain("more than 10 MiB");

  const read = await run(repo, "./go; cat notes.md; od -An -tx1 a/*; rm old");
  expect(read.steps.use.output).toBe("one\n ff 00");
  expect(repo.git("rev-list", "--count", REF)).toBe("2");
  expect((await run(repo, "ls")).steps.use.output).toBe("a\ngo\nnotes.md");
  expect((await repo.baton("plan", "w")).stdout).toContain(`It keeps memory at ${REF}`);
});

test("runs that overlap merge, or the later fails and says why", async () => {
  const repo = remembering();
  await run(repo, "echo one > notes.md; echo 1 > count.json");
  const waiting = [await paused(repo, "echo two >> notes.md"), await paused(repo, "echo 3 > count.json; touch x")];
  await run(repo, "echo three >> notes.md; echo 2 > count.json");
  expect((await repo.json("approve", waiting[0])).status).toBe("success");
  expect(await repo.json("approve", waiting[1])).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("another run changed count.json too"),
  });
  expect([notes(repo), repo.git("ls-tree", "--name-only", `${REF}:files`)]).toEqual([
    "one\nthree\ntwo",
    "count.json\nnotes.md",
  ]);
});

test("a step that is done again writes once, in the memory and in the run's folder", async () => {
  const append = (word) =>
    `echo ${word} | tee -a {{memory}}/notes.md {{run_dir}}/log; touch {{run_dir}}/$RANDOM$RANDOM`;
  const steps = [
    { id: "first", command: append("first") },
    { id: "second", depends_on: "first", command: `${append("second-$TRY")}; test -z "$FAIL"` },
    { id: "show", depends_on: "second", command: "cat {{run_dir}}/log; ls {{run_dir}} | wc -l" },
  ];
  const repo = project(steps, { memory: true });
  await repo.json("run", "w", { env: { TRY: "1", FAIL: "yes" } });
  expect((await repo.json("resume", "last", { env: { TRY: "2" } })).steps.show.output).toBe("first\nsecond-2\n3");
  await repo.json("redo", "last", "second", { env: { TRY: "3" } });
  expect(notes(repo)).toBe("first\nsecond-3");
  const fork = await repo.json("redo", "last", "first", "--fork", { env: { TRY: "4" } });
  expect([fork.steps.show.output, notes(repo)]).toEqual(["first\nsecond-4\n3", "first\nsecond-4"]);
});

test.each([1, 2])("a crash at the end neither loses a save nor repeats it (%i)", async (nth) => {
  const repo = remembering();
  await run(repo, "echo one > notes.md");
  const id = await paused(repo, "echo two >> notes.md");
  const crashed = await repo.baton("approve", id, { env: { BATON_CRASH_AT: `after-ref-moves:${nth}` } });
  await run(repo, "echo three >> notes.md");
  expect(crashed.signal).toBe("SIGKILL");
  await repo.baton("resume", id);
  expect((await repo.json("status", id)).status).toBe("success");
  expect(notes(repo).split("\n").sort()).toEqual(["one", "three", "two"]);
});

test("sync merges two clones' memories, and a shared run saves to origin", async () => {
  const repo = remembering();
  const origin = addOrigin(repo);
  const other = withNotes(cloneOf(origin), repo.env.OUT);
  await run(repo, "echo one >> notes.md");
  await run(other, "echo two >> notes.md");
  const id = await paused(repo, "echo three >> notes.md");
  expect((await repo.json("sync")).memory).toEqual([{ workflow: "w", result: "pushed" }]);
  await other.json("sync");
  await other.json("approve", id);
  await repo.json("sync");
  expect(notes(repo)).toBe("one\ntwo\nthree");

  repo.git("push", "-q", "origin", `:${REF}`);
  expect((await repo.json("sync")).memory[0].message).toContain("origin cleared it");
  expect(repo.git("ls-remote", "origin", REF)).toBe("");
});

test("a private workflow's memory stays with its runs", async () => {
  const repo = remembering({ private: true });
  addOrigin(repo);
  await run(repo, "echo one > notes.md");
  expect((await repo.json("sync")).memory).toMatchObject([{ result: "skipped" }]);
  expect(repo.git("ls-remote", "origin", REF)).toBe("");
});

sandboxTest("on GitHub a writer's run saves the memory, and an outsider's can only read it", async () => {
  const steps = [{ id: "use", command: "cat {{memory}}/* || true; echo seen >> {{memory}}/notes.md || echo refused" }];
  const team = await startTeam({
    "workflows/w.yaml": workflowText(steps, { memory: true, trigger: { event: "issues", allow: "anyone" } }),
  });
  const env = { PATH: confined(new Folder()).env.PATH };
  const opened = (user) =>
    team.actionsRun("w", issueEvent(team.repo, team.repo.addIssue({ user }))).job("start", { env });
  await opened("alice");
  expect((await opened("mallory")).log).toMatch(/\[use\] seen[\s\S]*\[use\] refused/);
  expect(notes(team.repo)).toBe("seen");
});

test.each([
  ["edits apart", "a.json", ["1\n2\n3\n", "0\n2\n3\n", "1\n2\n4\n"], "0\n2\n4\n"],
  ["two new logs", "a.jsonl", [undefined, "1\n", "2\n"], "1\n2\n"],
  ["the same event twice", "a.log", ["1\n", "1\n2\n", "1\n2\n"], "1\n2\n2\n"],
  ["the same new note", "a.md", [undefined, "1\n", "1\n"], "1\n"],
  ["the same trim", "a.log", ["1\n2\n", "2\n", "2\n"], "2\n"],
  ["a last line that was redone, and a later one", "a.md", ["1\n2\n", "1\n2\n3\n", "1\nb\n"], "1\nb\n3\n"],
  ["two rewrites", "a.md", ["1\n", "2\n", "3\n"], "conflict"],
  ["two new documents", "a.json", [undefined, "1\n", "2\n"], "conflict"],
  ["an edit and a removal", "a.md", ["1\n", undefined, "1\n2\n"], "conflict"],
  ["a removal", "a.md", ["1\n", "1\n", undefined], undefined],
])("merges %s", async (_, path, texts, expected) => {
  const sides = texts.map((text) => new Map(text ? [[path, { bytes: Buffer.from(text), executable: false }]] : []));
  const { files, conflicts } = await mergeMemory(...sides);
  expect(conflicts.length > 0 ? "conflict" : files.get(path)?.bytes.toString()).toBe(expected);
});
