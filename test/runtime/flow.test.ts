import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { Folder } from "../support/scratch.js";
import { project, statuses, step, withNotes, workflowText } from "./support.js";

test("when skips a branch, and not_failed joins after it", async () => {
  const repo = project(
    [
      step("left", "", { when: "side == 'left'" }),
      step("left-too", "", { depends_on: "left" }),
      step("right", "", { when: "side == 'right'" }),
      step("join", "echo {{left.status}} {{right.status}}", {
        depends_on: ["left-too", "right"],
        run_if: "not_failed",
      }),
    ],
    { inputs: [{ name: "side" }] },
  );
  const run = await repo.json("run", "w", "-i", "side=right");
  expect(statuses(run)).toEqual({ left: "skipped", "left-too": "skipped", right: "success", join: "success" });
  expect(run.steps.join.output).toBe("skipped success");
});

test.each([
  ["a JSON list", `echo '[{"n": 1}, {"n": 2}, {"n": 3}]'`, "item.n", '["1",null,"3"]'],
  ["lines", "printf '1\\n2\\n\\n3\\n'", "item", '["1",null,"3"]'],
  ["nothing", "true", "item", "[]"],
])("for_each over %s gathers the outputs in order", async (_, command, item, output) => {
  const repo = project([
    { id: "list", command },
    { id: "each", depends_on: "list", for_each: "{{list.output}}", when: `${item} != 2`, command: `echo {{${item}}}` },
  ]);
  expect((await repo.json("run", "w")).steps.each).toMatchObject({ status: "success", output });
});

test("for_each over something that is no list fails that step", async () => {
  const repo = project([
    { id: "list", output: "json", command: `echo '{"a": 1}'` },
    { id: "each", depends_on: "list", for_each: "{{list.output}}", command: "true" },
  ]);
  expect((await repo.json("run", "w")).reason).toBe("each failed: for_each needs a list, and got an object");
});

test("a sub-workflow takes inputs, may pause inside, and gives its outputs", async () => {
  const part = workflowText(
    [{ id: "ok", type: "approve", prompt: "Send {{n}}?" }, step("send", "echo sent {{n}}", { depends_on: "ok" })],
    {
      name: "part",
      inputs: [{ name: "n", type: "number" }],
      outputs: [{ name: "receipt", value: "{{send.output}}" }],
    },
  );
  const repo = project(
    [
      { id: "call", uses: "part.yaml", with: { n: "7" } },
      step("send", "echo {{call.output.receipt}}!", { depends_on: "call" }),
    ],
    {},
    { "workflows/part.yaml": part },
  );
  expect((await repo.json("run", "w")).waiting).toMatchObject([{ step: "ok", prompt: "Send 7?" }]);
  repo.git("rm", "-q", "-r", "workflows");
  expect((await repo.json("approve", "last", "--accept-changes")).steps).toMatchObject({
    send: { output: "sent 7!" },
    "call/send": { output: "sent 7" },
    ok: { status: "success" },
  });
});

test("branch_pattern becomes a valid name, and typed inputs keep their types", async () => {
  const repo = project([{ id: "make", command: "git check-ref-format --branch {{branch}}" }], {
    branch_pattern: "fix/{{title}}",
    inputs: [{ name: "title" }, { name: "n", type: "number" }],
    outputs: [{ name: "n", type: "json", value: "{{n}}" }],
  });
  const run = await repo.json("run", "w", "-i", "title=.. 登录 page: $(x)~.lock", "-i", "n=3");
  expect([run.steps.make.output, run.outputs.n]).toEqual(["fix/登录-page-x--lock", 3]);
});

test("a worktree run leaves the checkout alone, prepares once, and keeps what it made", async () => {
  const repo = project(
    [
      step("make", "echo x > made.txt; pwd"),
      { id: "ok", type: "approve", depends_on: "make" },
      step("use", "cat made.txt", { depends_on: "ok" }),
    ],
    {
      prepare: "echo prepare >> $OUT/trace",
    },
  );
  const { steps, workspace } = await repo.json("run", "w", "--worktree");
  expect([steps.make.output, repo.has("made.txt")]).toEqual([workspace, false]);
  expect((await repo.json("approve", "last")).steps.use.output).toBe("x");
  expect([repo.trace(), existsSync(`${workspace}/made.txt`)]).toEqual([["prepare", "make", "use"], true]);
  await repo.json("prune", "--keep", "0", "--force");
  expect([
    existsSync(workspace),
    repo.git("for-each-ref", "--format=%(refname)", "refs/baton"),
    repo.git("worktree", "list").split("\n").length,
  ]).toEqual([false, "refs/baton/local-pruned", 1]);
});

test("a failed prepare fails the run before its first step, and resume tries it again", async () => {
  const repo = project([step("a")], { prepare: "cat $OUT/needed" });
  expect(await repo.json("run", "w")).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("prepare failed"),
  });
  repo.write({ [repo.out("needed")]: "" });
  expect([(await repo.json("resume", "last")).status, repo.trace()]).toEqual(["success", ["a"]]);
});

