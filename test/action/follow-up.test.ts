// `open_pr` where a pull request is open already, or where a branch has moved during the run.
import { expect, test } from "vitest";
import { issueEvent, pullRequestEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

const workflow = (name, event, step = "", more = "") => ({
  [`workflows/${name}.yaml`]: `name: ${name}
description: A test
trigger: {type: event, event: ${event}}
${more}
steps:
  - {id: edit, command: 'echo "$TEXT" > "\${FILE:-${name}.txt}"'}
  - {id: propose, type: open_pr, depends_on: [edit], title: "Write ${name}", ${step}}
`,
});
const subjects = (repo, branch) => repo.git("log", "--format=%s", `main..${branch}`).split("\n");

test("on a pull request, each run adds its commits to those that came since it began, and keeps the description", async () => {
  const pattern = "branch_pattern: baton/{{run_id}}";
  const team = await startTeam({ ...workflow("a", "pull_request"), ...workflow("b", "pull_request", "", pattern) });
  const { repo, folder } = team;
  folder.git("switch", "-qc", "topic");
  folder.commit({ "mine.txt": "mine" });
  repo.receive(folder.commit({ "oops.txt": "taken back later" }));
  const body = "<!-- baton:pull -->\nWhy.\n\nCloses #1";
  const pull = repo.addPull({ user: "github-actions[bot]", head: "topic", title: "Topic", body });
  const event = { ...pullRequestEvent(repo, pull), actor: "alice" };
  const [a, b, clash] = ["a", "b", "b"].map((name) => team.actionsRun(name, event));
  repo.git("update-ref", "refs/heads/topic", "topic~");

  for (const actions of [a, b]) {
    const job = await actions.job("start", { env: { TEXT: "one" } }).finally(actions.end);
    expect(job.outputs.status, job.log).toBe("success");
  }
  expect(subjects(repo, "topic")).toEqual(["Write b", "Write a", expect.any(String)]);
  expect(repo.git("diff", "--name-only", "main", "topic")).toBe("a.txt\nb.txt\nmine.txt");
  expect(repo.pulls).toMatchObject([{ title: "Topic", body }]);

  const tip = repo.sha("topic");
  const job = await clash.job("start", { env: { TEXT: "two", FILE: "a.txt" } });
  expect(job.annotations.at(-1).message).toContain("conflicts with this run's work in: a.txt");
  expect(repo.sha("topic")).toBe(tip);
});

test("a workflow's new proposal replaces its last one, but not what another added to it", async () => {
  const files = { ...workflow("a", "issues", "branch: tidy, body: Why."), ...workflow("b", "issues", "branch: tidy") };
  const team = await startTeam(files);
  const { repo } = team;
  const run = async (name, env) => {
    const actions = team.actionsRun(name, issueEvent(repo, repo.issue(1)));
    const job = await actions.job("start", { env }).finally(actions.end);
    expect(job.outputs.status, job.log).toBe("success");
    return subjects(repo, "tidy");
  };
  await run("a", { TEXT: "one" });
  expect(await run("a", { TEXT: "two" })).toEqual(["Write a"]);
  expect(await run("b", { TEXT: "one" })).toEqual(["Write b", "Write a"]);
  expect(await run("a", { TEXT: "one", FILE: "c.txt" })).toEqual(["Write a", "Write b", "Write a"]);
  expect(repo.pulls).toMatchObject([{ title: "Write a", body: expect.stringMatching(/\nWhy\.$/) }]);
  repo.pulls[0].state = "closed";
  expect(await run("b", { TEXT: "anew" })).toEqual(["Write b"]);
});

test("a new branch is brought up to date when the workflow files have moved on, and later commands continue it", async () => {
  const [[path, text]] = Object.entries(workflow("a", "issues", 'body: "About {{env.FILE}}"'));
  const team = await startTeam({ [path]: text.replace(/trigger: .*/, "trigger: {command: /a}") }, { overHttp: true });
  const { repo } = team;
  const run = async (env) => {
    const job = await team.runDispatched({ env });
    expect(job.outputs.status, job.log).toBe("success");
  };
  for (const _ of [1, 2]) await team.comment("alice", "/a");
  repo.receive(team.folder.commit({ ".github/workflows/ci.yml": "name: CI" }));
  await run({ TEXT: "one", FILE: "a.txt" });
  const { head } = repo.pulls[0].pull;
  expect(repo.git("rev-parse", `${head}~`)).toBe(repo.sha("main"));

  // This one began before there was a pull request.
  await run({ TEXT: "two", FILE: "b.txt" });
  expect(repo.pulls[0].body).toMatch(/About a\.txt.*About b\.txt/s);
  // This one begins on it, so its edit of the same line is no conflict.
  await team.comment("alice", "/a");
  await run({ TEXT: "three", FILE: "a.txt" });
  expect([repo.pulls.length, subjects(repo, head).length]).toEqual([1, 3]);
  expect([repo.git("show", `${head}:a.txt`), repo.git("show", `${head}:b.txt`)]).toEqual(["three", "two"]);
});

test("a commit that lands during the push is kept", async () => {
  const team = await startTeam(workflow("a", "pull_request"), { overHttp: true });
  const { repo, folder } = team;
  folder.git("switch", "-qc", "topic");
  const pull = repo.receive(folder.commit({ "one.txt": "1" })).addPull({ user: "alice", head: "topic" });
  // The step has read the branch by the time of the first push after it looked up the pull request.
  const pushByHand = () => repo.receive(folder.commit({ "two.txt": "2" }));
  team.server.fault(/GET .*\/pulls$/, {
    before: () => team.server.fault(/POST .*git-receive-pack/, { before: pushByHand }),
  });
  const job = await team.actionsRun("a", pullRequestEvent(repo, pull)).job("start", { env: { TEXT: "one" } });
  expect(repo.git("diff", "--name-only", "main", "topic"), job.log).toBe("a.txt\none.txt\ntwo.txt");
});

test("a workflow adds to the description that another wrote", async () => {
  const team = await startTeam({
    ...workflow("a", "issues", 'body: "Closes #1"'),
    ...workflow("b", "pull_request", "body: Formatted."),
  });
  const { repo } = team;
  await team.actionsRun("a", issueEvent(repo, repo.issue(1))).job("start");
  const job = await team.actionsRun("b", { ...pullRequestEvent(repo, repo.pulls[0]), actor: "alice" }).job("start");
  expect(repo.pulls[0].body, job.log).toMatch(/Closes #1.*Formatted\./s);
});

test("a person's commit is not replaced because a run was made on top of it", async () => {
  const team = await startTeam(workflow("a", "issues", "branch: tidy"));
  const { repo } = team;
  const run = async (FILE) => {
    const actions = team.actionsRun("a", issueEvent(repo, repo.issue(1)));
    await actions.job("start", { env: { FILE } }).finally(actions.end);
  };
  await run("first.txt");
  const clone = repo.clone("alice");
  clone.git("switch", "-q", "tidy");
  repo.receive(clone.commit({ "mine.txt": "mine" }), "refs/heads/tidy");
  const { code, stderr } = await clone.baton("run", "a", "--yes");
  expect(code, stderr).toBe(0);
  await run("last.txt");
  expect(repo.git("diff", "--name-only", "main", "tidy")).toBe("a.txt\nfirst.txt\nlast.txt\nmine.txt");
});

test("after a model has acted, only the step's own words close an issue other than the run's", async () => {
  const said = "Fixes #1, fixes #10, closes: acme/api#8, Resolved https://github.com/acme/app/issues/9";
  const steps = [
    { id: "write", prompt: "Describe it" },
    { id: "edit", depends_on: ["write"], output: "json", command: `echo x > x.txt; echo '{"issue": 5}'` },
    {
      id: "propose",
      type: "open_pr",
      depends_on: ["edit"],
      title: "{{write.output}}",
      body: "{{write.output}}. Closes #{{edit.output.issue}}",
    },
  ];
  const backends = { script: { type: "command", command: `cat > /dev/null; echo '${said}'` } };
  const team = await startTeam(
    { "workflows/w.yaml": JSON.stringify({ name: "w", description: "A test", trigger: { event: "issues" }, steps }) },
    { settings: `backend: script\nbackends: ${JSON.stringify(backends)}` },
  );
  const { repo } = team;
  const job = await team.actionsRun("w", issueEvent(repo, repo.issue(1))).job("start");
  const inert =
    "Fixes #1, fixes issue #10, closes: issue acme/api#8, Resolved issue https://github.com/acme/app/issues/9";
  expect(repo.pulls, job.log).toMatchObject([{ title: inert, body: expect.stringContaining(`${inert}. Closes #5`) }]);
  expect(subjects(repo, repo.pulls[0].pull.head)).toEqual([inert]);
});
