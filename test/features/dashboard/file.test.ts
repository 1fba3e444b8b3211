import { expect, test } from "vitest";
import { project, step, workflowText } from "../../runtime/support.ts";
import { Folder } from "../../support/scratch.ts";
import { issue, viewOf, written } from "./support.ts";

test("the page lists every run, with figures for each version that leave out rehearsals", async () => {
  const steps = [{ id: "a", command: "exit {{code}}" }];
  const repo = project(steps, { version: "1.0" }, { "stubs.yaml": "a: fine" });
  expect((await written(repo)).boot.overview).toMatchObject({ total: 0, runs: [] });
  await repo.json("run", "w", "--input", "code=0");
  const failed = await repo.json("run", "w", "--input", "code=1");
  await repo.json("run", "w", "--input", "code=1", "--stubs", "stubs.yaml");
  repo.commit({ "workflows/w.yaml": workflowText([{ id: "ok", type: "approve" }], { version: "1.10" }) });
  await repo.json("run", "w");

  const { boot, reply } = await written(repo);
  expect(reply).toMatchObject({ path: repo.path(".git/baton/dashboard.html"), runs: 4, embedded: 4 });
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(boot.overview.runs).toMatchObject([
    { status: "paused", waits: [{ headline: "ok waits for approval" }] },
    { status: "success", rehearsal: true },
    { status: "failed", about: "code: 1" },
    { status: "success", waits: [] },
  ]);
  expect(boot.overview.versions).toMatchObject([
    { version: "1.10", runs: 1, success_rate: null },
    { version: "1.0", runs: 2, success_rate: 0.5, recent: ["success", "failed"] },
  ]);

  await written(repo, failed.run.slice(0, -1), "--out", "new folder/one.html");
  const others = boot.overview.runs.filter(({ id }) => id !== failed.run);
  expect((await repo.baton("dashboard", failed.run, "--out", "new folder/one.html")).code).toBe(0);
  expect(repo.read("new folder/one.html")).toContain(failed.run);
  for (const { id } of others) expect(repo.read("new folder/one.html")).not.toContain(id);
});

test("the critical path follows the dependency that ended last, through containers and past skipped steps", async () => {
  const repo = project([
    step("first"),
    { id: "both", type: "parallel", steps: [step("early"), step("late")] },
    step("never", "", { depends_on: ["both"], when: "1 == 2" }),
    step("join", "", { depends_on: ["never", "first"], run_if: "not_failed" }),
  ]);
  const { run } = await repo.json("run", "w", "--jobs", "1");
  expect(repo.trace()).toEqual(["first", "early", "late", "join"]);
  const { steps } = (await written(repo)).runs[run];
  expect(Object.keys(steps).filter((key) => steps[key].critical)).toEqual(["both", "both#1/late", "never", "join"]);
});

test("a loop with no merge step still has its issues followed from round to round", async () => {
  const review = { id: "review", prompt: "Review", output: { schema: "review" } };
  const [leak, typo] = [issue("A token leaks"), issue("Misspelt heading", "low")];
  const { steps } = await viewOf(
    [{ id: "loop", type: "loop", steps: [review] }],
    {},
    {
      review: [JSON.stringify([leak, typo]), JSON.stringify([typo])],
    },
  );
  const told = steps.loop.attempts[0].bodies.map(({ issues }) => issues.map((one) => `${one.summary}: ${one.status}`));
  expect(told).toEqual([
    ["A token leaks: new", "Misspelt heading: new"],
    ["Misspelt heading: open", "A token leaks: fixed"],
  ]);
});

test("the command on the page moves the run on, and the page then says who decided what", async () => {
  const { repo, run, view } = await viewOf([
    { id: "each", for_each: ["a", "b"], command: "test {{item}} = a || test -e $OUT/mended" },
    { id: "ok", type: "approve", depends_on: ["each"] },
  ]);
  const follow = async ({ calls }, index) => {
    await repo.baton(...calls[0].commands[index].text.split(" ").slice(1));
    return (await written(repo)).runs[run].view;
  };
  expect(view.calls).toMatchObject([{ kind: "failure", key: "each#2/each", comments: [] }]);
  repo.write({ [repo.out("mended")]: "" }).git("config", "user.name", "Reader");
  const rejected = await follow(await follow(view, 1), 1);
  expect(rejected).toMatchObject({ status: "aborted", calls: [] });
  expect(rejected.decisions).toMatchObject([
    { choice: "resume", by: "Reader" },
    { choice: "reject", by: "Reader", key: "ok" },
  ]);
});

test("long texts keep their start and end, and those that pass a run's share of the file are left out", async () => {
  const items = Array.from({ length: 45 }, (_, index) => index);
  const command = "echo first {{item}}; head -c 150000 /dev/zero | tr '\\0' x; printf '\\033[31mlast'";
  const { repo, run, steps, texts } = await viewOf([{ id: "talk", for_each: items, command }]);
  const outputs = items.map((index) => steps[`talk#${index + 1}/talk`].attempts[0].output.id);
  const { head, omitted, tail } = texts[outputs[44]];
  expect([head.slice(0, 10), tail.slice(-5), head.length + tail.length, omitted]).toEqual([
    "first 44\nx",
    "xlast",
    100_000,
    50_013,
  ]);
  expect(outputs.filter((id) => texts[id])).toEqual(outputs.slice(4));
  expect(Object.keys((await written(repo, "last")).runs[run].texts)).toEqual(outputs.toReversed());
});

test("fifty runs are embedded, waiting ones first, and a damaged one hides no other", async () => {
  const repo = project([{ id: "ok", type: "approve" }]);
  const waiting = await repo.json("run", "w");
  repo.commit({ "workflows/w.yaml": workflowText([{ id: "a", command: "true" }]) });
  const ref = `refs/baton/runs/w/${(await repo.json("run", "w")).run}`;
  // Copies of the summary alone are listed, and cannot be opened.
  repo.git("read-tree", "--empty");
  repo.git("update-index", "--add", "--cacheinfo", `100644,${repo.git("rev-parse", `${ref}:state.json`)},state.json`);
  const damaged = repo.git("commit-tree", "-m", "Damaged", repo.git("write-tree"));
  for (let copy = 0; copy < 50; copy++) repo.git("update-ref", `refs/baton/runs/w/copy-${copy}`, damaged);
  const { runs, reply } = await written(repo);
  expect(reply).toMatchObject({ runs: 52, embedded: 50 });
  expect(runs[waiting.run].view.status).toBe("paused");
  expect(runs["copy-0"].error).toContain("not a run's journal");
});

test("mistakes are named", async () => {
  const repo = project([{ id: "a", command: "true" }]);
  const cases = [
    [["nope"], 1, 'there is no run "nope"'],
    [["--out", "workflows"], 1, "cannot write"],
    [["--out", "workflows/w.yaml"], 1, "is not a dashboard, so it was not overwritten"],
    [["--serve", "--out", "x.html"], 2, "--serve writes no file"],
    [["--port", "1"], 2, "--port is for --serve"],
    [["--serve", "--port", "70000"], 2, "up to 65535"],
  ];
  for (const [args, code, message] of cases) {
    expect(await repo.baton("dashboard", ...args)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  }
  expect((await new Folder().baton("dashboard")).stderr).toContain("is not a git repository");
});
