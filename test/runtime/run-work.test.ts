// What a run's own changes are to the steps that follow: `{{diff}}`, a model's brief, and `open_pr`.
import { expect, test } from "vitest";
import { startGitHub } from "../support/github/server.ts";
import { IDENTITY, scratchRepo } from "../support/scratch.ts";

const workflow = (steps) => ({ "workflows/w.yaml": JSON.stringify({ name: "w", description: "A test", steps }) });

test("{{diff}} is the work so far, and a model that cannot run git gets it once without asking", async () => {
  const after = (id, more) => ({ id, depends_on: ["edit"], prompt: "Look", ...more });
  const repo = scratchRepo({
    "a.txt": "old\n",
    "baton.yaml": JSON.stringify({ backend: "echo", backends: { echo: { type: "command", command: "cat" } } }),
    ...workflow([
      { id: "before", command: "printf '[%s]' {{diff}}" },
      {
        id: "edit",
        depends_on: ["before"],
        command: "echo edited > a.txt; git commit -qam Edit; echo added > 新.txt",
        env: IDENTITY,
      },
      after("blind"),
      after("reader", { type: "agent", toolsets: ["read"] }),
      after("shell", { type: "agent", toolsets: ["terminal"] }),
      after("quoting", { prompt: "Look at {{diff}}" }),
      { id: "unrelated", prompt: "Look" },
      { id: "ask", type: "approve", depends_on: ["edit"], when: "diff contains '+added'", prompt: "Take {{diff}}" },
      { id: "later", depends_on: ["ask"], when: "diff != ''", command: "printf %s {{diff}}" },
    ]),
  }).write({ "mine.txt": "my notes" });

  const paused = await repo.baton("run", "w", "--json");
  expect(paused.json.waiting[0]?.prompt, paused.stderr).toContain("+edited");
  const { steps } = (await repo.baton("approve", "last", "--json")).json;
  expect(steps.before.output).toBe("[]");
  expect(steps.later.output).toMatch(/-old\n\+edited.*新\.txt.*\+added/s);
  expect(JSON.stringify(steps)).not.toContain("mine.txt");
  const shown = ["blind", "reader", "shell", "quoting", "unrelated"].map(
    (id) => steps[id].output.split("+added").length - 1,
  );
  expect(shown).toEqual([1, 1, 0, 1, 0]);
});

test.each(["worktree", "checkout"])(
  "in a %s, open_pr commits the run's work alone, and afresh each round",
  async (where) => {
    const edit = { id: "edit", command: "echo {{iteration}} > new.txt; rm -f gone.txt; echo x > ignored.log" };
    const propose = { id: "pr", type: "open_pr", title: "Tidy", commit_message: "Round {{iteration}}\n\nBecause." };
    const check = { id: "check", type: "gate", command: "test {{iteration}} = 2" };
    const files = { ".gitignore": "*.log", "gone.txt": "x", "mine.txt": "old" };
    const from = scratchRepo({
      ...files,
      ...workflow([{ id: "rounds", type: "loop", steps: [edit, propose, check] }]),
    });
    const repo = (await startGitHub()).addRepository("ada/sample", { from });
    const clone = repo.clone("ada").write({ "notes.txt": "my notes", "mine.txt": "my edit" });
    const start = clone.git("rev-parse", "HEAD");

    const { json, stderr } = await clone.baton("run", "w", "--workspace", where, "--json");
    expect(json.status, stderr).toBe("success");
    const head = `baton/${json.run}`;
    expect(repo.pulls).toHaveLength(1);
    expect(repo.git("diff", "--name-status", "main", head)).toBe("D\tgone.txt\nA\tnew.txt");
    expect(repo.git("log", "--format=%s/%b", `main..${head}`).trim()).toBe("Round 2/Because.");
    expect([clone.git("rev-parse", "HEAD"), clone.git("diff", "--cached")]).toEqual([start, ""]);
  },
);

test("open_pr proposes nothing when the commits that were checked hold an edit of the person's", async () => {
  const commit = (id, more) => ({
    id,
    command: `echo x > ${id}; git add -A; git commit -qm ${id}`,
    env: IDENTITY,
    ...more,
  });
  const steps = [
    commit("first"),
    { id: "ask", type: "user_input", prompt: "Go on?", depends_on: ["first"] },
    commit("second", { depends_on: ["ask"] }),
    { id: "pr", type: "open_pr", title: "Both", commit: false, depends_on: ["second"] },
  ];
  const repo = (await startGitHub()).addRepository("ada/sample", { from: scratchRepo(workflow(steps)) });
  const clone = repo.clone("ada");
  await clone.baton("run", "w", "--workspace", "checkout");
  const { json } = await clone.write({ "mine.txt": "my notes" }).baton("answer", "last", "yes", "--json");
  expect([json.steps.pr.error, repo.pulls]).toEqual([expect.stringContaining("none was pushed: mine.txt"), []]);
});

test("a command reads a secret in {{diff}} as it is, and a model reads its mask", async () => {
  const repo = scratchRepo({
    "baton.yaml": JSON.stringify({ backend: "m", backends: { m: { type: "command", command: "tr a-z A-Z" } } }),
    ...workflow([
      { id: "edit", secrets: ["KEY"], command: 'echo "key=$KEY" > a.txt' },
      { id: "same", depends_on: ["edit"], command: "grep -cFf a.txt <<< {{diff}}" },
      { id: "look", depends_on: ["edit"], prompt: "Look" },
    ]),
  });
  repo.env.KEY = "very-secret-value";
  const { json, stderr } = await repo.baton("run", "w", "--json");
  expect(json.steps.same.output, stderr).toBe("1");
  expect(json.steps.look.output).toContain("+KEY=***");
});
