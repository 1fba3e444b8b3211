// A machine with no sandbox: nothing runs unconfined in silence.
import { expect, test } from "vitest";
import { Folder } from "../../support/scratch.ts";
import { project, scriptedAgent, step } from "../support.ts";

const AGENT = { id: "fix", type: "agent", prompt: "Go." };

function withoutSandbox(steps, more, settings) {
  const repo = project(steps, more, scriptedAgent("echo done", settings));
  delete repo.env.BATON_SANDBOX;
  return repo;
}

test("the run is refused before its first step, with each way to go on", async () => {
  const repo = withoutSandbox([
    step("first"),
    { id: "ok", type: "approve", depends_on: ["first"] },
    { ...AGENT, depends_on: ["ok"] },
  ]);
  const refused = await repo.baton("run", "w", "--yes");
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/the step fix needs a sandbox.*--no-sandbox, BATON_SANDBOX=off, or `sandbox: false`/s);
  expect([repo.trace(), repo.git("for-each-ref", "refs/baton")]).toEqual([[], ""]);

  expect(await repo.json("run", "w", "--no-sandbox")).toMatchObject({ status: "paused" });
  const refs = repo.git("for-each-ref", "refs/baton");
  expect((await repo.baton("approve", "last")).stderr).toMatch(/not recorded.*needs a sandbox.*--no-sandbox/s);
  expect(repo.git("for-each-ref", "refs/baton")).toBe(refs);
  const done = await repo.json("approve", "last", { env: { BATON_SANDBOX: "off" } });
  expect(done).toMatchObject({ status: "success", steps: { fix: { sandboxed: false } } });
});

test("a bubblewrap that cannot start is named with its remedy, and a remembered answer shows in the report", async () => {
  const repo = withoutSandbox([AGENT]);
  const home = new Folder(repo.env.HOME, {});
  home.write({
    "bin/bwrap": "#!/bin/sh\necho 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1\n",
  });
  const remedy = process.platform === "linux" ? /RTM_NEWADDR.*AppArmor/s : /Linux/;
  expect((await repo.baton("run", "w")).stderr).toMatch(remedy);
  const check = (await repo.json("doctor")).checks.find(({ area }) => area === "sandbox");
  expect(`${check.status} ${check.message} ${check.fix}`).toMatch(new RegExp(`^warning .*${remedy.source}`, "s"));
  home.write({ ".config/baton/no-sandbox": "" });
  expect((await repo.json("run", "w")).steps.fix).toMatchObject({
    status: "success",
    sandboxed: false,
    notes: [expect.stringContaining("without a sandbox")],
  });
});

test.each([
  ["has no agent", [step("only")]],
  ["turns it off", [AGENT], { sandbox: false }],
  ["has it off in baton.yaml", [AGENT], {}, { sandbox: false }],
])("a workflow that %s needs none", async (_, steps, more, settings) => {
  expect(await withoutSandbox(steps, more, settings).json("run", "w")).toMatchObject({ status: "success" });
});
