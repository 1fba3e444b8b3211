import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addOrigin, cloneOf, IDENTITY } from "../support/scratch.js";
import { fromRun, project, scriptedAgent, statuses, step, withNotes, workflowText } from "./support.js";

const WORKTREE = { workspace: "worktree" };
const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
const after = (depends_on, more = {}) => ({ depends_on, ...more });
const approval = (id, depends_on, more = {}) => ({ id, type: "approve", depends_on, ...more });
const agent = (id, more = {}) => ({ id, type: "agent", prompt: `Do ${id}.`, ...more });
const pathsOf = ({ files }) => files.map(({ path }) => path);
const briefOf = (repo, id, round = 1) => repo.read(repo.out(`brief-${id}-${round}`));

/** Each call appends a numbered line to the step's own file, and answers with it. */
const COUNTING = scriptedAgent(`echo $BATON_STEP >> $OUT/trace
line="$BATON_STEP $(grep -cx $BATON_STEP $OUT/trace) $BATON_MODEL"
echo $line >> $BATON_STEP.txt; echo said $line`);

test("a redo takes back a step's files, commits and branch, keeps the rest, and asks again", async () => {
  const repo = project(
    [
      step("one", "sed -i s/1/one/ code.txt"),
      step("two", "git switch -qc two; sed -i s/5/5+/ code.txt; git add -A; git commit -qm Two", after("one")),
      approval("ok", "two"),
      step("show", "git status -sb; git log --format=%s; cat code.txt", after("ok")),
    ],
    WORKTREE,
    { "code.txt": LINES },
  );
  Object.assign(repo.env, IDENTITY);
  const file = join((await repo.json("run", "w")).workspace, "code.txt");
  writeFileSync(file, readFileSync(file, "utf8").replace("9", "mended"));
  expect((await repo.json("redo", "last", "show")).error.message).toBe("show has not run yet");
  expect(await repo.json("redo", "last", "two", "-m", "Hi")).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining("calls no model") },
  });
  expect((await repo.json("redo", "last", "two")).waiting).toMatchObject([{ id: "ok@2" }]);
  const shown = `## two\nTwo\nStart\n${LINES.replace("1", "one").replace("5", "5+").replace("9\n", "mended")}`;
  expect((await repo.json("approve", "last")).steps.show.output).toBe(shown);

  // The run is over, and its worktree is gone.
  expect(await repo.json("redo", "last", "two")).toMatchObject({ code: 3, steps: { show: { status: "pending" } } });
  expect((await repo.json("approve", "last")).steps.show.output).toBe(shown);
  expect(repo.trace()).toEqual(["one", "two", "two", "show", "two", "show"]);
  expect((await repo.json("logs", "last", "two")).logs).toHaveLength(3);
});

test("a redo that a person's edits build on changes nothing", async () => {
  const repo = project([step("one", "sed -i s/1/one/ code.txt"), approval("ok", "one")], WORKTREE, {
    "code.txt": LINES,
  });
  const file = join((await repo.json("run", "w")).workspace, "code.txt");
  writeFileSync(file, LINES.replace("1", "mine"));
  expect((await repo.json("redo", "last", "one")).error.message).toMatch(/one cannot be taken back.* code.txt/);
  expect([readFileSync(file, "utf8"), repo.trace()]).toEqual([LINES.replace("1", "mine"), ["one"]]);
  expect((await repo.json("status")).waiting).toMatchObject([{ id: "ok@1" }]);
});

test("resuming a failure, at an end or a pause, and adopting an edit start from the files before the step", async () => {
  const steps = (word) => [
    step("ends", `echo ends >> log; ${fromRun(2, "a")}`),
    step("pauses", `echo pauses >> log; ${fromRun(2, "b")}`, after("ends", { on_fail: "pause" })),
    step("last", `echo ${word} >> log; cat log`, after("pauses")),
  ];
  const repo = project(steps("old"), WORKTREE);
  await repo.json("run", "w");
  await repo.json("resume", "last");
  expect((await repo.json("resume", "last")).steps.last.output).toBe("ends\npauses\nold");
  repo.write({ "workflows/w.yaml": workflowText(steps("new"), WORKTREE) });
  expect((await repo.json("resume", "last", "--adopt")).steps.last.output).toBe("ends\npauses\nnew");
});

