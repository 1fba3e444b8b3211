// Compiled files under act, against the stand-in: what only shows when jobs hand a run to one another.
import { expect, test } from "vitest";
import { act } from "../support/act.ts";
import { commentEvent, dispatchEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

const AGENT = "backend: script\nbackends: {script: {type: command, command: ./agent.sh}}";
const resultsOf = ({ jobs }) => Object.fromEntries(Object.entries(jobs).map(([id, { result }]) => [id, result]));

const RELEASE = {
  "agent.sh": "#!/bin/sh\necho notes > NOTES.md; echo wrote the notes",
  "workflows/release.yaml": `name: release
description: Build, write notes, ask, publish
steps:
  - {id: build, command: "echo 1.2.0 > VERSION; git add VERSION; git commit -qm Release; echo built"}
  - {id: notes, type: agent, depends_on: [build], prompt: Write the notes}
  - {id: sign-off, type: approve, depends_on: [notes]}
  - id: publish
    depends_on: [sign-off]
    command: echo published {{build.output}}, {{notes.output}}, $(git log -1 --format=%s), $(git status --short)
`,
};

test("a gated workflow runs in two jobs, and the second has the first's outputs, commit and uncommitted file", async () => {
  const { repo } = await startTeam(RELEASE, { settings: AGENT, overHttp: true });
  repo.environments.set("approval", { reviewers: ["bob"] });
  const result = await act(repo, { file: "baton-release.yml", review: (name, run) => repo.review(run, name, "bob") });
  expect(resultsOf(result), result.log).toEqual({ start: "success", "sign-off": "success" });
  expect(result.jobs["sign-off"].log).toContain("published built, wrote the notes, Release, ?? NOTES.md");
  expect(result.jobs.start.summary).toContain("+1.2.0");
});

const approval = { type: "decided", wait: "sign-off@1", choice: "approve", by: { name: "bob", via: "environment" } };

test.each([
  ["no required reviewers", [], () => {}, "has no required reviewers"],
  ["no approval but a forged one", ["bob"], (team) => team.forge((events) => [...events, approval]), "nobody approved"],
  [
    "a workspace that changed after the review",
    ["bob"],
    (team, run) => {
      team.repo.review(run, "approval", "bob");
      team.forge((events) => events.filter(({ type }) => type !== "snapshot"));
    },
    "changed since",
  ],
])("with %s the gated job fails and publishes nothing", async (_, reviewers, meanwhile, why) => {
  const team = await startTeam(RELEASE, { settings: AGENT, overHttp: true });
  team.repo.environments.set("approval", { reviewers });
  const result = await act(team.repo, { file: "baton-release.yml", review: (_name, run) => meanwhile(team, run) });
  expect(resultsOf(result), result.log).toEqual({ start: "success", "sign-off": "failure", conclude: "success" });
  expect(result.jobs["sign-off"].annotations.at(-1).message).toContain(why);
  expect(team.acted()).toEqual(["build", "notes"]);
});

const DEPLOY = `name: deploy
description: Staging, then production
trigger: {type: cron, schedule: "0 8 * * 1"}
steps:
  - {id: build, command: "echo build sees \${#PROD_KEY}"}
  - {id: to-staging, type: approve, depends_on: [build], environment: staging}
  - {id: stage, depends_on: [to-staging], secrets: [PROD_KEY], command: "echo stage sees \${#PROD_KEY}"}
  - {id: to-production, type: approve, depends_on: [stage], environment: production}
  - {id: ship, depends_on: [to-production], secrets: [PROD_KEY], command: "echo ship sees \${#PROD_KEY}"}
`;

async function deploy(verdict) {
  const team = await startTeam({ "workflows/deploy.yaml": DEPLOY }, { overHttp: true });
  const { repo } = team;
  repo.environments.set("staging", { reviewers: ["alice"] });
  repo.environments.set("production", { reviewers: ["bob"], secrets: { PROD_KEY: "twelve-chars" } });
  const review = (name, run) =>
    name === "staging" ? repo.review(run, name, "alice") : repo.review(run, name, "bob", ...verdict);
  const result = await act(repo, { file: "baton-deploy.yml", event: "schedule", review });
  const decisions = team
    .events()
    .flatMap(({ type, choice, by }) => (type === "decided" ? `${by.name}: ${choice}` : []));
  return { team, result, decisions };
}

test("a schedule passes staging and production, whose secret reaches only the last job", async () => {
  const { result, decisions } = await deploy(["approved"]);
  expect(resultsOf(result), result.log).toEqual({
    start: "success",
    "to-staging": "success",
    "to-production": "success",
  });
  expect(result.log.match(/(?<=\] )\w+ sees \d+/g)).toEqual(["build sees 0", "stage sees 0", "ship sees 12"]);
  expect(decisions).toEqual(["alice: approve", "bob: approve"]);
});