test("a person's mending during a pause is kept, but a run never goes on on another branch", async () => {
  const steps = [
    step("make", "echo made > work.txt"),
    { id: "ok", type: "approve", depends_on: "make" },
    step("use", "cat work.txt", { depends_on: "ok" }),
  ];
  const mended = project(steps);
  await mended.json("run", "w");
  expect(
    (await mended.write({ "work.txt": "mended" }).json("approve", "last", "--accept-changes")).steps.use.output,
  ).toBe("mended");

  const moved = project(steps);
  await moved.json("run", "w");
  moved.git("checkout", "-q", "-b", "other");
  moved.write({ "work.txt": "other work" });
  expect([(await moved.json("approve", "last")).steps.use.output, moved.read("work.txt")]).toEqual([
    "made",
    "other work",
  ]);
});

test("a secret reaches only the step that names it, and its value is stored nowhere", async () => {
  const env = { DEPLOY_KEY: "hunter2-very-secret", ANTHROPIC_API_KEY: "sk-dummy-model-key" };
  const repo = project([
    {
      id: "named",
      secrets: ["DEPLOY_KEY"],
      command: 'echo "key $DEPLOY_KEY"; echo "user:$DEPLOY_KEY" | base64; seq 3000; echo $DEPLOY_KEY >&2; exit 1',
      on_fail: "skip",
    },
    { id: "other", command: 'echo "[$DEPLOY_KEY$ANTHROPIC_API_KEY{{env.DEPLOY_KEY}}]"' },
  ]);
  const result = await repo.baton("run", "w", "--json", "--verbose", { env });
  expect(result.json.steps).toMatchObject({
    named: { output: expect.stringMatching(/^key \*\*\*\n\w*\*\*\*/) },
    other: { output: "[]" },
  });
  expect(result.stdout + result.stderr + repo.git("cat-file", "--batch-all-objects", "--batch")).not.toContain(
    "hunter2",
  );
});

test("a second run in the same checkout is refused with the holder named, or queued", async () => {
  const repo = project([step("hold", "test -e $OUT/go || { echo holding; read < $OUT/latch; }")]);
  const release = repo.latch();
  const first = repo.start("run", "w", "--verbose");
  await first.printed("hold | holding");
  const [{ run }] = await repo.json("runs");
  expect((await repo.json("run", "w")).error.message).toContain(`another run is acting in this checkout: run ${run}`);
  const second = repo.write({ [repo.out("go")]: "" }).start("run", "w", "--wait");
  await second.printed(`Waiting for run ${run}`);
  await release();
  expect([(await first.done).code, (await second.done).code, (await repo.json("runs")).length]).toEqual([0, 0, 2]);
});

test("prune removes only ended runs, oldest first", async () => {
  const repo = project([{ id: "ok", type: "approve", when: "ask" }], {
    inputs: [{ name: "ask", type: "boolean", default: false }],
  });
  const waiting = await repo.json("run", "w", "-i", "ask=true");
  const [older, newer] = [await repo.json("run", "w"), await repo.json("run", "w")];
  expect((await repo.json("prune")).pruned).toEqual([]);
  expect((await repo.json("prune", "--keep", "1")).pruned).toEqual([older.run]);
  expect((await repo.json("runs")).map(({ run }) => run)).toEqual([newer.run, waiting.run]);
});

const PAUSING = [
  step("make", "echo made > 'my 文件.txt'; ls workflows"),
  { id: "ok", type: "approve", depends_on: "make" },
  step("use", "cat 'my 文件.txt'", { depends_on: "ok" }),
];
const hook = "#!/bin/sh\nexit 1\n";

test.each([
  ["a subfolder", (repo) => ({ cwd: repo.path("workflows") })],
  ["a detached head", (repo) => void repo.git("checkout", "-q", "--detach")],
  ["a default branch that is not main", (repo) => void repo.git("branch", "-m", "trunk")],
  ["a git that speaks German", () => ({ env: { LANGUAGE: "de", LC_ALL: "C.UTF-8" } })],
  [
    "signing and hooks turned on",
    (repo) => {
      for (const key of ["commit.gpgSign", "tag.gpgSign", "push.gpgSign"]) repo.git("config", key, "true");
      repo.write({
        ".git/hooks/pre-commit": hook,
        ".git/hooks/post-checkout": hook,
        ".git/hooks/pre-push": hook,
        ".git/hooks/reference-transaction": hook,
      });
    },
  ],
  [
    "a linked worktree with spaces and Chinese in its path",
    (repo) => {
      repo.git("worktree", "add", "-q", "-b", "side", repo.out("my 项目"));
      return { cwd: repo.out("my 项目") };
    },
  ],
  [
    "a shallow clone",
    (repo) => {
      repo.commit({ "more.txt": "" }).git("clone", "-q", "--depth=1", `file://${repo.dir}`, repo.out("shallow"));
      return { cwd: repo.out("shallow") };
    },
  ],
  [
    "a submodule",
    (repo) => {
      repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", project(PAUSING).dir, "library");
      repo.commit().write({ "library/dirty.txt": "" });
    },
  ],
  [
    "SHA-256 objects",
    (repo) => {
      const other = withNotes(new Folder(), repo.env.OUT);
      other.git("init", "-q", "--object-format=sha256");
      return { cwd: other.commit({ "workflows/w.yaml": workflowText(PAUSING) }).dir };
    },
  ],
])("a run pauses and goes on in %s", async (_, arrange) => {
  const repo = project(PAUSING);
  const options = arrange(repo) ?? {};
  expect((await repo.json("run", "w", { ...options })).status).toBe("paused");
  expect((await repo.json("approve", "last", { ...options })).steps.use.output).toBe("made");
});
