import { expect, test } from "vitest";
import { Folder, scratchRepo } from "../support/scratch.js";
import { isRunning, pidIn, project, scriptedAgent, statuses, step, withNotes, workflowText } from "./support.js";

test("the first-run workflow stops at its approval and says how to go on, with no git identity", async () => {
  const repo = scratchRepo({ "a.txt": "a" });
  const first = await repo.baton("run", "repo-report");
  expect(first.code).toBe(3);
  const [, id] = /baton approve (\S+)/.exec(first.stdout);
  expect((await repo.baton("approve", id)).code).toBe(0);
  expect(repo.read("repo-report.md")).toContain("- .txt: 1");
});

test("a run is a ref, and leaves the branch, index and stash alone", async () => {
  const repo = project(
    [step("a", "echo new > new.txt; echo one"), step("b", "echo {{a.output}} two", { depends_on: "a" })],
    {
      outputs: [{ name: "words", value: "{{b.output}}" }],
    },
  );
  repo.write({ "staged.txt": "s" }).git("add", "staged.txt");
  const before = repo.git("rev-parse", "HEAD");
  const run = await repo.json("run", "w");
  expect(run).toMatchObject({ code: 0, workflow: "w", status: "success", outputs: { words: "one two" }, waiting: [] });
  expect(run.steps.b).toMatchObject({ status: "success", output: "one two", attempts: 1 });
  expect(run.usage).toMatchObject({ tokens: 0, api_calls: 0, cost: 0 });
  expect(repo.git("for-each-ref", "--format=%(refname)")).toBe(
    `refs/baton/runs/w/${run.run}\nrefs/baton/work/w/${run.run}\nrefs/heads/main`,
  );
  expect([repo.git("rev-parse", "HEAD"), repo.git("status", "--short")]).toEqual([before, "A  staged.txt\n?? new.txt"]);
  expect((await repo.json("status", run.run.slice(0, 8))).steps).toEqual(run.steps);
  expect((await repo.json("runs"))[0]).toMatchObject({ run: run.run, status: "success" });
  expect((await repo.baton("logs", "last", "b")).stdout).toBe("== b (success)\none two\n");
});

test("a step starts when its own dependencies are done, with no barrier between layers", async () => {
  const repo = project([
    step("slow", "read < $OUT/latch"),
    step("quick"),
    step("next", "echo > $OUT/latch", { depends_on: "quick" }),
  ]);
  repo.latch();
  expect((await repo.json("run", "w")).status).toBe("success");
});

test("--jobs and parallel: false bound how many steps act at once", async () => {
  const crowd = (id, more) => ({
    id,
    command: `mkdir $OUT/in-${id}; ls $OUT | grep -c in- ; ls $OUT | grep -c in-; rmdir $OUT/in-${id}`,
    ...more,
  });
  const repo = project([crowd("a"), crowd("b"), crowd("alone", { parallel: false }), crowd("c"), crowd("d")]);
  expect(Object.values((await repo.json("run", "w", "--jobs", "1")).steps).map(({ output }) => output)).toEqual(
    Array(5).fill("1\n1"),
  );
  expect((await repo.json("run", "w")).steps.alone.output).toBe("1\n1");
});

const AWKWARD = `it's "quoted" $(touch pwned) \`touch pwned\` $HOME * \\ {{x}}\n第二行 `;

test.each([
  ["small", AWKWARD],
  ["too large for the environment", AWKWARD.repeat(4000)],
])("a value reaches a command unchanged in every quoting position: %s", async (_, value) => {
  const positions = {
    bare: "printf %s {{v}}",
    double: 'printf %s "{{v}}"',
    single: "printf %s '{{v}}'",
    here: "cat <<EOF\n{{v}}\nEOF",
    nested: 'printf %s "$(printf %s {{v}})"',
  };
  const steps = Object.entries(positions).map(([id, command]) => ({ id, command }));
  const repo = project([...steps, { id: "leak", command: ": {{v}}; env | grep -c BATON_VALUE || true" }], {
    inputs: [{ name: "v" }],
  });
  repo.write({ [repo.out("inputs.json")]: JSON.stringify({ v: value }) });
  const run = await repo.json("run", "w", `@${repo.out("inputs.json")}`);
  for (const id of Object.keys(positions)) expect(run.steps[id].output === value, id).toBe(true);
  expect([run.steps.leak.output, repo.has("pwned")]).toEqual(["0", false]);
});

