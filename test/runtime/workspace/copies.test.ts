// Agents side by side, each in a copy of the worktree.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { confined, hasSandbox } from "../../support/sandbox.js";
import { scratchRepo } from "../../support/scratch.js";
import { project, scriptedAgent } from "../support.js";
import { pathsOf } from "./support.js";

const agent = (id, more = {}) => ({ id, type: "agent", prompt: "Work.", ...more });
const python = ["/usr/bin/python3", "/usr/local/bin/python3"].find(existsSync);
const settings = (command) =>
  JSON.stringify({
    backend: "script",
    backends: { script: { type: "command", command: `cat > /dev/null\n${command}` } },
  });

test.each(hasSandbox ? [false, true] : [false])("linked packages load the copy's code (sandbox: %s)", async (isOn) => {
  const prepare = `mkdir -p node_modules/@own node_modules/tool dist; ln -s ../../a node_modules/@own/a; ln -s "$PWD/b" node_modules/b
echo 'module.exports = require("@own/a") + require("b")' > node_modules/tool/index.js; echo old > dist/out`;
  const script = `echo "module.exports = '$BATON_STEP'" > $BATON_STEP/index.js; cat dist/out; echo new > dist/out
node -p 'require("tool")'`;
  const repo = project(
    [
      agent("a"),
      agent("b"),
      { id: "both", depends_on: ["a", "b"], command: `node -p 'require("tool")'; cat dist/out` },
    ],
    { prepare },
    {
      "baton.yaml": settings(script),
      ".gitignore": "node_modules/\ndist/\n",
      "a/index.js": "module.exports = '-'",
      "b/index.js": "module.exports = '-'",
    },
  );
  const { steps } = await (isOn ? confined(repo) : repo).json("run", "w");
  expect([steps.a.output, steps.b.output, steps.both.output]).toEqual(["old\na-", "old\n-b", "ab\nnew"]);
});

test.runIf(python)("an editable install and its scripts load the copy's code, and then the worktree's", async () => {
  const prepare = `${python} -m venv --without-pip .venv; echo "$PWD/src" > "$(echo .venv/lib/*/site-packages)/shop.pth"
printf '#!%s\\nimport a, b; print(a.v + b.v)\\n' "$PWD/.venv/bin/python" > .venv/bin/show; chmod +x .venv/bin/show`;
  const script = `echo "v = '$BATON_STEP'" > src/$BATON_STEP.py; cp .venv/bin/show .venv/bin/show-$BATON_STEP; show`;
  const repo = project(
    [agent("a"), agent("b"), { id: "both", depends_on: ["a", "b"], command: "show; show-a" }],
    { prepare },
    {
      "baton.yaml": settings(script),
      ".gitignore": ".venv\n__pycache__\n",
      "src/a.py": "v = '-'\n",
      "src/b.py": "v = '-'\n",
    },
  );
  const { steps } = await repo.json("run", "w");
  expect([steps.a.output, steps.b.output, steps.both.output]).toEqual(["a-", "-b", "ab\nab"]);
});

test("a copy that is used again has the worktree's files, and a build from a copy is older than the merged code", async () => {
  const script = `case $BATON_STEP in
  a) rm deps/gone; echo a > deps/lib; echo a > a.c;;
  b) echo b > deps/b.o; echo b >> lock;;
  *) echo deps/* $(cat deps/lib lock generated);;
esac; echo done`;
  const after = { depends_on: "between" };
  const repo = project(
    [
      agent("a"),
      agent("b"),
      { id: "between", depends_on: ["a", "b"], command: "test a.c -nt deps/b.o; rm deps/b.o; echo more >> deps/lib" },
      agent("c", after),
      agent("d", after),
    ],
    { prepare: "mkdir deps; touch deps/gone deps/lib; echo lock > lock; echo fresh > generated" },
    { ...scriptedAgent(script), ".gitignore": "deps/\n", generated: "stale\n" },
  );
  const { steps } = await repo.json("run", "w");
  expect([steps.c.output, steps.d.output]).toEqual(Array(2).fill("deps/lib a more lock b fresh\ndone"));
  expect(pathsOf(await repo.json("changes", "last"))).toEqual(["a.c", "lock"]);
});

test("edits in a submodule and a new repository come back, and two edits of one file there conflict", async () => {
  const script = `case $BATON_STEP in
  a) echo a > sub/file; git init -q nested; echo a > nested/file;;
  b) echo b > sub/file; read < $OUT/merged;;
esac; echo done`;
  const repo = project(
    [agent("a"), agent("b"), { id: "tell", depends_on: "a", command: "echo > $OUT/merged" }],
    {},
    scriptedAgent(script),
  );
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", scratchRepo({ file: "old\n" }).dir, "sub");
  repo.commit().latch("merged");
  const { steps, workspace } = await repo.json("run", "w");
  expect(steps.b.error).toContain("conflict with another step's in: sub/file");
  expect(["sub/file", "nested/file"].map((name) => repo.read(join(workspace, name)))).toEqual(["a\n", "a\n"]);
});

test("paths in a result lead to the worktree, since the copy is gone when they are read", async () => {
  const script = `echo $BATON_STEP > $BATON_STEP.md; echo "{\\"file\\": \\"$PWD/$BATON_STEP.md\\"}"`;
  const repo = project(
    [
      agent("a", { output: { path: "{{repo}}/a.md" } }),
      agent("b", { output: "json", artifacts: ["{{repo}}/b.md"] }),
      { id: "ok", type: "approve", depends_on: ["a", "b"] },
      { id: "read", depends_on: "ok", command: "cat {{a.output}} {{b.output.file}}" },
    ],
    {},
    scriptedAgent(script),
  );
  await repo.json("run", "w");
  const { steps, work } = await repo.json("approve", "last");
  expect([steps.read.output, work.copied]).toEqual(["a\nb", ["a.md", "b.md"]]);
});
