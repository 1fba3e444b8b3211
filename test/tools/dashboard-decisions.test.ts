// Moving runs on from the served page, in headless Chromium.
import { expect, test } from "vitest";
import { issue, serve } from "../features/dashboard/support.ts";
import { watchReviseAndApprove } from "../features/dashboard/watching-contract.ts";
import { project, scriptedAgent, withNotes } from "../runtime/support.ts";
import { backendAt } from "../support/backends.ts";
import { openBrowser } from "../support/browser.ts";
import { startTeam } from "../support/github/team.ts";
import { confined, sandboxTest, serve as serveText } from "../support/sandbox.ts";
import { cloneOf } from "../support/scratch.ts";

const open = await openBrowser();

test("an agent is watched, revised and approved; then its step is forked and the two runs compared", async () => {
  const { page, sees, click, press, checkBothWidths, repo } = await watchReviseAndApprove(
    open,
    "openai",
    (repo, server) => backendAt(repo, "openai", server),
  );
  const original = (await repo.json("status")).run;
  await click(".tabs a", "Graph");
  await click(".node a", "write");
  await click(".selection a", "See its changes");
  await sees(".caption", "1 file, +1 −0 by write");
  await sees(".selection .activity .tool", "echo bonjour");
  await click("summary", "Run it again");
  await page.getByLabel("What to do differently").fill("In Welsh");
  await page.getByLabel("Another model").fill("second-model");
  await checkBothWidths("step-changes");
  await press("Fork");

  await sees(".heading", `A fork of ${original} from the step write`);
  await sees(".call", "Is the greeting right?");
  await click(".tabs a", "Compare");
  await sees(".comparison tr", /Redone with.*second-model/);
  await sees(".comparison tr", /^write.*is bonjour.*is shwmae/);
  await sees(".patch", /-bonjour.*\+shwmae/s);
  await checkBothWidths("compare");
  await press("Reject");
  await press("Reject? Press again");
  await sees("h1", "aborted");
  await click(".heading a", original);
  await sees(".heading", /success.*Forked as/s);
});

test("an escalation lists what earlier rounds left open and takes its answers; a step is steered, redone and aborted", async () => {
  const review = { id: "review", type: "llm", depends_on: ["tests"], prompt: "Review", output: { schema: "review" } };
  const tests = { id: "tests", type: "gate", command: "seq 20; test $BATON_ITERATION = 1" };
  const repo = project(
    [
      { id: "polish", type: "loop", max_iterations: 2, steps: [tests, review] },
      { id: "notes", type: "llm", depends_on: ["polish"], prompt: "Write notes" },
    ],
    {},
    {
      ...scriptedAgent(`if [ $BATON_STEP = review ]; then cat issues.json
elif grep -q "Be brief" <<< "$brief" && ! grep -q "Go slowly" <<< "$brief"; then echo brief notes
else echo thinking; read < $OUT/latch; fi`),
      "issues.json": JSON.stringify([issue("The token is logged")]),
    },
  );
  repo.latch();
  await repo.json("run", "w");
  const { page, sees, click, press, find, checkBothWidths } = await open((await serve(repo, "last")).url);
  await sees(".call .text", /Still open:\s- review, blocker in a.txt: The token is logged.*20/s);
  expect(await find(".call .text").evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  // While it waits, the loop's time stands still.
  await page.clock.install({ time: Date.now() + 3_600_000 });
  await click(".node a", "polish");
  await sees(".selection .facts", /Took[\d.]+m?s/);
  await page.keyboard.press("Escape");
  await checkBothWidths("escalation");

  await press("Resume");
  await sees(".call .text", "round 3:");
  await press("Reset rounds");
  await sees(".call .text", /round 3:.*round 2:/s);
  await press("Force pass");
  await press("Force pass? Press again");
  await click(".at-work a", "notes");
  await sees(".selection .activity", "thinking");
  await page.getByLabel("Tell the agent something").fill("Be brief");
  await press("Steer");
  await sees("h1", "success");
  await sees(".selection pre", "brief notes");
  await sees(".selection .decisions", /chose steer.*Be brief/s);

  await click("summary", "Run it again");
  await page.getByLabel("What to do differently").fill("Go slowly");
  await press("Redo");
  await sees(".selection .decisions", /chose redo.*Go slowly/s);
  await press("Abort");
  await press("Abort? Press again");
  await sees("h1", "aborted");
});

test("a run that started on GitHub is answered from the page, and origin has the result", async () => {
  const team = await startTeam({
    "workflows/ask.yaml": `name: ask
description: Ask for a colour
trigger: {type: command, command: /paint}
steps:
  - {id: mix, command: "echo mixed > paint.txt; echo mixing"}
  - {id: colour, type: user_input, depends_on: [mix], prompt: Which?, options: [red, blue]}
  - {id: paint, depends_on: [colour], command: "echo {{colour.output}} $(cat paint.txt)"}
`,
  });
  await team.comment("alice", "/paint");
  const { run } = (await team.runDispatched()).outputs;
  const laptop = withNotes(cloneOf(team.repo.dir));
  await laptop.baton("sync");
  const { sees, click, press, checkBothWidths } = await open((await serve(laptop, run)).url);
  await sees(".heading", "by alice (command)");
  await sees(".call code", `/baton answer --run ${run}`);
  await click(".tabs a", "Changes");
  await sees(".patch .added", "+mixed");
  await checkBothWidths("from-github");
  await press("blue");
  await sees("h1", "success");
  expect((await laptop.json("status")).steps.paint.output).toBe("blue mixed");
  await expect.poll(() => team.state(run).status, { timeout: 60_000 }).toBe("success");
});

sandboxTest("a step shows what its sandbox refused", async () => {
  const host = `127.0.0.1:${(await serveText("decoy")).port}`;
  const ask = `exec 3<> /dev/tcp/127.0.0.1/\${HTTPS_PROXY##*:}; printf 'CONNECT ${host} HTTP/1.1\\r\\n\\r\\n' >&3; head -1 <&3`;
  const steps = [{ id: "work", type: "agent", toolsets: ["terminal"], prompt: "Work" }];
  const repo = confined(project(steps, {}, { ...scriptedAgent(""), "agent.sh": `#!/usr/bin/env bash\n${ask}\n` }));
  expect((await repo.json("run", "w")).status).toBe("success");
  const { sees, click, check } = await open((await repo.json("dashboard", "last")).url);
  await click(".node a", "work");
  await sees(".selection .facts", "Sandboxconfined");
  await sees(".selection .refused", `the sandbox refused ${host}: to allow it, add it to \`network\``);
  await check("refused");
});
