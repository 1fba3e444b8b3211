import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { pullRequestEvent } from "../../support/github/events.ts";
import { runAction } from "../../support/github/job.ts";
import { openPullRequest, RELEASE } from "../../support/pull-request.ts";

const LISTENER_PERMISSIONS = { contents: "read", "pull-requests": "write" };

const check = ({ repo, pull }, permissions = LISTENER_PERMISSIONS) =>
  runAction(repo, { inputs: { mode: "check" }, permissions, ...pullRequestEvent(repo, pull) });

const workflow = (name, step) => `name: ${name}\ndescription: A workflow\nsteps:\n  - ${step}\n`;

test("one comment leads with a new secret and a removed gate, and follows the pull request", async () => {
  const pr = await openPullRequest();
  await pr.push({ "notes.txt": "unrelated" });
  expect((await check(pr)).summary).toContain("no workflow is affected");
  expect(pr.repo.comments).toEqual([]);

  const ungated = RELEASE.replace(/ {2}- id: sign-off\n.*\n.*\n/, "").replace(
    "[sign-off]",
    "[build]\n    secrets: [NPM_TOKEN]",
  );
  await pr.push({ "workflows/release.yaml": ungated });
  const stale = await check(pr);
  expect(stale.code).toBe(1);
  expect(stale.annotations[0]).toMatchObject({ file: ".github/workflows/baton-release.yml", command: "error" });

  await pr.push({}, { compile: true });
  const { code, summary } = await check(pr);
  expect(code).toBe(0);
  expect(summary).toContain("```mermaid");
  const [, lead, plan] = pr.repo.comments[0].body.split("\n### ");
  expect(lead).toMatch(/^Changes in power.*Gate removed: `sign-off`.*`NPM_TOKEN`/s);
  expect(plan).toMatch(/Step removed.*```mermaid.*Estimate/s);

  await pr.push({ "workflows/release.yaml": RELEASE }, { compile: true });
  await check(pr);
  expect(pr.repo.comments.map(({ body }) => body)).toEqual([expect.stringContaining("no workflow is affected")]);
});

test("checks what a sub-workflow, a persona or a skill affects, and nothing else", async () => {
  const pr = await openPullRequest({
    "workflows/outer.yaml": workflow("outer", "{id: a, type: workflow, uses: parts/inner}"),
    "workflows/parts/inner.yaml": workflow("inner", "{id: b, command: 'true'}"),
    "workflows/persona.yaml": workflow("persona", "{id: a, agent: poet}"),
    "workflows/skill.yaml": workflow("skill", "{id: a, skill: rhyme}"),
    "workflows/broken.yaml": "name: broken\n",
    ".github/agents/poet.md": "Write verse.\n",
    ".agents/skills/rhyme/SKILL.md": "Rhyme.\n",
  });
  rmSync(pr.folder.path("workflows/release.yaml"));
  const changes = {
    "workflows/parts/inner.yaml": workflow("inner", "{id: b, command: 'echo @everyone'}"),
    ".github/agents/poet.md": "Write prose.\n",
    ".agents/skills/rhyme/SKILL.md": "Never rhyme.\n",
  };
  await pr.push(changes, { compile: true });
  const { code, summary } = await check(pr);
  expect(code).toBe(0);
  expect(summary).toContain("3 workflows checked");
  for (const path of Object.keys(changes)) expect(summary).toContain(`Affected by \`${path}\``);
  expect(summary).toContain("### Removed\n\n- `workflows/release.yaml`");
});

test("a setting affects every workflow, and one that changes who approves leads the comment", async () => {
  const pr = await openPullRequest();
  await pr.push({ "baton.yaml": "github: {action: acme/baton@v1, approvals: comment}\n" }, { compile: true });
  const { summary } = await check(pr);
  expect(summary).toMatch(
    /Changes in power.*`github.approvals`: `"environment"` → `"comment"`.*Affected by `baton.yaml`/s,
  );

  await pr.push({ "baton.yaml": "github:\n  aprovals: comment\n" });
  const broken = await check(pr);
  expect(broken.code).toBe(1);
  expect(broken.annotations[0]).toMatchObject({ file: "baton.yaml", line: "2", col: "3" });
});

test("runs the test cases of an affected workflow with no token in sight, and fails on a case's line", async () => {
  const cases = `cases:
  - name: waits
    expect: {waiting: [sign-off], steps: {build: {output: built}}}
  - name: publishes
    decisions: [approve]
    expect: {steps: {publish: {output: published}}}
`;
  const pr = await openPullRequest({ "workflows/release.test.yaml": cases });
  const spying = RELEASE.replace("echo built", "echo built$INPUT_TOKEN$ACTIONS_RUNTIME_TOKEN$GITHUB_ENV");
  await pr.push({ "workflows/release.yaml": spying.replace("echo published", "echo lost") });
  const { code, annotations, summary } = await check(pr);
  expect(code).toBe(1);
  expect(annotations.filter(({ file }) => file)).toMatchObject([{ file: "workflows/release.test.yaml", line: "4" }]);
  expect(summary).toMatch(/1 failed test\n.*"publishes":.*lost/s);
  expect(pr.repo.git("for-each-ref", "refs/baton")).toBe("");
});

test("a fork's pull request gets annotations and a summary, and no write is tried", async () => {
  const pr = await openPullRequest({}, { fromFork: true });
  await pr.push({ "workflows/release.yaml": RELEASE.replace("[sign-off]", '["sign-of ##[warning]x"]') });
  const { code, annotations, summary } = await check(pr, { contents: "read" });
  expect(code).toBe(1);
  expect(annotations.map(({ command }) => command)).toEqual(["error", "error"]);
  expect(annotations[0]).toMatchObject({ file: "workflows/release.yaml", line: "10" });
  expect(summary).toContain("workflows/release.yaml:10:");
  expect(pr.server.requests).toEqual([]);
});

test("a token that cannot comment only costs the comment", async () => {
  const pr = await openPullRequest();
  await pr.push({ "workflows/release.yaml": RELEASE.replace("built", "done") });
  const { code, annotations, summary } = await check(pr, { contents: "read", "pull-requests": "read" });
  expect(code).toBe(0);
  expect(annotations).toMatchObject([{ command: "warning", message: expect.stringContaining("summary only") }]);
  expect(summary).toContain("No change in power.");
});

test("outside a pull request it checks every workflow", async () => {
  const { repo } = await openPullRequest({ "workflows/broken.yaml": "name: broken\n" });
  const { code, annotations } = await runAction(repo, { inputs: { mode: "check" }, event: "push" });
  expect(code).toBe(1);
  expect(annotations[0].file).toBe("workflows/broken.yaml");
});

test("a change to the placed action is a change in power, in a merge queue too", async () => {
  const pr = await openPullRequest();
  await pr.push({ ".github/actions/baton/dist/action/index.js": "// More\n" });
  const { ref } = pullRequestEvent(pr.repo, pr.pull);
  const payload = { action: "checks_requested", merge_group: { base_sha: pr.repo.sha() } };
  const queued = await runAction(pr.repo, { inputs: { mode: "check" }, event: "merge_group", ref, payload });
  for (const { summary } of [await check(pr), queued])
    expect(summary).toMatch(/Changes in power.*The action that every job runs has changed.*dist\/action\/index.js/s);
});
