// The steps `issue` and `label`, and whom a `comment` may notify.
import { expect, test } from "vitest";
import { issueEvent } from "../support/github/events.ts";
import { startTeam } from "../support/github/team.ts";

async function setUp(steps) {
  const trigger = { type: "event", event: "issues" };
  const team = await startTeam({
    "workflows/w.yaml": JSON.stringify({ name: "w", description: "A test", trigger, steps }),
  });
  const run = (env) => {
    const actions = team.actionsRun("w", issueEvent(team.repo, team.repo.issue(1)));
    return actions.job("start", { env }).finally(actions.end);
  };
  return { team, repo: team.repo, run };
}

test("rounds share an issue, a later run closes it, and nobody else's is touched", async () => {
  const report = { id: "report", type: "issue", title: "Week {{env.WEEK}}", body: "Round {{iteration}} @octocat" };
  const { team, repo, run } = await setUp([
    {
      id: "rounds",
      type: "loop",
      steps: [
        { ...report, labels: ["report"], assignees: ["@bob"], close_older: true },
        { id: "check", type: "gate", command: "test {{iteration}} = 2" },
      ],
    },
    { id: "close", type: "issue", depends_on: ["rounds"], issue: "{{env.CLOSE}}", state: "closed" },
  ]);
  team.server.largestPage = 2;
  team.server.fault(/POST .*\/issues$/, { status: 502, after: true });
  const first = await run({ WEEK: "1", CLOSE: "" });
  expect(first.annotations.at(-1).message).toContain("`issue` must be the number of an issue");
  repo.addIssue({ user: "mallory", title: "Forged", body: repo.issue(2).body });
  const second = await run({ WEEK: "2", CLOSE: "#1" });
  expect(repo.issues, second.log).toMatchObject([
    { title: "An issue", state: "closed" },
    { title: "Week 1", state: "closed" },
    { title: "Forged", state: "open" },
    {
      title: "Week 2",
      state: "open",
      labels: ["report"],
      assignees: ["bob"],
      body: expect.stringMatching(/Round 2 @\W/),
    },
  ]);
  expect(team.posted("replaced")).toEqual([expect.stringContaining("Replaced by #4.")]);
});

test("labels change only within `allowed`, and a comment notifies only its `mentions`", async () => {
  const allowed = ["bug", "c++", "stale", "area/*", "!area/secret"];
  const { team, repo, run } = await setUp([
    { id: "tag", type: "label", add: "{{env.ADD}}", remove: ["stale"], allowed },
    {
      id: "say",
      type: "comment",
      depends_on: ["tag"],
      mentions: ["{{event.issue.user.login}}"],
      body: "@Alice. @alice-smith @alice/team @bob",
    },
  ]);
  repo.labels.push("area/UI", "area/secret", "deploy", "stale");
  repo.issue(1).labels.push("stale");
  for (const [ADD, why] of [
    ["bug, deploy", '"deploy" is not in `allowed`'],
    ["AREA/secret", "is not in `allowed`"],
    ["area/made-up", "is not one of the repository's"],
  ]) {
    expect((await run({ ADD })).annotations.at(-1).message).toContain(why);
  }
  expect(repo.issue(1).labels).toEqual(["stale"]);
  await run({ ADD: '["c++", "area/ui"]' });
  expect(repo.issue(1).labels).toEqual(["c++", "area/UI"]);
  expect(team.posted("step")[0].match(/@[\w/-]+/g)).toEqual(["@Alice"]);
});

test("a label meant for another issue does not land on the run's own when that number is empty", async () => {
  const { repo, run } = await setUp([{ id: "tag", type: "label", add: ["duplicate"], issue: "{{env.OTHER}}" }]);
  const job = await run({ OTHER: "" });
  expect(repo.issue(1).labels).toEqual([]);
  expect(job.annotations.at(-1).message).toContain("`issue` must be the number");
});