test("a failed step keeps files that may be those of a step beside it", async () => {
  const repo = project(
    [
      step("writes", "echo kept > kept.txt; echo > $OUT/written; read < $OUT/failed"),
      step("fails", `test -e $OUT/once && exit; read < $OUT/written; touch $OUT/once; exit 1`),
      step("frees", "test -e $OUT/freed || echo > $OUT/failed; touch $OUT/freed", after("fails", { run_if: "always" })),
    ],
    WORKTREE,
  );
  for (const name of ["written", "failed"]) repo.latch(name);
  await repo.json("run", "w");
  expect(await repo.json("resume", "last")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("fails acted beside writes"),
  });
  expect(pathsOf(await repo.json("changes"))).toEqual(["kept.txt"]);
});

test("in a checkout a redo restores nothing and says so, and a once step asks", async () => {
  const repo = project([step("look", "cat mine.txt"), step("send", "", after("look", { once: true }))]);
  await repo.write({ "mine.txt": "before" }).json("run", "w");
  const redone = await repo.write({ "mine.txt": "after" }).json("redo", "last", "look");
  expect(redone).toMatchObject({ steps: { look: { output: "after" } }, waiting: [{ step: "send", kind: "once" }] });
  expect(redone.stderr).toContain("no files are restored");
  expect(repo.trace()).toEqual(["look", "send", "look"]);
});

test("one item, one round and one step of a sub-workflow can be redone", async () => {
  const repo = project(
    [
      {
        id: "each",
        for_each: ["a", "b c"],
        max_parallel: 1,
        command: "echo {{item}} | tee -a {{item}}.txt $OUT/trace",
      },
      {
        id: "rounds",
        type: "loop",
        depends_on: "each",
        steps: [step("add", "echo + >> sum"), { id: "enough", type: "gate", command: "test $(wc -l < sum) = 3" }],
      },
      { id: "sub", uses: "./part.yaml", depends_on: "rounds" },
    ],
    WORKTREE,
    {
      "workflows/part.yaml": workflowText([step("first"), step("second", "cat *.txt sum", after("first"))], {
        name: "part",
      }),
    },
  );
  const redo = async (name) => {
    repo.write({ [repo.out("trace")]: "" });
    expect((await repo.json("redo", "last", name)).steps.second.output).toBe("a\nb c\n+\n+\n+");
    return repo.trace().join(",");
  };
  expect((await repo.json("run", "w")).stderr).toContain("✓ each[b c]");
  expect(await redo("second")).toBe("second");
  expect(await redo("add")).toBe("add,first,second");
  expect(await redo("rounds#2/add")).toBe("add,add,first,second");
  expect((await repo.json("status")).steps.rounds.iterations).toBe(3);
  expect(await redo("each[b c]")).toBe("b c,add,add,add,first,second");
  expect((await repo.json("redo", "last", "rounds#1/add")).error.message).toMatch(/given up/);
});

test("a revision goes on from the last answer with all feedback, and what lies between runs again", async () => {
  const repo = project(
    [
      agent("research"),
      agent("plan", after("research")),
      step("stamp", "echo stamp >> stamps", after("plan")),
      agent("critic", after("stamp", { pass_if_output_contains: "FINE" })),
      approval("ok", "critic"),
      step("show", "cat plan.txt stamps", after("ok")),
    ],
    {},
    { ...COUNTING, "agent.sh": `${COUNTING["agent.sh"]}test $BATON_STEP != critic || echo FINE\n` },
  );
  expect((await repo.json("run", "w")).waiting[0].choices).toEqual(["approve", "revise", "reject"]);
  expect((await repo.json("revise", "last")).code).toBe(2);
  await repo.json("revise", "last", "-m", "Rename the option");
  expect((await repo.json("revise", "last", "-m", "Add a test")).waiting).toMatchObject([{ id: "ok@3" }]);
  const brief = briefOf(repo, "plan");
  expect(brief).toMatch(
    /# Context.*Your last answer\s+```\nsaid plan 2\n.*# Feedback[^#]*Rename the option[^#]*Add a test$/s,
  );
  expect(briefOf(repo, "critic")).toMatch(/to the step plan:\s+Add a test/);
  const done = await repo.json("approve", "last");
  expect(done.steps.show.output).toBe("plan 1\nplan 2\nplan 3\nstamp");
  expect(done.decisions.map(({ choice }) => choice)).toEqual(["revise", "revise", "approve"]);
  expect(repo.trace().filter((id) => id === "research")).toHaveLength(1);

  await repo.json("redo", "last", "plan");
  expect(briefOf(repo, "plan")).not.toContain("Your last answer");
  expect((await repo.json("approve", "last")).steps.show.output).toBe("plan 4\nstamp");
});

