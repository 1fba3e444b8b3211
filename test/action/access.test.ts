// Who may start a run or decide on one, and what their run is given.
import { expect, test } from "vitest";
import { issueEvent, pullRequestEvent, workflowRunEvent } from "../support/github/events.ts";
import { checkout, runAction } from "../support/github/job.ts";
import { startTeam } from "../support/github/team.ts";
import { confined, sandboxTest } from "../support/sandbox.ts";
import { Folder } from "../support/scratch.ts";

const workflowOf = (trigger, steps, name = "w") => ({
  [`workflows/${name}.yaml`]: `name: ${name}\ndescription: A test\ntrigger: ${trigger}\nsteps:\n${steps}\n`,
});
const SAY = "  - {id: say, type: comment, body: Hello}";

const readDecoy = () => `cat ${new Folder().write({ decoy: "read\n" }).path("decoy")} 2>/dev/null || echo kept out`;

/** A hand-written job on a runner that has bubblewrap, though its variables say to go without. */
function withSandbox({ repo }, options) {
  const workspace = confined(checkout(repo, { ref: "refs/heads/main", sha: repo.sha() }));
  return runAction(repo, { workspace, env: { BATON_SANDBOX: "off" }, ...options });
}

test("`allow` lets in the logins that it lists, and `anyone` five runs an hour for each person", async () => {
  const triggers = '[{event: issues, allow: ["@Carol", "renovate[bot]"]}, {command: /hi, allow: anyone}]';
  const team = await startTeam(workflowOf(triggers, SAY));
  const opens = async (user) =>
    (await team.actionsRun("w", issueEvent(team.repo, team.repo.addIssue({ user }))).job("start")).outputs.status;
  expect([await opens("carol"), await opens("renovate[bot]"), await opens("dave")]).toEqual([
    "success",
    "success",
    undefined,
  ]);
  for (const user of [...Array(6).fill("mallory"), "dave"]) await team.comment(user, "/hi");
  expect(team.repo.dispatches).toHaveLength(6);
  expect(team.posted("refused")).toEqual([expect.stringContaining("mallory has started 5 runs within an hour")]);
});

sandboxTest("an outsider's run is confined whatever its keys say, and never starts without a sandbox", async () => {
  const step = `  - id: look
    sandbox: false
    permissions: {contents: write}
    command: echo "token:$GH_TOKEN"; ${readDecoy()}`;
  const team = await startTeam(workflowOf("{event: issues, allow: anyone}", step));
  const by = (user) => ({ ...issueEvent(team.repo, team.repo.addIssue({ user })), inputs: { workflow: "w" } });
  expect((await withSandbox(team, by("alice"))).log).toMatch(/\[look\] token:.+\n\[look\] read/);
  expect((await withSandbox(team, by("mallory"))).log).toContain("[look] token:\n[look] kept out");
  const bare = await runAction(team.repo, by("mallory"));
  expect([bare.code, bare.log]).toEqual([1, expect.stringContaining("never runs without one")]);
});

sandboxTest("a writer may start a fork's review, with the default branch's workflow and nothing to take", async () => {
  const look = `  - {id: look, command: "cat new.txt; ${readDecoy()}"}`;
  const team = await startTeam({
    ...workflowOf("{command: /look, allow: anyone}", look),
    ...workflowOf("/keyed", "  - {id: a, secrets: [KEY], command: 'true'}", "keyed"),
  });
  team.folder.git("checkout", "-q", "-b", "topic");
  team.folder.commit({ "new.txt": "theirs\n", ...workflowOf("/look", "  - {id: look, command: echo replaced}") });
  const headRepo = team.server.addRepository("mallory/app", { from: team.folder, parent: team.repo });
  const { number } = team.repo.addPull({ user: "mallory", head: "topic", headRepo });
  await team.comment("mallory", "/look", number);
  await team.comment("alice", "/keyed", number);
  expect(team.posted("refused").join()).toMatch(/only a writer may start.*the step a has KEY/s);

  const { outputs } = await team.comment("alice", "/look", number);
  const inputs = { workflow: "w", run: outputs.run };
  const switched = await runAction(team.repo, { inputs: { mode: "switch", ...inputs } });
  expect([switched.code, switched.outputs.commit]).toEqual([0, undefined]);
  const job = await withSandbox(team, { inputs });
  expect(job.log).toContain("[look] theirs\n[look] kept out");
  expect([job.workspace.git("rev-parse", "HEAD"), job.workspace.git("status", "--short")]).toEqual([
    team.repo.sha(),
    "",
  ]);
  expect(team.statesOf(headRepo.sha("topic")).at(-1)).toBe("success");
});

