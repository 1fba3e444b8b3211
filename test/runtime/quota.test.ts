// A run that meets a spent quota parks, and three things take it up again.
import { expect, test } from "vitest";
import { startTeam } from "../support/github/team.ts";
import { addOrigin, cloneOf, scratchDir } from "../support/scratch.js";
import { project, step, withNotes, workflowText } from "./support.js";

const STEPS = [step("first"), { id: "ask", type: "llm", prompt: "Go.", depends_on: ["first"], retry: { max: 2 } }];
const SETTINGS = "backend: s\nbackends: {s: {type: codex, command: ./codex}}";

/** A Codex whose first call finds the quota spent. */
const codex = (reset) => `#!/usr/bin/env bash
cat > /dev/null; echo call >> $OUT/trace
if [ $(grep -c call $OUT/trace) = 1 ]; then
  echo '{"type":"turn.failed","error":{"message":"You have hit your usage limit. Try again in ${reset}."}}'; exit 1
fi
echo '{"type":"item.completed","item":{"type":"agent_message","text":"whole"}}'
echo '{"type":"turn.completed","usage":{"input_tokens":1,"cached_input_tokens":0,"output_tokens":1}}'
`;
const parking = (reset) => project(STEPS, {}, { "baton.yaml": SETTINGS, codex: codex(reset) });

test("trigger-scheduled goes on after the reset, in the run's own clone alone", async () => {
  const repo = parking("3 hours");
  const origin = addOrigin(repo);
  const parked = await repo.json("run", "w");
  expect(parked).toMatchObject({ code: 3, status: "paused", waiting: [{ step: "ask", kind: "quota" }] });
  const { deadline } = parked.waiting[0];
  expect((Date.parse(deadline) - Date.parse(parked.started)) / 3_600_000).toBeCloseTo(3, 1);
  expect(await repo.json("trigger-scheduled", "--wait")).toMatchObject({ code: 0, resumed: [] });

  await repo.baton("sync");
  const other = withNotes(cloneOf(origin));
  await other.baton("sync");
  expect((await other.json("trigger-scheduled", "--now", deadline)).resumed).toEqual([]);
  expect(await repo.json("trigger-scheduled", "--now", deadline)).toMatchObject({
    resumed: [parked.run],
    runs: [{ status: "success", steps: { ask: { output: "whole" } } }],
  });
  expect(repo.trace()).toEqual(["first", "call", "call"]);
});

test("--wait stays for the reset", async () => {
  const repo = parking("2 seconds");
  expect(await repo.json("run", "w", "--wait")).toMatchObject({ code: 0, steps: { ask: { output: "whole" } } });
});

test("whoever waits holds no lock, and leaves when the run is aborted", async () => {
  const repo = parking("3 hours");
  const waiting = repo.start("run", "w", "--wait", "--json");
  await waiting.printed("Waiting for the quota until");
  const { run } = await repo.json("status");
  expect((await repo.json("run", "w")).status).toBe("success");
  await repo.baton("abort", run);
  expect((await waiting.done).json.status).toBe("aborted");
});

test("on GitHub the sweep dispatches the run after the reset", async () => {
  const files = { "workflows/w.yaml": workflowText(STEPS), codex: codex("3 hours") };
  const team = await startTeam(files, { settings: SETTINGS });
  const env = { OUT: scratchDir() };
  const job = await team.actionsRun("w").job("start", { env });
  expect([job.code, team.state().waiting], job.log).toMatchObject([0, [{ kind: "quota" }]]);
  await team.sweep();
  expect(team.repo.dispatches).toEqual([]);
  await team.sweep({ NODE_OPTIONS: "--import=data:text/javascript,Date.now=((now)=>()=>now()+15e6)(Date.now)" });
  const again = await team.runDispatched({ env });
  expect(again.outputs.status, again.log).toBe("success");
});
