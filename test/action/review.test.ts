// The `review` step, over several pushes to one pull request.
import { expect, test } from "vitest";
import { pullRequestEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

const WORKFLOW = `name: w
description: A test
trigger: {type: event, event: pull_request}
steps:
  - {id: security, secrets: [KEY], command: 'printf %s "$ISSUES"'}
  - {id: style, command: 'printf %s "\${MORE:-[]}"'}
  - {id: post, type: review, depends_on: [security, style], fail_on: blocker}
`;
const lines = (changes = {}) =>
  Array.from({ length: 40 }, (_, index) => `${changes[index + 1] ?? `line ${index + 1}`}\n`).join("");
const issue = (file, line, summary, more) => ({ file, line, summary, severity: "high", ...more });

async function setUp() {
  const team = await startTeam({ "workflows/w.yaml": WORKFLOW, "a.js": lines(), "b.js": lines() });
  const { repo, folder } = team;
  folder.git("switch", "-qc", "topic");
  const push = (files) => repo.receive(folder.commit(files));
  push({ "a.js": lines({ 5: "eval(x)", 6: "run()" }), "b.js": lines({ 20: "var y" }) });
  const pull = repo.addPull({ user: "alice", head: "topic" });
  const review = (issues, env) => {
    const actions = team.actionsRun("w", pullRequestEvent(repo, pull));
    return actions
      .job("start", { env: { KEY: "very-secret", ISSUES: JSON.stringify(issues), ...env } })
      .finally(actions.end);
  };
  return { team, repo, push, review, threads: () => repo.reviews.threads(pull) };
}

test("issues go on their lines or in the body, none twice, and the fixed ones are resolved", async () => {
  const { team, repo, push, review, threads } = await setUp();
  const suggestion = "/* safe */\nparse(x)";
  const evil = issue("./a.js", 5, "Input reaches eval, @octocat very-secret", { end_line: 6, suggestion });
  const old = issue("b.js", 20, "It uses var", { suggested_fix: "Use const" });
  const far = issue("a.js", 30, "The caller is not updated", { severity: "low" });
  team.server.fault(/POST .*\/reviews$/, { status: 502, after: true });
  const first = await review([evil, old, far]);
  expect(first.outputs.status, first.log).toBe("success");
  expect(repo.reviews.all).toMatchObject([
    { state: "COMMENTED", body: expect.stringMatching(/3 new issues.*`a.js:30`: The caller/s) },
  ]);
  expect(threads()).toMatchObject([
    { path: "a.js", start_line: 5, line: 6 },
    { path: "b.js", line: 20 },
  ]);
  expect(threads()[0].body).toContain(`\`\`\`suggestion\n${suggestion}\n\`\`\`\n\n_Raised by security_`);
  expect(threads()[0].body).not.toMatch(/@octocat|very-secret/);

  // The reviewer overlooks b.js this time, which has not changed.
  push({ "a.js": lines({ 5: "parse(x)" }) });
  await review([{ ...far, line: 31, summary: "The caller is still not updated" }]);
  expect(threads().map(({ resolvedBy }) => resolvedBy)).toEqual(["github-actions[bot]", undefined]);
  expect(repo.reviews.all).toMatchObject([
    { body: expect.stringMatching(/The caller.*no new issue, 2 still open, 1 fixed/s) },
  ]);

  // What a person resolved stays quiet. What comes back after its fix does not.
  threads()[1].resolvedBy = "alice";
  push({ "a.js": lines({ 5: "eval(x);" }) });
  const last = await review([{ ...evil, end_line: 20, severity: "blocker" }, old, far]);
  expect(last.annotations.at(-1).message).toContain("1 issue at or above blocker");
  expect(threads().slice(2)).toMatchObject([
    { path: "a.js", line: 5, body: expect.not.stringContaining("```suggestion") },
  ]);
  expect(repo.reviews.all[1].body).not.toContain("The caller");
});

test("a refused line loses no issue, and an unreadable review fails the step", async () => {
  const { team, repo, review, threads } = await setUp();
  team.server.fault(/POST .*\/reviews$/, { status: 422 });
  const job = await review([issue("a.js", 5, "Input reaches eval")], { MORE: "Looks fine" });
  expect(job.annotations.at(-1).message).toContain("no readable review came from style");
  expect(threads()).toEqual([]);
  expect(repo.reviews.all[0].body).toMatch(/incomplete.*`a.js:5`: Input reaches eval/s);
  const outside = { comments: [{ path: "a.js", line: 30, body: "Here" }] };
  expect(() => repo.reviews.add(repo.pulls[0], "bob", outside)).toThrow();
});

test("a blocker that the reviewers overlook fails the step until its thread is resolved", async () => {
  const { push, review, threads } = await setUp();
  await review([issue("a.js", 5, "Input reaches eval", { severity: "blocker" }), issue("b.js", 20, "It uses var")]);
  push({ "c.js": "unrelated" });
  const overlooked = await review([]);
  expect(overlooked.outputs.status).toBe("failed");
  expect(overlooked.annotations.at(-1).message).toMatch(/1 issue at or above blocker.*resolve/s);
  threads()[0].resolvedBy = "alice";
  expect((await review([])).outputs.status).toBe("success");
});

test("edits that the pull request lacks resolve no thread, and place no comment", async () => {
  const { repo, review, threads } = await setUp();
  await review([issue("a.js", 5, "Input reaches eval")]);
  const clone = repo.clone("alice");
  clone.git("switch", "-q", "topic");
  const found = JSON.stringify([issue("b.js", 21, "It uses var")]);
  const workflow = WORKFLOW.replace(/secrets.*'/, "command: cat found.json");
  clone.commit({ "a.js": lines(), "found.json": found, "workflows/w.yaml": workflow });
  clone.write({ "b.js": `// One line more\n${lines({ 20: "var y" })}` });
  const { code, stderr } = await clone.baton("run", "w", "--pr", "2");
  expect([code, threads().map(({ resolvedBy }) => resolvedBy)], stderr).toEqual([0, [undefined]]);
  expect(repo.reviews.all[1].body).toMatch(/1 new issue, 1 still open\..*`b.js:21`/s);
});

test("a commit button comes only with bare code, on all the lines that it replaces", async () => {
  const { review, threads } = await setUp();
  await review([
    issue("a.js", "5-6", "Input reaches eval", { suggestion: "run(parse(x))" }),
    issue("b.js", 20, "It uses var", { suggestion: "```js\nconst y\n```" }),
    issue("b.js", 21, "A key is missing", { suggested_fix: "So:\n```suggestion\nkey = 'very-secret'\n```" }),
  ]);
  expect(threads().map(({ start_line, line, body }) => [start_line, line, body.includes("`suggestion")])).toEqual([
    [5, 6, true],
    [undefined, 20, false],
    [undefined, 21, false],
  ]);
});
