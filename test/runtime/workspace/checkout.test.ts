// Runs that act among a person's own files.
import { expect, test } from "vitest";
import { project, step, workflowText } from "../support.js";
import { gate, pathsOf, published, shared, stateOf } from "./support.js";

test("only what changed while steps acted is stored, however they commit or change the ignore rules", async () => {
  const first = "echo RUN-1 > made.txt; echo RUN >> both.txt; : > .gitignore; cat mine.txt";
  const second = "echo RUN-2 > later.txt; git add -A; git commit -qm all";
  const { repo, origin, clone } = shared(
    [
      step("first", first),
      gate("a", "first"),
      step("second", second, { depends_on: "a" }),
      gate("b", "second"),
      step("show", "cat made.txt later.txt both.txt mine.txt; ls -A", { depends_on: "b" }),
    ],
    {},
    { "mine.txt": "base\n", "both.txt": "base\n", ".gitignore": ".env\ncache/\n" },
  );
  repo.write({ "mine.txt": "PERSON-1", "both.txt": "PERSON-2\n", ".env": "PERSON-3", "cache/x": "PERSON-4" });
  const { run, steps } = await repo.json("run", "w");
  expect(steps.first.output).toBe("PERSON-1");
  await repo.json("sync");
  repo.write({ "note.txt": "PERSON-5", "committed.txt": "PERSON-6" }).git("add", "committed.txt");
  repo.git("commit", "-qm", "Mine");
  await repo.json("approve", run, "--accept-changes");

  const changes = await repo.json("changes", run);
  expect(pathsOf(changes)).toEqual([".gitignore", "later.txt", "made.txt"]);
  expect(changes.left_behind).toEqual(expect.arrayContaining(["both.txt", ".env"]));
  const other = clone();
  const before = stateOf(other);
  const done = await other.json("approve", run);
  expect(done.steps.show.output).toMatch(/^RUN-1\nRUN-2\nbase\nbase\n/);
  expect(done.stderr).toContain("These stayed where the run was before: .env, both.txt, cache/x, mine.txt, note.txt");
  expect(stateOf(other)).toEqual(before);
  const bytes = published(origin);
  expect([bytes.includes("RUN-2"), bytes.match(/PERSON-[2-6]/)]).toEqual([true, null]);
});

test("an approval is for the files that the steps left", async () => {
  const repo = project(
    [
      step("build", "echo 1 > out.bin", { output: { path: "out.bin" } }),
      gate("ok", "build"),
      { id: "ask", type: "user_input", prompt: "Name?" },
      step("note", "", { depends_on: "ask" }),
      step("ship", "cat out.bin", { depends_on: "ok" }),
    ],
    {},
    { "code.txt": "a", ".gitignore": "*.bin" },
  );
  await repo.json("run", "w");
  repo.commit().write({ "out.bin": "2", "code.txt": "b", "unrelated.txt": "" });
  const differences = [expect.stringMatching(/^HEAD/), "out.bin", "code.txt"];
  expect(await repo.json("approve", "last")).toMatchObject({ code: 1, differences });
  // Going on for another reason approves nothing.
  await repo.json("answer", "last", "x");
  expect(await repo.json("approve", "last")).toMatchObject({ code: 1, differences });
  expect((await repo.json("approve", "last", "--accept-changes")).steps.ship.output).toBe("2");
});

test("an approval that comes before any step is for the checkout as it was", async () => {
  const repo = project([gate("ok", []), step("ship", "", { depends_on: "ok" })], {}, { "code.txt": "a" });
  await repo.json("run", "w");
  expect((await repo.write({ "code.txt": "b" }).json("approve", "last")).differences).toEqual(["code.txt"]);
  expect((await repo.write({ "code.txt": "a" }).json("approve", "last")).status).toBe("success");
});

test("after a crash and a switch of branch, the run goes on in a worktree with its own files alone", async () => {
  const { repo } = shared(
    [
      step("start", "git switch -qc bot; echo run > made.txt"),
      step("commit", "git add -A; git commit -qm 'By the run'", { depends_on: "start" }),
    ],
    {},
    { "mine.txt": "base" },
  );
  await repo.baton("run", "w", { env: { BATON_CRASH_AT: "before-step-starts:2" } });
  repo.git("switch", "-q", "main");
  const before = stateOf(repo.write({ "mine.txt": "unfinished", "note.txt": "mine" }));
  expect(await repo.json("resume", "last")).toMatchObject({ status: "success", work: { branch: "bot" } });
  expect([stateOf(repo), repo.git("diff", "--name-only", "main", "bot")]).toEqual([before, "made.txt"]);
});

test("one run acts in a checkout at a time, whatever its workflow, and those that its steps start belong to it", async () => {
  const repo = project(
    [step("hold", "baton run outer; echo waiting; read < $OUT/latch")],
    {},
    {
      "workflows/outer.yaml": workflowText([step("outer", "baton run other")], { name: "outer" }),
      "workflows/other.yaml": workflowText([step("other")], { name: "other" }),
      "workflows/daily.yaml": workflowText([step("daily")], { name: "daily", trigger: { cron: "0 0 * * *" } }),
    },
  );
  const release = repo.latch();
  const holder = repo.start("run", "w", "--verbose");
  await holder.printed("hold | waiting");
  expect((await repo.json("run", "other")).error).toMatchObject({
    message: expect.stringContaining("another run is acting in this checkout"),
    hint: expect.stringMatching(/--wait.*--worktree/),
  });
  expect((await repo.json("run", "other", "--worktree")).status).toBe("success");
  const queued = repo.start("run", "other", "--wait");
  const scheduled = repo.start("trigger-scheduled");
  await Promise.all([queued.printed("Waiting for run"), scheduled.printed("Waiting for run")]);
  await release();
  expect([(await holder.done).code, (await queued.done).code, (await scheduled.done).code]).toEqual([0, 0, 0]);
  expect(repo.trace().slice(0, 4)).toEqual(["hold", "outer", "other", "other"]);
  expect(repo.trace().slice(4).sort()).toEqual(["daily", "other"]);
});
