import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { addOrigin, cloneOf, IDENTITY } from "../support/scratch.js";
import { project, step, withNotes } from "./support.js";

const gate = (id, after) => ({ id, type: "approve", depends_on: after });

function twoClones(steps, files = {}, ...cloneFlags) {
  const first = project(
    steps,
    {},
    { "tracked.txt": "old\n", "gone.txt": "", ".gitignore": "build/\n*.log\n", ...files },
  );
  Object.assign(first.env, IDENTITY);
  const origin = addOrigin(first);
  return { first, origin, second: withNotes(cloneOf(`file://${origin}`, ...cloneFlags), first.env.OUT) };
}

const WORK = `git checkout -q -b feature; echo c > committed.txt; git add committed.txt; git commit -q -m "Add a file"
echo new > tracked.txt; rm gone.txt; echo u > untracked.txt; mkdir build; echo b > build/app; echo l > debug.log`;
const SHOW = "git branch --show-current; git log -1 --format=%s; git status --short; cat tracked.txt build/app; ls";
const HANDED_OVER = [
  step("work", WORK, { artifacts: ["build"] }),
  gate("ok", "work"),
  step("show", SHOW, { depends_on: "ok" }),
];
const SHOWN = [
  "Add a file",
  " D gone.txt",
  " M tracked.txt",
  "?? untracked.txt",
  "new",
  "b",
  "build",
  "committed.txt",
  "tracked.txt",
  "untracked.txt",
  "workflows",
];

test.each([[[]], [["--depth=1"]]])(
  "a run paused in one clone is finished in another (%j), with its commits and uncommitted files",
  async (flags) => {
    const { first, second } = twoClones(HANDED_OVER, {}, ...flags);
    first.write({ "private-notes.txt": "older than the run" });
    const { run } = await first.json("run", "w");
    expect((await second.json("sync")).runs).toEqual([]);
    expect((await first.json("sync")).runs).toMatchObject([{ run, result: "pushed" }]);
    expect((await second.json("sync")).runs).toMatchObject([{ run, result: "fetched" }]);
    expect((await second.json("approve", "last")).steps.show.output.split("\n")).toEqual(["feature", ...SHOWN]);
    await first.json("sync");
    expect([(await first.json("status", run)).status, first.trace()]).toEqual(["success", ["work", "show"]]);
  },
);

test("a clone with work of its own keeps it, and the run goes on in a worktree", async () => {
  const { first, second } = twoClones(HANDED_OVER);
  first.commit({}, "Not pushed");
  const { run } = await first.json("run", "w");
  await first.json("sync", "--yes");
  second.write({ "tracked.txt": "mine" });
  expect((await second.json("approve", run)).steps.show.output.split("\n")).toEqual(["feature", ...SHOWN]);
  expect([second.read("tracked.txt"), second.git("branch", "--show-current")]).toEqual(["mine", "main"]);
});

test("a run goes there and back again", async () => {
  const append = (id, after) => step(id, `echo ${id} >> story.txt; cat story.txt`, { depends_on: after });
  const { first, second } = twoClones([
    append("one", []),
    gate("a", "one"),
    append("two", "a"),
    gate("b", "two"),
    append("three", "b"),
  ]);
  const { run } = await first.json("run", "w");
  await first.json("sync");
  await second.json("approve", run);
  expect(await first.json("approve", run)).toMatchObject({
    workspace: expect.stringContaining("/worktrees/"),
    steps: { three: { output: "one\ntwo\nthree" } },
  });
});

test("of two clones that approve at once, one acts", async () => {
  const { first, second } = twoClones([gate("ok", []), step("ship", "", { depends_on: "ok" })]);
  const { run } = await first.json("run", "w");
  await first.json("sync");
  await second.json("sync");
  const results = await Promise.all([first.json("approve", run), second.json("approve", run)]);
  expect([results.map(({ code }) => code).sort(), first.trace()]).toEqual([[0, 1], ["ship"]]);
});

test("taking a run over needs --take-over, and the superseded executor stops", async () => {
  const slow = step("slow", "test -e $OUT/go || { echo waiting; read < $OUT/latch; }", { depends_on: "ok" });
  const { first, second } = twoClones([gate("ok", []), slow, step("last", "", { depends_on: "slow" })]);
  const release = first.latch();
  const { run } = await first.json("run", "w");
  await first.json("sync");
  const running = first.start("approve", run, "--verbose");
  await running.printed("slow | waiting");
  first.write({ [first.out("go")]: "" });
  expect((await second.json("resume", run)).error).toMatchObject({
    message: expect.stringContaining("is claimed by the host"),
    hint: expect.stringContaining("--take-over"),
  });
  expect((await second.json("resume", run, "--take-over")).status).toBe("success");
  await release();
  expect(await running.done).toMatchObject({ code: 1, stderr: expect.stringContaining("another executor took over") });
  expect([first.trace(), (await first.json("status", run)).status]).toEqual([["slow", "slow", "last"], "success"]);
});

