// What a commit is told of its runs, and which of two runs wins.
import { expect, test } from "vitest";
import { pullRequestEvent, pushEvent, reviewEvent, workflowRunEvent } from "../support/github/events.ts";
import { checkout, runAction } from "../support/github/job.ts";
import { startTeam } from "../support/github/team.ts";

const workflowOf = (trigger, steps) => ({
  "workflows/w.yaml": `name: w\ndescription: A test\ntrigger: ${trigger}\nsteps:\n${steps}\n`,
});
const CHECK = "  - {id: check, command: grep good state.txt}";
const ASK = "  - {id: ask, type: user_input, prompt: Well?, timeout: 3600}";
const SHIP = `  - {id: ok, type: approve, when: "{{event.ask}} != false"}
  - {id: ship, depends_on: [ok], run_if: not_failed, command: echo shipped $(cat state.txt)}`;

test("a broken commit that queues behind a good one is never green, and gets its own result", async () => {
  const team = await startTeam(workflowOf("{event: push}", CHECK));
  const good = team.pushTo("main", { "state.txt": "good" });
  const first = team.actionsRun("w", pushEvent(team.repo, "alice"));
  let [broken, queued] = [];
  // The first job holds the queue as it posts its first status.
  team.server.fault(/POST .*\/statuses\//, {
    before: async () => {
      broken = team.pushTo("main", { "state.txt": "broken" });
      const second = team.actionsRun("w", pushEvent(team.repo, "alice"));
      queued = await second.job("start").finally(second.end);
    },
  });
  expect((await first.job("start").finally(first.end)).code).toBe(0);
  expect(queued).toMatchObject({ code: 1, outputs: { status: "paused", recorded: "true" } });
  expect(queued.annotations.at(-1).message).toContain("Queued behind run");

  team.pushTo("main", { "state.txt": "good again" });
  await team.runDispatched();
  expect(team.statesOf(good)).toEqual(["pending", "success"]);
  expect(team.statesOf(broken)).toEqual(["pending", "pending", "failure"]);
  expect(new Set(team.repo.statuses.map(({ context }) => context))).toEqual(new Set(["baton/w"]));
});

test("a pull request's newer commit supersedes the older run, in whichever order their jobs start", async () => {
  const team = await startTeam(workflowOf("{event: pull_request}", ASK));
  const commits = [team.pushTo("topic", { "state.txt": "1" })];
  const pull = team.repo.addPull({ user: "bob", head: "topic" });
  const begin = () => team.actionsRun("w", pullRequestEvent(team.repo, pull, "synchronize"));
  const runs = [begin()];
  for (const text of ["2", "3"]) {
    commits.push(team.pushTo("topic", { "state.txt": text }));
    runs.push(begin());
  }
  for (const index of [0, 2, 1]) expect((await runs[index].job("start").finally(runs[index].end)).code).toBe(1);
  expect(runs.map(({ run }) => team.state(`gh-${run.id}`).status)).toEqual(["aborted", "aborted", "paused"]);

  await team.comment("bob", "/baton answer yes", pull.number);
  expect(commits.map((commit) => team.statesOf(commit).at(-1))).toEqual(["error", "error", "success"]);
});

test("a bot's pull request is not green until a writer has run the workflow on it", async () => {
  const team = await startTeam(workflowOf("{event: pull_request}", CHECK));
  const commit = team.pushTo("topic", { "state.txt": "good" });
  const pull = team.repo.addPull({ user: "dependabot[bot]", head: "topic" });
  const refused = await team.actionsRun("w", pullRequestEvent(team.repo, pull)).job("start");
  expect([refused.code, team.statesOf(commit), team.refs()]).toEqual([1, ["pending"], []]);
  await team.comment("alice", /\/baton.*/.exec(team.repo.statuses[0].description)[0], pull.number);
  await team.runDispatched();
  expect(team.statesOf(commit).at(-1)).toBe("success");
});