test("after a workflow_run, set-up steps get the commit only if its sender may start a trusted run", async () => {
  const team = await startTeam({
    ...workflowOf('{event: workflow_run, allow: ["renovate[bot]"]}', SAY),
    ...workflowOf("{event: workflow_run, allow: anyone}", SAY, "open"),
  });
  const head = team.pushTo("topic", { "package.json": "{}" });
  const pull = team.repo.addPull({ user: "bob", head: "topic" });
  const switched = async (actor, workflow = "w") => {
    const event = workflowRunEvent(team.repo, pull, { actor });
    const job = await runAction(team.repo, { ...event, inputs: { mode: "switch", workflow } });
    expect(job.code, job.log).toBe(0);
    return job.workspace.git("rev-parse", "HEAD") === head;
  };
  expect([await switched("bob"), await switched("renovate[bot]")]).toEqual([true, true]);
  expect([await switched("dependabot[bot]"), await switched("dependabot[bot]", "open")]).toEqual([false, false]);
});

test("Baton's own text starts nothing, its labels give no access, and a chain of its pushes ends", async () => {
  const triggers = "[{event: issues}, {event: label}, {event: pull_request}]";
  const team = await startTeam(workflowOf(triggers, SAY), { github: 'token: "${{ secrets.APP_TOKEN }}"' });
  const { repo, server } = team;
  const token = server.issueToken(server.account("app[bot]"), { repo, permissions: { "pull-requests": "write" } });
  const said = async (event) => {
    const actions = team.actionsRun("w", event);
    const { outputs, annotations } = await actions.job("start", { token }).finally(actions.end);
    return outputs.status ?? annotations.at(-1).message;
  };
  const issue = repo.addIssue({ user: "app[bot]", body: "<!-- baton:issue/w -->\nA report" });
  expect(await said(issueEvent(repo, issue))).toContain("Baton wrote that itself");
  const labelled = issueEvent(repo, issue, "labeled");
  labelled.payload.label = { name: "ship" };
  expect(await said(labelled)).toContain("app[bot] has no write access");

  team.pushTo("topic", { "a.txt": "a" });
  const pull = repo.addPull({ user: "app[bot]", head: "topic" });
  expect(await said(pullRequestEvent(repo, pull))).toBe("success");
  expect(team.events()[0].origin.untrusted).toBe(true);
  // Nine more, without the jobs.
  const record = JSON.parse(repo.git("show", "refs/baton/starts:record.json"));
  record.entries = Array(10).fill(record.entries[0]);
  repo.receive(team.folder.commit({ "record.json": JSON.stringify(record) }), "+HEAD:refs/baton/starts");
  expect(await said(pullRequestEvent(repo, pull, "synchronize"))).toContain("the chain stops here");
  expect(await said({ ...pullRequestEvent(repo, pull, "synchronize"), actor: "bob" })).toBe("success");
});

test("whoever was asked may answer, with no write access", async () => {
  const steps = "  - {id: ask, type: user_input, prompt: Which version?, timeout: 3600}";
  const team = await startTeam(workflowOf("{command: /hi, allow: anyone}", steps));
  await team.comment("mallory", "/hi");
  await team.runDispatched();
  await team.comment("dave", "/baton answer 1");
  expect([team.posted("refused").length, team.repo.dispatches]).toEqual([1, []]);
  await team.comment("mallory", "/baton answer 2");
  expect(team.state().status).toBe("success");
  expect(team.posted("status")).toEqual([expect.stringMatching(/succeeded.*started by @mallory/s)]);
});

const GUARDED = `  - {id: ok, type: approve, approvers: [carol]}
  - {id: ship, depends_on: [ok], command: echo shipped}`;

async function atApprovers() {
  const team = await startTeam(workflowOf("/ship", GUARDED));
  await team.comment("alice", "/ship");
  await team.runDispatched();
  return { team };
}

test("only an approver's comment passes an approve with `approvers`", async () => {
  const { team } = await atApprovers();
  expect(team.posted("status")[0]).toContain("@carol can comment");
  await team.comment("bob", "/baton approve");
  expect([team.posted("reply")[0], team.repo.dispatches]).toEqual([
    expect.stringContaining("bob may not decide ok"),
    [],
  ]);
  await team.comment("carol", "/baton approve");
  expect((await team.runDispatched()).log).toContain("[ship] shipped");
});
