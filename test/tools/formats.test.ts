// Real files in the two older formats. They are not part of the project, so these apply only where they lie beside it.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { scriptedAgent, withNotes } from "../runtime/support.js";
import { addOrigin, IDENTITY, ROOT, scratchRepo } from "../support/scratch.js";

const FORMATS = resolve(ROOT, "../shared/formats");
const textOf = (name) => readFileSync(`${FORMATS}/${name}.yaml`, "utf8");

/** fix.yaml with its `gh` line replaced. The first round's edit breaks the tests. */
function fixProject(review) {
  const agent = `echo $BATON_STEP >> $OUT/trace
case $BATON_STEP in
  fix-task) echo $BATON_ITERATION > round.txt; git add round.txt; git commit -q -m "Round $BATON_ITERATION"; echo edited;;
  merge-review-issues) ${review};;
  pr-ready-checklist) echo PR_READY;;
  *) echo done;;
esac`;
  const repo = withNotes(
    scratchRepo({
      "workflows/fix.yaml": textOf("fix").replace(/gh pr create.*/, "echo opened"),
      ...scriptedAgent(agent, { resources: { max_tokens: 2_000_000, max_time: 7200, max_api_calls: 500 } }),
    }),
  );
  Object.assign(repo.env, IDENTITY);
  repo.write({
    [`${repo.env.HOME}/bin/npm`]: '#!/bin/sh\ntest "$(cat round.txt)" != 1 || { echo 1 failing; exit 1; }\n',
  });
  return { repo, origin: addOrigin(repo), count: (id) => repo.trace().filter((step) => step === id).length };
}

describe.runIf(existsSync(FORMATS))("the older formats", () => {
  test.each(["fix", "my-task", "ai-news-daily", "test-simple"])("%s validates and plans unchanged", async (name) => {
    const repo = withNotes(scratchRepo());
    expect((await repo.json("validate", `${FORMATS}/${name}.yaml`)).valid).toBe(true);
    const { layers } = await repo.json("plan", `${FORMATS}/${name}.yaml`);
    expect(layers.length).toBeGreaterThan(1);
    if (name === "ai-news-daily")
      expect(layers).toEqual([["search"], ["infographic", "article"], ["cover"], ["review"], ["publish"]]);
  });

  test("test-simple runs", async () => {
    expect(await withNotes(scratchRepo()).json("run", `${FORMATS}/test-simple.yaml`)).toMatchObject({
      status: "success",
      outputs: { result: "全部完成！" },
    });
  });

  test("fix fails its tests, then its review, then passes and pushes the branch", async () => {
    const { repo, origin, count } = fixProject(
      'test $BATON_ITERATION = 3 && echo ALL_UPSTREAM_APPROVED || echo "One issue is left"',
    );
    const run = await repo.json("run", "fix", "--input", "name=login");
    expect(run.steps["dev-review-loop"].rounds.map(({ reason }) => reason)).toEqual([
      "the gate validate failed",
      "merge-review-issues: the output does not have ALL_UPSTREAM_APPROVED",
      "ALL_UPSTREAM_APPROVED",
    ]);
    expect([run.status, count("fix-task"), count("internal-review"), count("retro")]).toEqual(["success", 3, 2, 1]);
    expect(repo.git("-C", origin, "log", "-1", "--format=%s", "fix/login")).toBe("Round 3");
  });

  test("fix escalates after round ten, and each recovery does what it says", async () => {
    const { repo, count } = fixProject("echo NOT ALL_UPSTREAM_APPROVED");
    const after = async (...args) => [(await repo.json(...args)).status, count("fix-task")];
    expect(await after("run", "fix", "--input", "name=one")).toEqual(["escalated", 10]);
    expect(await after("resume", "last")).toEqual(["escalated", 11]);
    expect(await after("reset-iteration", "last")).toEqual(["escalated", 21]);
    expect([...(await after("force-pass", "last")), count("retro")]).toEqual(["success", 21, 1]);
    expect(await after("run", "fix", "--input", "name=two")).toEqual(["escalated", 31]);
    expect([...(await after("abort", "last")), count("retro")]).toEqual(["aborted", 31, 1]);
  });

  test("a script that knows only the host commands and answer drives ai-news-daily, with a restart", async () => {
    const repo = withNotes(scratchRepo({ "workflows/news.yaml": textOf("ai-news-daily") }));
    const done = [];
    async function host(limit) {
      for (let reply = await repo.json("next", "news"); done.length < limit; ) {
        const [task] = reply.ready;
        if (task) {
          for (const path of task.files ?? []) repo.write({ [path]: task.id });
          done.push(task.id);
          reply = await repo.json("report", reply.run, task.step, "--output", `result of ${task.id}`);
        } else if (reply.waiting.length > 0) reply = await repo.json("answer", reply.run, "发布");
        else return reply;
      }
      return undefined;
    }
    await repo.json("execute", "news");
    await host(2);
    const last = await host(Infinity);
    expect([last.status, done]).toEqual(["success", ["search", "infographic", "article", "cover", "publish"]]);
    expect([repo.read(last.outputs.cover), (await repo.json("runs")).length]).toEqual(["result of cover", 1]);
  });
});
