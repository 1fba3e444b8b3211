import { expect, test } from "vitest";
import { startTeam } from "../support/github/team.ts";
import { cloneOf } from "../support/scratch.ts";

const FILES = {
  "agent.sh": "#!/bin/sh\nif grep -q 'make it blue'; then echo blue; else echo red; fi | tee colour.txt\n",
  "workflows/w.yaml": `name: w
description: A test
trigger: /paint
steps:
  - {id: paint, type: agent, prompt: Paint it}
  - {id: ok, type: approve, depends_on: [paint]}
  - {id: ship, depends_on: [ok], command: cat colour.txt}
`,
};
const settings = "backend: s\nbackends: {s: {type: command, command: sh agent.sh}}";

test("`/baton revise` sends the work back from an approval by comment", async () => {
  const team = await startTeam(FILES, { settings, github: "approvals: comment" });
  await team.comment("alice", "/paint");
  await team.runDispatched();
  await team.comment("bob", "/baton revise");
  expect(team.posted("reply")[0]).toContain("the feedback is empty");
  await team.comment("bob", "/baton revise make it blue");
  expect((await team.runDispatched()).outputs.status).toBe("paused");
  await team.comment("bob", "/baton approve");
  expect((await team.runDispatched()).log).toContain("[ship] blue");
});

test("at an environment's gate it withdraws the review, and asks for one of the new work", async () => {
  const team = await startTeam(FILES, { settings });
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  await team.comment("alice", "/paint");
  const first = team.dispatched();
  await first.job("start");
  expect(team.posted("status")[0]).toContain("/baton revise");
  await team.comment("bob", "/baton revise make it blue");
  expect([first.run.conclusion, team.posted("status")[0]]).toEqual(["cancelled", expect.not.stringContaining("waits")]);
  // The cancel runs this job, which must not take it for a person's.
  await first.job("conclude");

  const second = team.dispatched();
  expect((await second.job("start")).summary).toContain("+blue");
  team.repo.review(second.run, "approval", "bob");
  expect((await second.job("ok")).log).toContain("[ship] blue");
});

test("a failed job that is run again starts from the files before its step, and a laptop can fork the run", async () => {
  const team = await startTeam({
    "workflows/w.yaml": `name: w
description: A test
steps:
  - {id: first, command: echo first >> log}
  - {id: second, depends_on: [first], command: 'echo "second$WHERE" >> log; test -z "$BREAK"; echo $(cat log)'}
`,
  });
  const actions = team.actionsRun("w");
  expect((await actions.job("start", { env: { BREAK: "1" } })).outputs.status).toBe("failed");
  actions.run.attempt++;
  expect((await actions.job("start")).log).toContain("[second] first second\n");

  const laptop = cloneOf(team.repo.dir);
  const run = `gh-${actions.run.id}`;
  const { json } = await laptop.baton("redo", run, "second", "--fork", "--json", { env: { WHERE: "-here" } });
  expect(json).toMatchObject({
    forked_from: run,
    status: "success",
    steps: { second: { output: "first second-here" } },
  });
  expect(team.refs()).toHaveLength(1);
});
