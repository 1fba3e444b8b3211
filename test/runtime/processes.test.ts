// A step gets an ordinary shell with real pipes, and leaves nothing to the next step.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { project, scriptedAgent, statuses } from "./support.js";

/** Steps that follow one another, whatever becomes of each. */
const inTurn = (commands) =>
  Object.entries(commands).map(([id, command], index, all) => ({
    id,
    ...(typeof command === "string" ? { command } : command),
    ...(index > 0 && { depends_on: all[index - 1][0], run_if: "always" }),
  }));

const outputs = ({ steps }) => Object.fromEntries(Object.entries(steps).map(([id, { output }]) => [id, output]));
const onLinux = test.runIf(process.platform === "linux");

test("a step's shell is like one that is started directly", async () => {
  const look = `env | grep -vE '^(BATON_|SHLVL=)' | sort; echo "$# $- $SHELLOPTS"; ls /dev/fd; trap; umask; greet; cat`;
  const repo = project(inTurn({ first: look, second: look }));
  const env = {
    "odd.name-1": "kept",
    LINES_OF_TEXT: "one\n'two' $(three)",
    "BASH_FUNC_greet%%": "() { echo hello; }",
  };
  const { first, second } = outputs(await repo.json("run", "w", { env }));
  const direct = execFileSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", look], {
    cwd: repo.dir,
    env: { ...repo.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
  }).trimEnd();
  expect(direct).toContain("odd.name-1=kept");
  expect([first, second]).toEqual([direct, direct]);
});

onLinux("a step has no ignored signal", async () => {
  const look = "grep -E '^Sig(Ign|Blk)' /proc/self/status";
  const clean = "SigBlk:\t0000000000000000\nSigIgn:\t0000000000000000";
  expect(outputs(await project(inTurn({ a: look, b: look })).json("run", "w"))).toEqual({ a: clean, b: clean });
});

onLinux("a step's stdout and stderr are pipes", async () => {
  const run = await project([{ id: "a", command: "test -p /dev/stdout; test -p /dev/stderr" }]).json("run", "w");
  expect(statuses(run)).toEqual({ a: "success" });
});

test("nothing that a step is given, or sets, reaches the next", async () => {
  const steps = inTurn({
    value: "echo {{word}} > /dev/null; export SET_INSIDE=marker; cd /; umask 077",
    own: { command: "true", env: { OWN: "marker", BATON_OWN: "marker" } },
    next: "env | grep -c marker || true; pwd; umask",
  });
  const repo = project(steps, { inputs: [{ name: "word", default: "marker" }] });
  const mask = execFileSync("bash", ["-c", "umask"], { encoding: "utf8" }).trim();
  expect(outputs(await repo.json("run", "w")).next).toBe(`0\n${repo.dir}\n${mask}`);
});

test("BASH_ENV is read once for each step", async () => {
  const repo = project(inTurn({ a: "true", b: "true" }), {}, { "rc.sh": "echo $BATON_STEP >> $OUT/trace\n" });
  await repo.json("run", "w", { env: { BASH_ENV: repo.path("rc.sh") } });
  expect(repo.trace()).toEqual(["a", "b"]);
});

test("exported shell options act on the steps alone", async () => {
  const repo = project(inTurn({ a: "echo one", b: "echo $UNSET", c: "echo three" }));
  const run = await repo.json("run", "w", { env: { SHELLOPTS: "errexit:noclobber:nounset:posix" } });
  expect(statuses(run)).toEqual({ a: "success", b: "failed", c: "success" });
  expect(outputs(run)).toMatchObject({ a: "one", c: "three" });
});

test.each([
  ["exit 7", 7],
  ["exit 255", 255],
  [") echo", 2],
  ["no-such-program", 127],
  ["kill -9 $$", 137],
  ["kill 0", 143],
])("`%s` ends its own step with %i, and no other", async (command, code) => {
  const run = await project(inTurn({ before: "true", it: command, after: "echo {{it.exit_code}}" })).json("run", "w");
  expect(statuses(run)).toEqual({ before: "success", it: "failed", after: "success" });
  expect(outputs(run).after).toBe(String(code));
});

test("a step that is stopped and continued has not ended", async () => {
  const command = "(until ps -o stat= -p $$ | grep -q T; do :; done; kill -CONT $$) & kill -STOP $$; echo continued";
  expect(await project([{ id: "a", command }]).json("run", "w")).toMatchObject({
    steps: { a: { status: "success", output: "continued" } },
  });
});

test("what a background process prints later is not taken for the next step's output", async () => {
  const repo = project(
    inTurn({
      first: "(read < $OUT/go; echo late; echo late >&2; echo > $OUT/printed) & echo early",
      second: "echo > $OUT/go; read < $OUT/printed; echo own > /dev/stdout; echo noise > /dev/stderr",
      third: "printf %s {{second.stderr}}",
    }),
  );
  for (const name of ["go", "printed"]) repo.latch(name);
  expect(outputs(await repo.json("run", "w"))).toEqual({ first: "early", second: "own", third: "noise" });
});

test("an agent's brief is its input alone", async () => {
  const steps = inTurn({ before: "cat", ask: { prompt: "the question" }, again: { prompt: "another" }, after: "cat" });
  const repo = project(steps, {}, scriptedAgent(`grep -o -m1 -E 'the question|another' <<< "$brief"`));
  const run = await repo.json("run", "w");
  expect(outputs(run)).toEqual({ before: "", ask: "the question", again: "another", after: "" });
});

test("a step runs in the folder that now has the workspace's name", async () => {
  const swap = 'cp -a "$PWD" $OUT/copy; echo new > $OUT/copy/mark; mv "$PWD" $OUT/old; mv $OUT/copy "$PWD"';
  const run = await project(inTurn({ swap, look: "cat mark" }), { workspace: "worktree" }).json("run", "w");
  expect(outputs(run).look).toBe("new");
});

onLinux.each([
  ["command", { command: `: ${"x".repeat(128 * 1024)}` }],
  ["variable", { command: "true", env: { LARGE: "x".repeat(128 * 1024) } }],
])("too large a %s is refused, and the next step runs", async (_, large) => {
  const run = await project(inTurn({ large, after: "true" })).json("run", "w");
  expect(statuses(run)).toEqual({ large: "failed", after: "success" });
  expect(run.stderr).toContain("larger than the system allows");
});

onLinux("failed steps do not use up descriptors", async () => {
  const count = "ls /proc/$PPID/fd | wc -l";
  const fail = { for_each: Array.from({ length: 200 }, (_, n) => n), max_parallel: 1, on_fail: "skip" };
  const steps = inTurn({ before: count, fail: { ...fail, command: "echo >> $OUT/trace; false" }, after: count });
  const repo = project(steps);
  const { before, after } = outputs(await repo.json("run", "w"));
  expect(repo.read(repo.out("trace"))).toHaveLength(200);
  expect(Number(before)).toBeGreaterThan(3);
  expect(Number(after)).toBeGreaterThan(3);
  // Up to 128 belong to pipes that are made and not yet used.
  expect(after - before).toBeLessThan(140);
});
