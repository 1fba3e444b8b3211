import { expect, test } from "vitest";
import { greet, project, published } from "../features/registry/samples.ts";
import { ACTION_REF, act } from "../support/act.ts";
import { pullRequestEvent } from "../support/github/events.ts";
import { startGitHub } from "../support/github/server.ts";
import { start } from "../support/scratch.ts";
import { tool } from "../support/tools.ts";

const FILE = ".github/workflows/registry.yml";

async function initialised(action) {
  const repo = project({ "baton.yaml": `github:\n  action: ${action}\n` });
  await repo.baton("community", "init");
  return repo.commit();
}

test("a registry's Actions file passes actionlint and zizmor", async () => {
  const repo = await initialised(`acme/baton@${"1".repeat(40)}`);
  for (const [name, ...args] of [["actionlint"], ["zizmor", "--offline"]]) {
    const { code, stdout } = await start(tool(name), [...args, FILE], { cwd: repo.dir, env: repo.env }).done;
    expect(code, stdout).toBe(0);
  }
});

test("under act, a pull request is checked, and its merge is indexed", async () => {
  const source = await initialised(ACTION_REF);
  // act's own checkout cannot take a `ref`.
  source.commit({ [FILE]: source.read(FILE).replace(/^ +ref: .*\n/m, "") });
  source.git("checkout", "-qb", "greet");
  source.commit(published("greet", "1.0", { "greet.yaml": greet("1.0") }));
  const registry = (await startGitHub()).addRepository("acme/flows", { from: source });
  const event = pullRequestEvent(registry, registry.addPull({ user: "alice", head: "greet" }));
  const checked = await act(registry, { file: "registry.yml", ...event });
  expect(checked.code, checked.log).toBe(0);
  expect(checked.log).toContain("greet@1.0 may be published by alice");

  registry.git("update-ref", "refs/heads/main", event.ref);
  const indexed = await act(registry, { file: "registry.yml", event: "push" });
  expect(indexed.code, indexed.log).toBe(0);
  expect(JSON.parse(registry.git("show", "main:community-index.json")).workflows).toMatchObject([
    { name: "greet", issue: 2 },
  ]);
});