test("the revise key names the steps, and with no model step there is no such choice", async () => {
  const repo = project(
    [
      step("a"),
      approval("first", "a"),
      agent("plan", after("first")),
      agent("build", after("plan")),
      approval("ok", "build", { revise: "plan" }),
    ],
    {},
    COUNTING,
  );
  expect((await repo.json("run", "w")).waiting[0].choices).toEqual(["approve", "reject"]);
  expect((await repo.json("revise", "last", "-m", "No")).error.message).toBe(
    "no model step before first can be revised",
  );
  await repo.json("approve", "last");
  await repo.json("revise", "last", "-m", "Smaller");
  expect((await repo.json("changes")).patch.match(/^\+\w.*/gm)).toEqual(["+build 2", "+plan 1", "+plan 2"]);
  expect(briefOf(repo, "build")).not.toContain("Smaller");
});

test("in a loop a model step has its last answer, the whole last round and every answer", async () => {
  const repo = project(
    [
      {
        id: "draft",
        type: "loop",
        until: "APPROVED",
        steps: [
          agent("write"),
          step("lint", "echo lint of round $BATON_ITERATION"),
          { id: "ask", type: "user_input", timeout: "1d" },
        ],
      },
    ],
    {},
    COUNTING,
  );
  await repo.json("run", "w");
  await repo.json("answer", "last", "Shorter");
  await repo.json("answer", "last", "not approved: kinder");
  const brief = briefOf(repo, "write", 3);
  expect(brief).toMatch(/Your last answer\s+```\nsaid write 2\n.*lint of round 2.*# Feedback[^#]*Shorter[^#]*kinder/s);
  expect(brief).not.toContain("review issues");
  expect((await repo.json("answer", "last", "approved")).status).toBe("success");
});

test("an item is not given the last answer of another that had its place in the round before", async () => {
  // These two ids are the same as JavaScript numbers.
  const list = 'echo "[1, 900719925474099$((BATON_ITERATION + 1))]"';
  const steps = [
    step("list", list, { output: { type: "json" } }),
    agent("fix", { for_each: "{{list.output}}", max_parallel: 1 }),
    { id: "done", type: "gate", command: "test $BATON_ITERATION = 2" },
  ];
  const keeping = scriptedAgent(`echo $BATON_STEP >> $OUT/trace; n=$(grep -cx fix $OUT/trace)
cp $OUT/brief-fix-$BATON_ITERATION $OUT/brief-call-$n; echo said $n`);
  const repo = project([{ id: "rounds", type: "loop", steps }], {}, keeping);
  expect((await repo.json("run", "w")).status).toBe("success");
  expect(briefOf(repo, "call", 3)).toMatch(/Your last answer\s+```\nsaid 1\n/);
  expect(briefOf(repo, "call", 4)).toContain("9007199254740993");
  expect(briefOf(repo, "call", 4)).not.toMatch(/Your last answer|Earlier in this conversation/);
});

