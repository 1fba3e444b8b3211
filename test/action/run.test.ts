import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CLI_PACKAGES } from "../../src/workflow/team/catalog.ts";
import { issueEvent, pullRequestEvent } from "../support/github/events.ts";
import { checkout, runAction } from "../support/github/job.ts";
import { startTeam } from "../support/github/team.ts";
import { Folder } from "../support/scratch.ts";

const workflowOf = (steps, more = "") => ({
  "workflows/w.yaml": `name: w\ndescription: A test\n${more}\nsteps:\n${steps}\n`,
});

async function runOnce(steps, options) {
  const team = await startTeam(workflowOf(steps), options);
  return { team, job: await team.actionsRun("w").job("start") };
}

const linesOf = (job, step) =>
  job.log
    .split("\n")
    .filter((line) => line.startsWith(`[${step}] `))
    .join("\n");

test("a step sees no token, no input of the action and no secret that it does not name", async () => {
  const steps = `
  - {id: plain, command: env; git config --list}
  - {id: named, secrets: [NPM_TOKEN], command: env}
  - {id: agent, type: agent, prompt: go}
  - {id: pusher, permissions: {contents: write}, command: "env; git push -q origin HEAD:refs/heads/pushed"}
  - {id: cloud, permissions: {id-token: write}, command: env}
  - {id: stranger, on_fail: skip, command: "git push -q origin HEAD:refs/heads/refused"}`;
  const mine = "jobs: {j: {env: {UNNAMED: '${{ secrets.OTHER }}', PLAIN: x}}}";
  const settings = "backend: s\nbackends: {s: {type: command, command: env}}";
  const files = { ...workflowOf(steps), ".github/workflows/mine.yml": mine };
  const team = await startTeam(files, { settings, compile: false, overHttp: true });
  const token = team.repo.actionsToken();
  const secrets = {
    NPM_TOKEN: "npm-secret-1",
    UNNAMED: "other-secret",
    OPENAI_API_KEY: "model-key-1",
    GITHUB_TOKEN: token,
  };
  const oidc = { ACTIONS_ID_TOKEN_REQUEST_TOKEN: "oidc-secret", ACTIONS_ID_TOKEN_REQUEST_URL: "oidc-url" };
  const env = { ...secrets, ...oidc, COPY: `Bearer ${token}`, PLAIN: "x" };
  const job = await runAction(team.repo, { file: "mine.yml", env, inputs: { workflow: "w", token } });
  expect(job.outputs.status, job.log).toBe("success");

  const outputs = new Map(team.events().flatMap(({ key, result }) => (result ? [[key, result.output]] : [])));
  const hidden =
    /^(?:INPUT_\w+|ACTIONS_\w+|GITHUB_(?:ENV|PATH|OUTPUT|STEP_SUMMARY)|\w+_TOKEN|UNNAMED|COPY|OPENAI\w+|GIT_CONFIG_COUNT)(?==)/gm;
  const seen = (step) => outputs.get(step).match(hidden)?.sort() ?? [];
  expect(outputs.get("plain")).toMatch(/^PLAIN=x$.*^user\.name=github-actions\[bot\]$/ms);
  expect([seen("plain"), seen("agent"), seen("named")]).toEqual([[], [], ["NPM_TOKEN"]]);
  expect([seen("pusher"), seen("cloud")]).toEqual([["GH_TOKEN", "GIT_CONFIG_COUNT"], Object.keys(oidc)]);
  expect([Boolean(team.repo.sha("pushed")), team.repo.sha("refused")]).toEqual([true, undefined]);
  const everything = job.log + job.summary + team.repo.git("log", "-p", team.refs()[0]);
  const basic = Buffer.from(`x-access-token:${token}`).toString("base64");
  for (const value of [...Object.values(secrets), "oidc-secret", basic]) expect(everything).not.toContain(value);
});

test("a step's output issues no workflow command, in either form", async () => {
  const steps = `
  - id: noisy
    command: |
      printf '::add-mask::a\\n  ::set-output name=ready::x\\nsay ##[error]b\\nc\\r::warning::d\\n'
      printf '::stop-commands::e\\n##[group]f\\n' >&2; exit 1`;
  const { job } = await runOnce(steps);
  expect(linesOf(job, "noisy")).toContain("set-output name=ready");
  expect(job.commands.map(({ command }) => command)).toEqual(["add-mask", "add-mask", "error"]);
  expect(job.annotations[0].message).toContain("noisy failed");
});

test("a run of 200 steps makes at most 10 pushes and 20 API calls", async () => {
  const steps = Array.from({ length: 200 }, (_, index) => `  - {id: s${index}, command: "echo ${index}"}`);
  const { team, job } = await runOnce(steps.join("\n"), { overHttp: true });
  expect([job.outputs.status, team.acted().length]).toEqual(["success", 200]);
  expect(team.server.pushes.length).toBeGreaterThan(0);
  expect(team.server.pushes.length).toBeLessThanOrEqual(10);
  expect(team.server.requests.length).toBeLessThanOrEqual(20);
});

test("a dispatch's typed inputs reach the steps, and a wrong one starts no run", async () => {
  const more = "inputs: [{name: n, type: number, required: true}, {name: dry, type: boolean, default: true}]";
  const team = await startTeam(workflowOf("  - {id: a, when: '{{n}} > 9 && !{{dry}}', command: 'echo {{n}}'}", more));
  const wrong = await team.actionsRun("w", { payload: { inputs: { n: "many" } } }).job("start");
  expect([wrong.code, wrong.annotations[0].message, team.refs()]).toEqual([
    1,
    expect.stringContaining('"n" must be'),
    [],
  ]);
  const job = await team
    .actionsRun("w", { payload: { inputs: { n: "10", dry: "false", "baton-run": "" } } })
    .job("start");
  expect(linesOf(job, "a")).toBe("[a] 10");
});