test("values that bash cannot take get a clear error", async () => {
  const repo = project([
    { id: "big", command: "head -c 3000000 /dev/zero | tr '\\0' x" },
    { id: "arg", depends_on: "big", command: "env echo {{big.output}}", on_fail: "skip" },
    { id: "nul", command: "printf 'a\\0b'" },
    { id: "use", depends_on: "nul", command: "echo {{nul.output}}", on_fail: "skip" },
  ]);
  const { steps } = await repo.json("run", "w");
  expect(steps.arg.error).toContain("too large to be a program's argument");
  expect(steps.use.error).toContain("NUL");
});

test("past 16 MiB a stream keeps its head and tail, and a step that reads it fails", async () => {
  const repo = project([
    { id: "flood", command: "echo first; head -c 17000000 /dev/zero | tr '\\0' x; echo last" },
    { id: "reader", depends_on: "flood", command: "echo {{flood.output}} | wc -c" },
  ]);
  const { steps } = await repo.json("run", "w");
  expect(/^first\nx+\n\[\.\.\. \d+ bytes cut \.\.\.\]\nx+last$/.test(steps.flood.output.replace(/x{1000}/g, ""))).toBe(
    true,
  );
  expect(steps.reader.error).toContain('"flood" passed 16 MiB');
});

test("a timeout ends the whole process group", async () => {
  const repo = project([
    { id: "stuck", timeout: 1, command: "(trap '' TERM; read < $OUT/latch) & echo $! > $OUT/pid; wait" },
  ]);
  repo.latch();
  const run = await repo.json("run", "w");
  expect(run).toMatchObject({ code: 1, status: "failed", steps: { stuck: { error: "timed out after 1s" } } });
  expect(isRunning(pidIn(repo, "pid"))).toBe(false);
});

test("a background process serves later steps, and ends with the run", async () => {
  const repo = project([
    { id: "serve", command: "read < $OUT/latch & echo $! > $OUT/pid" },
    { id: "use", depends_on: "serve", command: "kill -0 $(cat $OUT/pid)" },
  ]);
  repo.latch();
  expect((await repo.json("run", "w")).status).toBe("success");
  expect(isRunning(pidIn(repo, "pid"))).toBe(false);
});

test("Ctrl-C leaves a run that resumes, even if the step exits with 0", async () => {
  const waits = "test -e $OUT/go || { trap 'exit 0' TERM; echo waiting; read < $OUT/latch; }";
  const repo = project([step("a"), step("b", waits, { depends_on: "a" })]);
  repo.latch();
  const running = repo.start("run", "w", "--verbose", "--json");
  await running.printed("b | waiting");
  running.child.kill("SIGINT");
  const { code, json } = await running.done;
  expect([code, json.status, json.waiting[0]]).toMatchObject([130, "paused", { step: "b", kind: "interrupted" }]);
  repo.write({ [repo.out("go")]: "" });
  expect((await repo.json("resume", "last")).status).toBe("success");
  expect(repo.trace()).toEqual(["a", "b", "b"]);
});

test("a model step is briefed with the inputs and its dependencies' outputs, and logs shows that brief", async () => {
  const repo = project(
    [
      { id: "facts", command: "echo 42 apples" },
      { id: "write", depends_on: "facts", prompt: "Write it up", output: { type: "file", path: "out/{{topic}}.md" } },
    ],
    { inputs: [{ name: "topic", default: "fruit" }] },
    scriptedAgent("echo An essay"),
  );
  const run = await repo.json("run", "w");
  expect(run).toMatchObject({
    status: "success",
    steps: { write: { output: "out/fruit.md" } },
    usage: { tokens: null, api_calls: 1 },
  });
  expect(repo.read("out/fruit.md")).toBe("An essay");
  const brief = repo.read(repo.out("brief-write-1"));
  expect(brief).toMatch(/Write it up[\s\S]*fruit[\s\S]*42 apples/);
  expect((await repo.json("logs", "last", "write")).logs[0].brief.trimEnd()).toBe(brief.trimEnd());
});