test("a gate refuses a run that is older than one which has passed it, or had it waived", async () => {
  const team = await startTeam(workflowOf("{event: push}", SHIP));
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  const push = async (version, ask = true) => {
    team.pushTo("main", { "state.txt": version });
    const event = pushEvent(team.repo, "alice");
    const actions = team.actionsRun("w", { ...event, payload: { ...event.payload, ask } });
    await actions.job("start");
    team.repo.review(actions.run, "approval", "bob");
    return actions;
  };
  const expectRefused = async (older, newer) => {
    const late = await older.job("ok").finally(older.end);
    expect(late).toMatchObject({ code: 1, outputs: { status: "aborted", ready: "[]" } });
    expect(late.annotations.at(-1).message).toContain(`the newer run gh-${newer.run.id} has passed it`);
  };
  const [v1, v2, v3] = [await push("v1"), await push("v2"), await push("v3")];
  await v2.job("ok").finally(v2.end);
  await expectRefused(v1, v2);
  const v4 = await push("v4", false);
  v4.end();
  await expectRefused(v3, v4);
});

test("the same holds for approvals by comment", async () => {
  const team = await startTeam(workflowOf("{event: push}", SHIP), { github: "approvals: comment" });
  const ids = [];
  for (const version of ["v1", "v2"]) {
    team.pushTo("main", { "state.txt": version });
    const event = pushEvent(team.repo, "alice");
    const actions = team.actionsRun("w", { ...event, payload: { ...event.payload, ask: true } });
    ids.unshift((await actions.job("start").finally(actions.end)).outputs.run);
  }
  const shipped = [];
  for (const id of ids) {
    await team.comment("bob", `/baton approve ${id}`);
    shipped.push(/\[ship\] (.*)/.exec((await team.runDispatched()).log)?.[1]);
  }
  expect([shipped, team.state(ids[1]).status]).toEqual([["shipped v2", undefined], "aborted"]);
});

test("workflow_run and merge_group know their pull request, and work on their own commit", async () => {
  const triggers = "[{event: workflow_run, conclusions: [failure]}, {event: merge_group}]";
  const team = await startTeam(
    workflowOf(triggers, '  - {id: a, command: "echo {{pr.number}} {{pr.base}} $(cat state.txt)"}'),
  );
  const { repo } = team;
  const said = async (event) => {
    const actions = team.actionsRun("w", event);
    return /\[a\] (.*)|Nothing was started/.exec((await actions.job("start").finally(actions.end)).log)?.[1];
  };
  const head = team.pushTo("topic", { "state.txt": "head" });
  const pull = repo.addPull({ user: "bob", head: "topic" });
  const fork = team.server.addRepository("bob/app", { from: team.folder, parent: repo });
  expect(await said(workflowRunEvent(repo, pull))).toBe("2 main head");
  expect(await said(workflowRunEvent(repo, pull, { conclusion: "success" }))).toBeUndefined();
  expect(await said(workflowRunEvent(repo, pull, { path: ".github/workflows/baton-w.yml" }))).toBeUndefined();
  expect(
    await said(workflowRunEvent(repo, repo.addPull({ user: "bob", head: "topic", headRepo: fork }))),
  ).toBeUndefined();

  const branch = `gh-readonly-queue/main/pr-2-${repo.sha()}`;
  const merged = team.pushTo(branch, { "state.txt": "queued" });
  const ref = `refs/heads/${branch}`;
  const payload = { action: "checks_requested", merge_group: { head_ref: ref, head_sha: merged } };
  expect(await said({ event: "merge_group", ref, payload })).toBe("2 main queued");
  expect([team.refs().length, team.statesOf(head).at(-1), team.statesOf(merged).at(-1)]).toEqual([
    2,
    "success",
    "success",
  ]);
});

test("a step's environment is a job with no review, and its branch rules hold for the run's own commit", async () => {
  const step = "  - {id: deploy, environment: live, secrets: [KEY], command: echo deployed}";
  const team = await startTeam(workflowOf("/deploy", step));
  team.pushTo("topic", { "state.txt": "x" });
  const pull = team.repo.addPull({ user: "bob", head: "topic" });
  const deploy = async (issue, hasBranchRules) => {
    team.repo.environments.set("live", { hasBranchRules });
    await team.comment("bob", "/deploy", issue);
    const actions = team.dispatched();
    return (await actions.job("start", { env: { KEY: "the-secret" } }).finally(actions.end)).log;
  };
  expect(await deploy(1, true)).toContain("[deploy] deployed");
  expect(await deploy(pull.number, false)).toContain("[deploy] deployed");
  expect(await deploy(pull.number, true)).toContain('the environment "live" has branch rules');
});