test("only a writer's event starts a run, and never a fork's", async () => {
  const more = "trigger: [{type: event, event: issues}, {type: event, event: pull_request}]";
  const team = await startTeam(
    workflowOf("  - {id: a, command: 'echo {{event.issue.title}}{{pr.head}} $(git log -1 --format=%s)'}", more),
  );
  const { repo, folder } = team;
  folder.git("checkout", "-q", "-b", "topic");
  repo.receive(folder.commit({ "new.txt": "x" }, "Topic"));
  const fork = team.server.addRepository("bob/app", { from: folder, parent: repo });
  const start = (event) => team.actionsRun("w", event).job("start");
  for (const [event, why, code = 0] of [
    [issueEvent(repo, repo.addIssue({ user: "mallory" })), "mallory has no write access"],
    [issueEvent(repo, repo.issue(1), "closed"), "no trigger"],
    [pullRequestEvent(repo, repo.addPull({ user: "bob", head: "topic", headRepo: fork })), "fork", 1],
  ]) {
    expect(await start(event)).toMatchObject({ code, annotations: [{ message: expect.stringContaining(why) }] });
  }
  expect((await start({ event: "pull_request_target" })).code).toBe(1);
  expect(team.refs()).toEqual([]);
  expect(linesOf(await start(issueEvent(repo, repo.addIssue({ user: "bob", title: "$(id)" }))), "a")).toContain(
    "$(id)",
  );
  expect(team.posted()).toEqual([]);
});

test("a pull request's run works on its head, and is resumed on its base", async () => {
  const steps = `
  - {id: ask, type: user_input, prompt: Well?, timeout: 3600}
  - {id: a, depends_on: [ask], command: 'echo {{pr.head}} $(git branch --show-current) $(git log -1 --format=%s)'}`;
  const team = await startTeam(workflowOf(steps, "trigger: {type: event, event: pull_request}"));
  team.folder.git("checkout", "-q", "-b", "topic");
  team.repo.receive(team.folder.commit({ "new.txt": "x" }, "Topic"));
  const actions = team.actionsRun("w", pullRequestEvent(team.repo, team.repo.addPull({ user: "bob", head: "topic" })));
  await actions.job("start").finally(actions.end);
  await team.comment("bob", "/baton answer go", 2);
  expect(team.repo.dispatches).toMatchObject([{ ref: "refs/heads/main" }]);
  expect(linesOf(await team.runDispatched(), "a")).toBe("[a] topic topic Topic");
});

test("a merged pull request's run works on the merge", async () => {
  const trigger = "trigger: {type: event, event: pull_request, types: [closed]}";
  const team = await startTeam(workflowOf("  - {id: a, command: git log -1 --format=%s}", trigger));
  team.folder.git("checkout", "-q", "-b", "topic");
  team.repo.receive(team.folder.commit({ "new.txt": "x" }, "Topic"));
  const event = pullRequestEvent(team.repo, team.repo.addPull({ user: "bob", head: "topic" }), "closed");
  team.repo.git("update-ref", "refs/heads/main", event.ref);
  event.payload.pull_request.merged = true;
  const job = await team.actionsRun("w", { ...event, ref: "refs/heads/main" }).job("start");
  expect(linesOf(job, "a")).toBe("[a] Merge");
});

test("a stale compiled file, a missing checkout and wrong inputs are named", async () => {
  const team = await startTeam(workflowOf("  - {id: a, command: 'true'}"));
  team.repo.receive(team.folder.commit(workflowOf("  - {id: a, secrets: [KEY], command: 'true'}")));
  const failures = [
    await team.actionsRun("w").job("start"),
    await runAction(team.repo, { inputs: { workflow: "w" }, workspace: new Folder() }),
    await runAction(team.repo, { inputs: { workflow: "w", inputs: "[1]" } }),
    await runAction(team.repo, { inputs: { workflow: "w", run: "gh-1" } }),
    await runAction(team.repo, { inputs: { mode: "rum" } }),
  ];
  expect(failures.map(({ code, annotations }) => `${code} ${annotations[0].message}`)).toEqual(
    ["baton compile", "actions/checkout", "not a JSON object", 'no run "gh-1"', "Use one of"].map((words) =>
      expect.stringMatching(new RegExp(`^1 .*${words}`, "s")),
    ),
  );
  expect(team.refs()).toEqual([]);
});

test("a missing agent CLI is installed at its pinned version, out of sight of the secrets", async () => {
  const team = await startTeam(workflowOf("  - {id: a, type: agent, prompt: go}"), { settings: "backend: gemini" });
  const workspace = checkout(team.repo, { ref: "refs/heads/main", sha: team.repo.sha() });
  const npm = `#!/bin/sh
echo "$* $GEMINI_API_KEY$INPUT_TOKEN" > "$HOME/npm-was-given"; mkdir -p "$4/bin"
printf '#!/bin/sh\\necho the installed one ran >&2; exit 1' > "$4/bin/gemini"; chmod +x "$4/bin/gemini"`;
  workspace.write({ [`${workspace.env.PATH}/npm`]: npm });
  const job = await runAction(team.repo, {
    inputs: { workflow: "w" },
    workspace,
    env: { GEMINI_API_KEY: "dummy-key" },
  });
  const given = readFileSync(`${workspace.env.HOME}/npm-was-given`, "utf8");
  expect(given.trim().split(" ")).toContain(`@google/gemini-cli@${CLI_PACKAGES.gemini.version}`);
  expect(given).not.toMatch(/dummy-key|token-/);
  expect(job.annotations.at(-1).message).toContain("the installed one ran");
});