test("forks in another clone reuse results, ask for approval again, and are compared", async () => {
  const repo = project(
    [
      agent("plan"),
      approval("ok", "plan"),
      step("branch", "git switch -qc {{branch}}", after("ok")),
      agent("build", after("branch")),
      {
        id: "check",
        type: "gate",
        depends_on: "build",
        command: "git add -A; git commit -qm Build; ! grep -q bad build.txt",
      },
    ],
    { branch_pattern: "work" },
    COUNTING,
  );
  const origin = addOrigin(repo);
  Object.assign(repo.env, IDENTITY);
  await repo.json("run", "w");
  const { run } = await repo.json("approve", "last");
  await repo.json("sync");
  const clone = withNotes(cloneOf(origin), repo.env.OUT);
  Object.assign(clone.env, IDENTITY);

  const compared = await clone.json("redo", run, "build", "--fork", "--model", "good", "--model", "bad");
  const [, good, bad] = compared.runs.map((one) => one.run);
  expect([compared.code, repo.trace()]).toEqual([3, ["plan", "branch", "build"]]);
  const waiting = await clone.json("status", good);
  expect(waiting).toMatchObject({ forked_from: run, decisions: [], usage: { api_calls: 0 } });
  expect(statuses(waiting)).toEqual({
    plan: "success",
    ok: "paused",
    branch: "success",
    build: "pending",
    check: "pending",
  });
  // Going back once more must not lose the question.
  expect((await clone.json("redo", good, "branch")).waiting).toMatchObject([{ step: "ok", kind: "approve" }]);
  expect((await clone.json("approve", good)).steps.build).toMatchObject({
    output: "said build 2 good",
    via: "model good",
  });
  expect((await clone.json("approve", bad)).status).toBe("failed");
  expect(clone.git("show", `work-fork-${good.slice(-4)}:build.txt`)).toBe("build 2 good");

  const pair = await clone.json("compare", good);
  expect(pair.differing).toEqual(["build"]);
  expect(pair.patch).toContain("-build 1\n+build 2 good");
  const { stdout } = await clone.baton("compare", run, good, bad);
  expect(stdout).toMatch(/Redone with +model good +model bad\n.*check +✓ success +✓ success +✗ /s);
  const ref = `refs/baton/runs/w/${run}`;
  expect(clone.git("rev-parse", ref)).toBe(repo.git("rev-parse", ref));
});

test("a step under a for_each needs its item named, and is compared item by item", async () => {
  const repo = project(
    [{ id: "each", type: "parallel", for_each: ["a", "b"], steps: [agent("write")] }],
    {},
    scriptedAgent("echo said $BATON_MODEL"),
  );
  await repo.json("run", "w");
  expect((await repo.json("redo", "last", "write")).error.message).toBe(
    "write ran 2 times: each[a]/write, each[b]/write",
  );
  await repo.json("redo", "last", "each[a]/write", "--fork", "--model", "big");
  expect((await repo.json("compare", "last")).differing).toEqual(["each", "each[a]/write"]);
});

test("a rejected run can only be forked, and a fork that is refused leaves nothing", async () => {
  const repo = project([agent("plan"), approval("ok", "plan"), step("ship", "", after("ok"))], {}, COUNTING);
  await repo.json("run", "w");
  const { run } = await repo.json("reject", "last");
  expect((await repo.json("redo", run, "plan")).error.hint).toContain(`baton redo ${run} plan --fork`);
  const refs = repo.git("for-each-ref");
  expect((await repo.json("redo", run, "plan", "--fork", "--backend", "nope")).error.message).toMatch(
    /no back end named/,
  );
  expect(repo.git("for-each-ref")).toBe(refs);
  const fork = await repo.json("redo", run, "plan", "--fork", "-m", "Try again");
  expect(fork).toMatchObject({ forked_from: run, waiting: [{ step: "ok" }] });
  expect(briefOf(repo, "plan")).toContain("Try again");
  expect([(await repo.json("status", run)).status, repo.trace()]).toEqual(["aborted", ["plan", "plan"]]);
  await repo.json("abort", fork.run);
  expect((await repo.json("redo", fork.run, "plan")).error.message).toMatch(/aborted/);
});

const EACH_CALL_A_FILE = scriptedAgent(`echo $BATON_STEP >> $OUT/trace
echo x > $BATON_STEP-$(grep -cx $BATON_STEP $OUT/trace).txt; echo done`);

test("a step's changes leave out what was taken back", async () => {
  const group = { id: "group", type: "parallel", steps: [agent("build")] };
  const repo = project([group, approval("ok", "group")], {}, EACH_CALL_A_FILE);
  const changedBy = async (name) => pathsOf(await repo.json("changes", "last", "--step", name));
  await repo.json("run", "w");
  await repo.json("redo", "last", "build");
  await repo.json("revise", "last", "-m", "More");
  expect(await changedBy("build")).toEqual(["build-2.txt", "build-3.txt"]);
  await repo.json("redo", "last", "group");
  expect(await changedBy("group")).toEqual(["build-4.txt"]);
});

