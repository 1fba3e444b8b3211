// The engine's rules, as the executor and the command line carry them out.
import { expect, test } from "vitest";
import { isRunning, pidIn, project, scriptedAgent, step, workflowText } from "./support.js";

test("an abort stops prepare, and no step starts", async () => {
  const repo = project([step("a")], { prepare: "echo $$ > $OUT/pid; echo preparing now; read < $OUT/latch" });
  repo.latch();
  const running = repo.start("run", "w", "--verbose", "--json");
  await running.printed("preparing now");
  expect((await repo.json("abort", "last")).status).toBe("aborted");
  expect((await running.done).json).toMatchObject({ status: "aborted", steps: { a: { attempts: 0 } } });
  expect([repo.trace(), isRunning(pidIn(repo, "pid"))]).toEqual([[], false]);
});

test("--adopt takes up an edited prepare and edited defaults, and keeps what was given", async () => {
  const steps = [
    step("plain"),
    { id: "given", command: "echo given {{a}} >> $OUT/trace", depends_on: ["plain"] },
    { id: "usual", command: "echo usual {{b}} >> $OUT/trace", depends_on: ["given"] },
    { id: "last", command: "false", depends_on: ["usual"] },
  ];
  const keys = (word, prepare) => ({
    inputs: ["a", "b"].map((name) => ({ name, default: word })),
    prepare: `echo ${prepare} >> $OUT/trace`,
  });
  const repo = project(steps, keys("old", "first"));
  await repo.json("run", "w", "--input", "a=old");
  repo.write({ "workflows/w.yaml": workflowText(steps, keys("new", "second")) });
  expect((await repo.json("resume", "last", "--adopt")).inputs).toEqual({ a: "old", b: "new" });
  await repo.json("resume", "last", "--adopt");
  expect(repo.trace()).toEqual(["first", "plain", "given old", "usual old", "second", "usual new"]);
});

test("time that Baton spends suspended times no step out, and spends no budget", async () => {
  // The step stops Baton, as Ctrl-Z does, and ends. What it leaves behind wakes Baton after its timeout.
  const suspend = "kill -STOP $PPID; (sleep 4; kill -CONT $PPID) >/dev/null 2>&1 &";
  const steps = [step("a", suspend, { timeout: 3, retry: { max_attempts: 2 } }), step("b", "", { depends_on: ["a"] })];
  const repo = project(steps, { resources: { max_time: 3.9 } });
  const run = await repo.json("run", "w");
  expect([run.status, repo.trace()]).toEqual(["success", ["a", "b"]]);
});

test("a rollback runs on a spent budget, and a once step that timed out asks before its retry", async () => {
  const spent = project(
    [step("deploy", "false"), step("rollback", "", { depends_on: "deploy", run_if: "failure" })],
    { resources: { max_tokens: 10 } },
    { "stubs.yaml": "deploy: {fail: true, tokens: 50}" },
  );
  expect(await spent.json("run", "w", "--stubs", "stubs.yaml")).toMatchObject({
    status: "failed",
    usage: { tokens: 50 },
  });
  expect(spent.trace()).toEqual(["rollback"]);

  const slow = project([
    step("pay", "read < $OUT/latch", { once: true, timeout: 0.2, retry: { max_attempts: 3, delay: 0 } }),
  ]);
  slow.latch();
  expect(await slow.json("run", "w")).toMatchObject({ waiting: [{ kind: "once" }], steps: { pay: { attempts: 1 } } });
});

test("the default budget is twice the estimate for the inputs that were given", async () => {
  const repo = project(
    [
      { id: "ok", type: "approve" },
      { id: "read", depends_on: "ok", for_each: "{{files}}", prompt: "Go." },
    ],
    { inputs: [{ name: "files", type: "list" }] },
    scriptedAgent("echo done"),
  );
  const files = `files=${Array.from({ length: 30 }, (_, index) => index)}`;
  expect((await repo.json("plan", "w", "--input", files)).estimate).toMatchObject({ api_calls: 30, range: null });
  expect((await repo.json("run", "w", "--input", files)).budget).toMatchObject({ api_calls: 60, seconds: 600 });
});