test("the checkout of a container job, which another user owns, is used all the same", async () => {
  const team = await startTeam(workflowOf("manual", "  - {id: a, command: git log -1 --format=%H}"));
  const workspace = checkout(team.repo, { ref: "refs/heads/main", sha: team.repo.sha() });
  // Git's own switch for trying this. The stand-in's repository is then another user's too.
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  workspace.git("config", "--global", "safe.directory", team.repo.dir);
  const job = await runAction(team.repo, { workspace, env, inputs: { workflow: "w" } });
  expect(job.log).toContain(`[a] ${team.repo.sha()}`);
});

test("with `fetch_depth: 1` a pull request's run fetches its head, and carries its work through a gate", async () => {
  const steps = `  - {id: edit, command: "echo $(cat state.txt) edited > state.txt; git commit -qam Edit"}
  - {id: ok, type: approve, depends_on: [edit]}
  - {id: push, type: open_pr, depends_on: [ok], title: Edit}`;
  const team = await startTeam(workflowOf("{event: pull_request}", steps), {
    github: "fetch_depth: 1",
    overHttp: true,
  });
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  team.pushTo("topic", { "state.txt": "head" });
  const actions = team.actionsRun("w", pullRequestEvent(team.repo, team.repo.addPull({ user: "bob", head: "topic" })));
  const first = await actions.job("start");
  expect(first.summary, first.log).toContain("+head edited");
  expect(first.summary).not.toContain("not in the history");
  team.repo.review(actions.run, "approval", "bob");
  const { log } = await actions.job("ok");
  expect(team.repo.git("show", "topic:state.txt"), log).toBe("head edited");
});

test("a job that starts nothing is not green on a commit that failed", async () => {
  const team = await startTeam(workflowOf("{event: pull_request, types: [opened]}", CHECK));
  team.pushTo("topic", { "state.txt": "broken" });
  const pull = team.repo.addPull({ user: "bob", head: "topic" });
  const job = (action) => team.actionsRun("w", pullRequestEvent(team.repo, pull, action)).job("start");
  expect((await job("labeled")).code).toBe(0);
  expect((await job("opened")).code).toBe(1);
  expect(await job("labeled")).toMatchObject({
    code: 1,
    log: expect.stringContaining("its status baton/w is failure"),
  });
});

test("a review's job, which GitHub shows on the commit too, is not green before the run has passed", async () => {
  const team = await startTeam(workflowOf("{event: pull_request_review}", ASK));
  const commit = team.pushTo("topic", { "state.txt": "1" });
  const pull = team.repo.addPull({ user: "bob", head: "topic" });
  const job = (user) => team.actionsRun("w", reviewEvent(team.repo, pull, user, {})).job("start");
  expect((await job("mallory")).code).toBe(0);
  expect(await job("alice")).toMatchObject({ code: 1, outputs: { status: "paused" } });
  expect([(await job("mallory")).code, team.statesOf(commit).at(-1)]).toEqual([1, "pending"]);
});

test("a deployment that an Actions run made for a pull request starts a run on the job's own commit", async () => {
  const team = await startTeam(workflowOf("{event: deployment_status}", CHECK));
  const sha = team.pushTo("topic", { "state.txt": "good" });
  const { workflow_run } = workflowRunEvent(team.repo, team.repo.addPull({ user: "bob", head: "topic" })).payload;
  const payload = { action: "created", deployment: { sha, ref: "topic" }, deployment_status: {}, workflow_run };
  const job = await team.actionsRun("w", { event: "deployment_status", ref: "refs/heads/topic", payload }).job("start");
  expect(job.outputs.status, job.log).toBe("success");
});