test("a rehearsal uses its stubs in turn, is labelled, and calls no model", async () => {
  const repo = project(
    [
      step("build"),
      { id: "ask", prompt: "Hi", retry: { max_attempts: 2 } },
      { id: "other", prompt: "Hi", depends_on: "ask" },
    ],
    {},
    {
      "stubs.yaml": "build: built\nask: [{fail: busy}, {output: hello, tokens: 7}]\n",
    },
  );
  const run = await repo.json("run", "w", "--stubs", "stubs.yaml");
  expect(run).toMatchObject({
    rehearsal: true,
    usage: { tokens: 7 },
    steps: { build: { output: "built" }, ask: { output: "hello", attempts: 2 } },
  });
  expect([run.steps.other.error, repo.trace()]).toEqual(["a rehearsal calls no model, and other has no stub", []]);
});

test("--dry-run prints commands and briefs, and does nothing", async () => {
  const repo = project(
    [
      step("a", "echo {{who}}"),
      { id: "ok", type: "approve", depends_on: "a", when: "a.output == 'never'" },
      { id: "b", depends_on: "ok", prompt: "Greet {{a.output.name}}" },
    ],
    { inputs: [{ name: "who" }] },
  );
  const { steps } = await repo.json("run", "w", "--dry-run", "--input", "who=O'Neil");
  expect(steps.map(({ id }) => id)).toEqual(["a", "ok", "b"]);
  expect(steps[0].command).toContain("BATON_VALUE_0='O'\\''Neil'");
  expect(steps[2].brief).toContain("Greet <output of a>");
  expect([repo.trace(), repo.git("for-each-ref", "refs/baton")]).toEqual([[], ""]);
});

test("what a step prints cannot steer the terminal", async () => {
  const repo = project([
    { id: "a", command: "printf 'x\\033[2J\\033]0;title\\007y'; printf '\\033[31mz' >&2; exit 1" },
  ]);
  const printed = [await repo.baton("run", "w", "-v"), await repo.baton("logs", "last")]
    .map(({ stdout, stderr }) => stdout + stderr)
    .join("");
  expect([printed.includes("xy"), printed.includes("\x1b"), printed.includes("\x07")]).toEqual([true, false, false]);
});

test("steps named like built-in properties are ordinary steps", async () => {
  const repo = project(
    [step("constructor", "echo 1"), step("to-string", "echo {{constructor.output}}", { depends_on: "constructor" })],
    {},
    { "none.yaml": "" },
  );
  expect(statuses(await repo.json("run", "w", "--stubs", "none.yaml"))).toEqual({
    constructor: "success",
    "to-string": "success",
  });
});

test.each([
  [["run", "missing.yaml"], 1, "there is no workflow file missing.yaml"],
  [["run", "w", "{oops"], 1, "the inputs are not valid JSON"],
  [["run", "w"], 1, 'needs the input "who"'],
  [["run", "w", "-i", "who=x", "--jobs", "0"], 2, "--jobs takes a whole number"],
  [["run", "w", "-i", "who=x", "--stubs", "stubs.yaml"], 1, 'stubs.yaml: w has no step "aks"'],
  [["run", "w", "-i", "who=x"], 1, "back end"],
  [["status", "nothing"], 1, 'there is no run "nothing"'],
  [["approve", "last"], 1, "there are no runs yet"],
])("baton %j is refused, with no run made", async (args, code, message) => {
  const repo = project(
    [{ id: "ask", prompt: "Hi {{who}}" }],
    { inputs: [{ name: "who", required: true }] },
    { "stubs.yaml": "aks: x" },
  );
  const result = await repo.json(...args);
  expect([result.code, result.error.message]).toEqual([code, expect.stringContaining(message)]);
  expect(repo.git("for-each-ref", "refs/baton")).toBe("");
});

test("a folder that is no repository, and a repository with no commit, are named as such", async () => {
  const folder = withNotes(new Folder().write({ "w.yaml": workflowText([step("a")]) }));
  // Where git has its translations, this makes it answer in German.
  folder.env.LANGUAGE = "de";
  expect((await folder.json("run", "w.yaml")).error.message).toContain("is not a git repository");
  folder.git("init", "-q");
  expect((await folder.json("run", "w.yaml")).error.message).toContain("has no commit yet");
  expect(folder.trace()).toEqual([]);
});