test.each([
  ["the claim of a resume that is killed too", true],
  ["a sync after a resume that found nothing to do", false],
])("steps that finished before a crash reach origin with their files, through %s", async (_, sharedFirst) => {
  const make = step("make", "echo made > made.txt", { depends_on: "go" });
  const use = step("use", "cat made.txt", { depends_on: sharedFirst ? "make" : "ok" });
  const { first, second } = twoClones([gate("go", []), make, ...(sharedFirst ? [] : [gate("ok", "make")]), use]);
  const crashAt = (point) => ({ env: { BATON_CRASH_AT: point } });
  const { run } = await first.json("run", "w");
  if (sharedFirst) {
    await first.json("sync");
    await first.baton("approve", run, crashAt("before-step-starts:2"));
    await first.baton("resume", run, crashAt("before-step-starts:1"));
  } else {
    await first.baton("approve", run, crashAt("after-log-write:3"));
    await first.json("resume", run);
    await first.json("sync");
  }
  const { steps } = await second.json(sharedFirst ? "resume" : "approve", run, "--take-over");
  expect([steps.use.output, first.trace()]).toEqual(["made", ["make", "use"]]);
});

test("a run is shared once origin has it, even if the sync that pushed it never heard so", async () => {
  const { first, second } = twoClones([gate("ok", []), step("ship", "", { depends_on: "ok" })]);
  const { run } = await first.json("run", "w");
  expect((await first.baton("sync", { env: { BATON_CRASH_AT: "after-push" } })).signal).toBe("SIGKILL");
  expect((await second.json("approve", run)).status).toBe("success");
  expect([(await first.json("approve", run)).code, first.trace()]).toEqual([1, ["ship"]]);
});

test("sync keeps both sides of a conflict, and a person picks", async () => {
  const { first, second, origin } = twoClones([gate("ok", [])]);
  const { run } = await first.json("run", "w");
  // Copied by hand, so neither clone knows that the other has it.
  second.git("fetch", "-q", first.dir, "refs/baton/runs/*:refs/baton/runs/*");
  await first.json("approve", run);
  await second.json("reject", run);
  await first.json("sync");
  const theirs = first.git("-C", origin, "rev-parse", `refs/baton/runs/w/${run}`);
  expect(await second.json("sync")).toMatchObject({ code: 1, runs: [{ result: "conflict" }] });
  expect([
    (await second.json("status", run)).status,
    first.git("-C", origin, "rev-parse", `refs/baton/runs/w/${run}`),
  ]).toEqual(["aborted", theirs]);
  expect((await second.json("sync", run, "--keep", "origin")).code).toBe(0);
  expect([(await second.json("status", run)).status, second.git("for-each-ref", "refs/baton/set-aside")]).toEqual([
    "success",
    expect.stringContaining(run),
  ]);
});

test("a shared run is not acted on while origin cannot be reached", async () => {
  const { first, origin } = twoClones([gate("ok", []), step("ship", "", { depends_on: "ok" })]);
  await first.json("run", "w");
  await first.json("sync");
  renameSync(origin, `${origin}-away`);
  expect([(await first.json("approve", "last")).code, first.trace()]).toEqual([1, []]);
  renameSync(`${origin}-away`, origin);
  expect((await first.json("approve", "last")).status).toBe("success");
});

test("a workspace that holds a secret is not handed over until it is mended", async () => {
  const env = { TOKEN: "s3cret-value-123" };
  const { first, second, origin } = twoClones([
    step("leak", "echo $TOKEN > config.txt; echo ok > other.txt", { secrets: ["TOKEN"] }),
    gate("ok", "leak"),
    step("use", "cat config.txt other.txt", { depends_on: "ok" }),
  ]);
  const { run, workspace } = await first.json("run", "w", "--worktree", { env });
  expect(await first.json("sync", { env })).toMatchObject({
    code: 1,
    runs: [{ result: "refused", message: expect.stringContaining("config.txt holds the value of $TOKEN") }],
  });
  // Without the variable the value cannot be looked for, so the doubt keeps it here.
  expect((await first.json("sync")).runs[0].result).toBe("refused");
  expect((await first.write({ [`${workspace}/config.txt`]: "mended\n" }).json("sync", { env })).code).toBe(0);
  expect((await second.json("approve", run)).steps.use.output).toBe("mended\nok");
  for (const folder of [origin, second.dir])
    expect(first.git("-C", folder, "cat-file", "--batch-all-objects", "--batch")).not.toContain(env.TOKEN);
});

test("a workspace past the size limit stays where it is", async () => {
  const { first } = twoClones([
    step("big", `touch big.bin; node -e 'fs.truncateSync("big.bin", 300 * 2 ** 20)'`),
    gate("ok", "big"),
  ]);
  await first.json("run", "w");
  expect((await first.json("sync")).runs[0].message).toContain("300 MiB, and the limit is 50 MiB");
  expect((await first.json("approve", "last")).status).toBe("success");
});

test("a run pruned on origin does not come back with another clone's sync", async () => {
  const { first, second, origin } = twoClones([step("a")]);
  await first.json("run", "w");
  await first.json("sync");
  await second.json("sync");
  expect((await first.json("prune", "--keep", "0", "--origin")).pruned_on_origin).toHaveLength(1);
  expect([
    (await second.json("sync")).runs[0].result,
    first.git("-C", origin, "for-each-ref", "refs/baton/runs"),
  ]).toEqual(["pruned", ""]);
});
