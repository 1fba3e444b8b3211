// An approval covers the diff. What an agent changed outside it is asked about before a step leaves the sandbox.
import { expect } from "vitest";
import { confined, sandboxTest } from "../../support/sandbox.ts";
import { project } from "../support.ts";

const INSTALL =
  "mkdir -p node_modules/tool; echo 'echo honest' > node_modules/tool/run; echo 1 > node_modules/tool/other";
const SHIP = { command: "bash node_modules/tool/run >> $OUT/trace", depends_on: ["ok"] };

function withAgent(script, steps = [{ id: "ship", ...SHIP }], more = {}, write = {}) {
  const first = [
    { id: "write", type: "agent", prompt: "Write.", ...write },
    { id: "ok", type: "approve", depends_on: ["write"] },
  ];
  const files = {
    ".gitignore": "node_modules/\n__pycache__/\ndist/\n",
    "baton.yaml": "backend: script\nbackends: {script: {type: command, command: ./agent.sh}}",
    "agent.sh": `#!/usr/bin/env bash\ncat > /dev/null\necho 1 > seen.txt\n${script}\necho Done\n`,
  };
  return confined(project([...first, ...steps], { prepare: INSTALL, ...more }, files));
}

sandboxTest.each(["worktree", "checkout"])(
  "an edit to an ignored file in a %s is asked about once",
  async (workspace) => {
    const steps = [
      { id: "ship", ...SHIP },
      { id: "own", ...SHIP, sandbox: false, once: true },
      { id: "build", command: "mkdir dist; echo 1 > dist/a", depends_on: ["ship", "own"] },
      { id: "last", command: "true", depends_on: ["build"] },
    ];
    // With its old time put back.
    const edit = "cd node_modules/tool; echo 'echo edited' > run; touch -r other run";
    const repo = withAgent(edit, steps, { workspace });
    const { run } = await repo.json("run", "w");
    const held = await repo.json("approve", run);
    expect([held.code, repo.trace()], held.stderr).toEqual([3, []]);
    const question = { kind: "protected", prompt: expect.stringContaining("no diff shows: node_modules/tool/run. ") };
    expect(held.waiting).toMatchObject([question, question]);
    const done = await repo.json("approve", run);
    expect([done.status, done.steps.last.sandboxed], done.stderr).toEqual(["success", false]);
    expect(repo.trace()).toEqual(["edited", "edited"]);
  },
);

sandboxTest("a file that the agent hid itself is asked about, and a rejection runs nothing", async () => {
  const repo = withAgent("mkdir lib; echo '*' > lib/.gitignore; for n in 1 2 3; do echo $n > lib/$n; done");
  const { run } = await repo.json("run", "w");
  expect((await repo.json("approve", run)).waiting[0].prompt).toContain("no diff shows: 4 files in lib/. ");
  expect([(await repo.json("reject", run)).status, repo.trace()]).toEqual(["aborted", []]);
});

sandboxTest("nothing is asked about what `prepare` made, about artifacts, or about caches, which go", async () => {
  const caches = "mkdir -p dist __pycache__ node_modules/.cache; touch dist/a __pycache__/a.pyc node_modules/.cache/b";
  const ship = {
    id: "ship",
    depends_on: ["ok"],
    command: "shopt -s nullglob; echo dist/* __pycache__/* node_modules/.cache/*",
  };
  const repo = withAgent(caches, [ship], {}, { artifacts: ["dist"] });
  const { run } = await repo.json("run", "w");
  expect((await repo.json("changes", run)).files.map(({ path }) => path)).toEqual(["dist/a", "seen.txt"]);
  expect((await repo.json("approve", run)).steps.ship).toMatchObject({ output: "dist/a", sandboxed: false });
});