test("a rejection ends the run as aborted, and says who and why", async () => {
  const { team, result, decisions } = await deploy(["rejected", "not on a Friday"]);
  expect([team.state().status, team.acted()], result.log).toEqual(["aborted", ["build", "stage"]]);
  expect(result.jobs.conclude.summary).toContain("bob rejected to-production: not on a Friday");
  expect(decisions).toEqual(["alice: approve", "bob: reject"]);
});

test("/fix escalates and parks, /baton resume ends in one pull request, and an outsider starts nothing", async () => {
  const team = await startTeam(
    {
      "agent.sh": "#!/bin/sh\necho try >> login.txt; git add login.txt; git commit -qm Try; echo done",
      "workflows/fix.yaml": `name: fix
description: Fix a bug
trigger: {type: command, command: /fix}
inputs: [{name: bug, required: true}]
steps:
  - {id: plan, command: "echo fixing {{bug}}"}
  - id: rounds
    type: loop
    depends_on: [plan]
    max_iterations: 2
    steps:
      - {id: mend, type: agent, prompt: "Fix {{bug}}"}
      - {id: check, type: gate, command: "test $(wc -l < login.txt) -ge 3"}
  - {id: propose, type: open_pr, depends_on: [rounds], title: "Fix {{bug}}"}
`,
    },
    { settings: AGENT, overHttp: true },
  );
  const { repo } = team;
  const say = (user, body) => act(repo, { file: "baton.yml", ...commentEvent(repo, 1, user, body) });
  await say("mallory", "/fix the login page");
  expect([team.refs(), repo.dispatches]).toEqual([[], []]);
  await say("alice", "/fix the login page");
  const first = await act(repo, dispatchEvent(repo));
  expect([resultsOf(first), team.state().status], first.log).toEqual([{ start: "success" }, "escalated"]);
  expect(team.posted("status")[0]).toContain("/baton resume");

  await say("mallory", "/baton resume");
  expect([team.state().status, repo.dispatches]).toEqual(["escalated", []]);
  await say("alice", "/baton resume");
  const second = await act(repo, dispatchEvent(repo));
  expect(team.state().status, second.log).toBe("success");
  const rounds = [1, 2, 3].flatMap((round) => [`rounds#${round}/mend`, `rounds#${round}/check`]);
  expect(team.acted()).toEqual(["plan", ...rounds, "propose"]);
  expect(repo.pulls).toMatchObject([{ title: "Fix the login page" }]);
  expect(team.posted("status")).toEqual([expect.stringContaining("succeeded")]);
});

test("a for_each spread over four jobs that push at once loses no event, and the join sees all their work", async () => {
  const team = await startTeam(
    {
      "workflows/fan.yaml": `name: fan
description: Fan out and join
steps:
  - {id: list, command: "echo '[0,1,2,3,4,5,6,7]'", output: {type: json}}
  - id: each
    depends_on: [list]
    for_each: "{{list.output}}"
    spread: 4
    command: node -e "fetch('$GITHUB_SERVER_URL/meet')"; echo {{item}} > part-{{item}}.txt; echo did {{item}}
  - {id: join, depends_on: [each], command: "echo joined $(cat part-*.txt)"}
`,
    },
    { overHttp: true },
  );
  // No item goes on before all eight have started, so the four jobs end together.
  const waiting = [];
  const before = () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === 8) for (const release of waiting) release();
    });
  team.server.fault(/GET \/meet$/, { times: 8, status: 200, before });
  const result = await act(team.repo, { file: "baton-fan.yml" });
  expect(result.log).toContain("joined 0 1 2 3 4 5 6 7");
  const items = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `each#${number}/each`);
  expect(team.acted().sort()).toEqual([...items, "join", "list"]);
  expect(
    team.events().filter(({ type, executor }) => type === "joined" && executor.actions.job === "each"),
  ).toHaveLength(4);
  expect([team.state().status, team.refs("queues")]).toEqual(["success", []]);
});

test("after a failure, a rollback in another job still runs", async () => {
  const team = await startTeam({
    "workflows/undo.yaml": `name: undo
description: Fail and roll back
steps:
  - {id: try, command: "echo half > state.txt; false"}
  - {id: undo, depends_on: [try], run_if: failure, job: undo, command: "echo undid $(cat state.txt)"}
`,
  });
  const result = await act(team.repo, { file: "baton-undo.yml" });
  expect(result.log).toContain("undid half");
  expect([result.code, team.state().status]).toEqual([1, "failed"]);
});
