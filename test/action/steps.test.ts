import { expect, test } from "vitest";
import { issueEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

const PROPOSE = `name: w
description: A test
trigger: {type: event, event: issues}
steps:
  - id: edit
    secrets: [KEY]
    command: |
      test -n "$LAZY" || { echo "$TEXT" > "\${FILE:-a.txt}"; git add -A; git commit -qm Edit; }
      echo "@octocat <!-- baton:status/w/x --> $KEY $TEXT"
  - {id: propose, type: open_pr, depends_on: [edit], branch: tidy, title: "Tidy {{edit.output}}", body: "{{edit.output}}", labels: [bot], reviewers: [bob], allow_paths: [.github]}
  - {id: say, type: comment, depends_on: [propose], body: "/baton approve\\n{{edit.output}} in {{propose.output.number}}"}
`;

async function setUp() {
  const team = await startTeam({ "workflows/w.yaml": PROPOSE }, { overHttp: true });
  const run = (env) =>
    team
      .actionsRun("w", issueEvent(team.repo, team.repo.issue(1)))
      .job("start", { env: { KEY: "very-secret", ...env } });
  return { team, repo: team.repo, run };
}

test("a repeat updates the one pull request and the one comment, in which a step's text is inert", async () => {
  const { team, repo, run } = await setUp();
  team.server.fault(/POST .*\/pulls$/, { status: 502, after: true });
  for (const TEXT of ["one", "two"]) {
    const job = await run({ TEXT });
    expect(job.outputs.status, job.log).toBe("success");
  }
  expect(repo.pulls).toMatchObject([{ labels: ["bot"], pull: { head: "tidy", base: "main", reviewers: ["bob"] } }]);
  expect(repo.git("show", "tidy:a.txt")).toBe("two");
  expect(repo.comments).toHaveLength(1);
  expect(repo.comments[0].body).toContain("two in 2");
  for (const text of [repo.comments[0].body, repo.pulls[0].body, `\n${repo.pulls[0].title}`]) {
    expect(text).toContain("*** two");
    expect(text.slice(text.indexOf("\n"))).not.toMatch(/@octocat|^\/baton|very-secret/m);
  }
  expect(repo.comments[0].body.match(/<!-- baton/g)).toHaveLength(1);
});

test("open_pr says why it cannot open one, and pushes nothing that it should not", async () => {
  const { team, repo, run } = await setUp();
  const reason = async (env) => (await run(env)).annotations.at(-1).message;
  expect(await reason({ LAZY: "1" })).toContain('no commit beyond "main"');
  expect(await reason({ TEXT: "very-secret" })).toContain("holds the value of $KEY");
  expect(await reason({ FILE: ".github/workflows/x.yml" })).toContain("without `workflows` permission");
  expect(repo.sha("tidy")).toBeUndefined();
  repo.actionsMayOpenPulls = false;
  expect(await reason({})).toContain("Allow GitHub Actions to create and approve pull requests");
  team.folder.git("checkout", "-q", "-b", "tidy");
  const theirs = repo.receive(team.folder.commit({ "mine.txt": "a person's work" })).sha("tidy");
  expect(await reason({})).toContain("has commits that this run lacks");
  expect(repo.sha("tidy")).toBe(theirs);
});

test("from a terminal, --pr names the pull request to read and to comment on", async () => {
  const workflow =
    'name: w\ndescription: A test\nsteps: [{id: say, type: comment, body: "{{pr.head}} into {{pr.base}}"}]\n';
  const { repo, folder } = await startTeam({ "workflows/w.yaml": workflow }, { compile: false });
  folder.git("checkout", "-q", "-b", "topic");
  repo.receive(folder.commit({ "a.txt": "a" })).addPull({ user: "bob", head: "topic" });
  const clone = repo.clone("alice");
  for (const _ of [1, 2]) expect((await clone.baton("run", "w", "--pr", "2")).code).toBe(0);
  expect(repo.comments).toMatchObject([
    { issue: 2, user: { login: "alice" }, body: expect.stringContaining("topic into main") },
  ]);
  expect((await clone.baton("run", "w", "--pr", "9")).stderr).toContain("has no pull request #9");
  expect((await clone.baton("run", "w")).stderr).toContain("no issue or pull request to comment on");
});

test("a run with no issue opens one; rounds share a comment, and items do not", async () => {
  const workflow = `name: w
description: A test
steps:
  - id: rounds
    type: loop
    steps:
      - {id: say, type: comment, for_each: [a, b], body: "{{item}} in round {{iteration}}"}
      - {id: check, type: gate, command: "test {{iteration}} = 2"}
`;
  const team = await startTeam({ "workflows/w.yaml": workflow });
  const job = await team.actionsRun("w").job("start");
  const said = team.repo.comments.map(({ issue, body }) => `${issue}: ${body.split("\n")[1]}`);
  expect([said.sort(), team.repo.issues.length], job.log).toEqual([["2: a in round 2", "2: b in round 2"], 2]);
});

test("an App's token that has expired fails only the step that uses it, and a fresh one opens the pull request", async () => {
  const github = `token: "\${{ secrets.APP_TOKEN }}"`;
  const team = await startTeam({ "workflows/w.yaml": PROPOSE }, { overHttp: true, github });
  const actions = team.actionsRun("w", issueEvent(team.repo, team.repo.issue(1)));
  const env = { KEY: "very-secret", TEXT: "one" };
  const late = await actions.job("start", { env, token: "token-that-has-expired" });
  expect([team.state().status, team.acted()], late.log).toEqual(["failed", ["edit", "propose"]]);
  actions.run.attempt++;
  const permissions = { contents: "write", issues: "write", "pull-requests": "write" };
  const token = team.server.issueToken(team.server.account("app[bot]"), { repo: team.repo, permissions });
  const again = await actions.job("start", { env, token });
  expect(team.acted(), again.log).toEqual(["edit", "propose", "propose", "say"]);
  expect(team.repo.pulls[0].user.login).toBe("app[bot]");
});