test.each([{}, { revise: "fix" }, { revise: "rounds" }])(
  "a revision reaches a step that the last round skipped, and is checked (%o)",
  async (key) => {
    const round = [
      step("check", "ls fix-*", { type: "gate" }),
      agent("fix", after("check", { run_if: "failure" })),
      step("behind", "", after("fix")),
    ];
    const rounds = { id: "rounds", type: "loop", depends_on: "build", steps: round };
    const repo = project([agent("build"), rounds, approval("ok", "rounds", key)], {}, EACH_CALL_A_FILE);
    await repo.json("run", "w");
    expect((await repo.json("redo", "last", "fix", "-m", "Hi")).error).toMatchObject({
      message: "fix was skipped in the latest round",
      hint: expect.stringContaining("'rounds#1/fix'"),
    });
    expect((await repo.json("revise", "last", "-m", "Rename it")).waiting).toMatchObject([{ id: "ok@2" }]);
    expect(repo.trace()).toEqual(["build", "check", "fix", "check", "fix", "check"]);
    expect(briefOf(repo, "fix")).toContain("Rename it");
    expect(pathsOf(await repo.json("changes"))).toEqual(["build-1.txt", "fix-1.txt", "fix-2.txt"]);
  },
);

test("a revision carries the answers to questions inside a group", async () => {
  const ask = { id: "ask", type: "user_input", prompt: "Which colour?" };
  const group = { id: "group", type: "parallel", depends_on: "plan", steps: [ask] };
  const repo = project([agent("plan"), group, approval("ok", "group")], {}, COUNTING);
  await repo.json("run", "w");
  await repo.json("answer", "last", "Mauve");
  await repo.json("revise", "last", "-m", "Use it");
  expect(briefOf(repo, "plan")).toMatch(/Which colour\?": Mauve.*Use it/s);
});

test("if one of several forks is refused, none is left", async () => {
  const repo = project([agent("build")], {}, COUNTING);
  await repo.json("run", "w");
  const refs = repo.git("for-each-ref");
  const refused = await repo.json("redo", "last", "build", "--fork", "--backend", "script", "--backend", "typo");
  expect([refused.error.message, refused.stderr]).toEqual([
    expect.stringContaining('"typo"'),
    expect.not.stringContaining("Forked"),
  ]);
  expect(repo.git("for-each-ref")).toBe(refs);
});

test("an edit cannot make a run read an output of the last one as empty", async () => {
  const outputs = { outputs: [{ name: "cursor", value: "{{read.output}}" }] };
  const repo = project([step("read", "echo 5")], outputs);
  await repo.json("run", "w");
  await repo.json("run", "w");
  repo.write({ "workflows/w.yaml": workflowText([step("read", "echo {{last_run.outputs.cursor}}")], outputs) });
  expect((await repo.json("resume", "last", "--adopt")).error?.message).toContain("now reads last_run.outputs.cursor");
});

test.each([
  ["a gate", {}, step("check", "test -e fix-3.txt", { type: "gate" })],
  ["a verdict", { until: "FINE" }, step("check", "test ! -e fix-3.txt || echo FINE")],
])("feedback for a loop that ran out of rounds at %s is heard, and its work is kept", async (_, until, check) => {
  const limit = { max_iterations: 2, on_max_iterations: "abort" };
  const rounds = { id: "rounds", type: "loop", ...until, ...limit, steps: [agent("fix"), check] };
  const repo = project([rounds], {}, EACH_CALL_A_FILE);
  expect((await repo.json("run", "w")).status).toBe("failed");
  expect((await repo.json("resume", "last", "-m", "Try the cache")).status).toBe("success");
  expect(briefOf(repo, "fix", 2)).toContain("Try the cache");
  expect(pathsOf(await repo.json("changes"))).toEqual(["fix-1.txt", "fix-2.txt", "fix-3.txt"]);
});
