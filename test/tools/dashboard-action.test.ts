import { expect, test } from "vitest";
import { dataIn } from "../features/dashboard/support.ts";
import { runAction } from "../support/github/job.ts";
import { startTeam } from "../support/github/team.ts";

const ASK = `name: ask
description: Ask for a colour
trigger: {type: command, command: /paint}
steps:
  - {id: colour, type: user_input, prompt: Which?}
`;
const RELEASE = `name: release
description: Build, ask, publish
steps:
  - {id: build, command: echo built}
  - {id: ok, type: approve, depends_on: [build]}
  - {id: publish, depends_on: [ok], command: echo out}
`;

test("the action writes origin's runs, each with the comment or the review that moves it on", async () => {
  const team = await startTeam({ "workflows/ask.yaml": ASK, "workflows/release.yaml": RELEASE });
  await team.comment("alice", "/paint");
  const asking = (await team.runDispatched()).outputs.run;
  team.repo.environments.set("approval", { reviewers: ["bob"] });
  const actions = team.actionsRun("release");
  const gated = (await actions.job("start")).outputs.run;

  const inputs = { mode: "dashboard", path: "_site/index.html" };
  const job = await runAction(team.repo, { inputs, permissions: { contents: "read" } });
  expect(job.code, job.log).toBe(0);
  const { boot, runs } = dataIn(job.workspace.read("_site/index.html"));
  expect(boot.overview).toMatchObject({ project: team.repo.fullName, total: 2 });
  expect(runs[gated].view.calls).toMatchObject([
    {
      comments: [],
      place: {
        label: "review the environment approval",
        url: expect.stringContaining(`/actions/runs/${actions.run.id}`),
      },
    },
  ]);
  const [{ comments, place }] = runs[asking].view.calls;
  expect(place.url).toMatch(/\/issues\/1$/);
  const heard = await team.comment("bob", comments[0].text.replace("your text", "blue"));
  expect(team.state(asking).status, heard.log).toBe("success");
});
