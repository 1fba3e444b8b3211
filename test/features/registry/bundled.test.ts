import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { buildIndex } from "../../../src/features/registry/build-index.ts";
import { regenerateIndex } from "../../../src/features/registry/host.ts";
import { requireIndex } from "../../../src/features/registry/index-file.ts";
import { folderShelf } from "../../../src/features/registry/shelves.ts";
import { CLI, Folder, ROOT, start } from "../../support/scratch.ts";
import { greet, project, published } from "./samples.ts";

const baton = new Folder(ROOT, {});

test("community-index.json lists the built-ins as they are", () => {
  const committed = requireIndex(folderShelf(ROOT), ROOT);
  const { index, problems } = buildIndex(folderShelf(ROOT), committed);
  // A pull request that publishes leaves the index alone, so only the built-ins are compared.
  const builtins = ({ workflows }) => workflows.filter(({ builtin }) => builtin);
  expect(problems).toEqual([]);
  expect(builtins(index).map(({ name }) => name)).toContain("repo-report");
  expect(builtins(committed), "Run `npm run index`, and commit community-index.json.").toEqual(builtins(index));
});

test("an installed package's registry works with no git and no network, and keeps published workflows apart", async () => {
  const installed = new Folder().write({ "cli.mjs": `import ${JSON.stringify(CLI)};\n` });
  for (const path of ["action.yml", "community-index.json", "workflows", "scripts/generate/bundled.mjs"]) {
    cpSync(baton.path(path), installed.path(path), { recursive: true });
  }
  regenerateIndex(
    installed.write(
      published("sample-greeting", "1.0", { "sample-greeting.yaml": greet("1.0", { name: "sample-greeting" }) }),
    ).dir,
  );
  const user = new Folder();
  const run = (...args) =>
    start(process.execPath, [installed.path("cli.mjs"), "community", ...args], {
      cwd: user.dir,
      env: { HOME: user.env.HOME, PATH: "" },
    }).done;
  expect((await run("search", "问候大家", "--json")).json[0].name).toBe("sample-greeting");
  expect((await run("install", "sample-greeting", "-y")).code).toBe(0);
  expect((await run("install", "repo-report", "-y")).code).toBe(0);
  expect(user.read("workflows/repo-report.yaml")).toBe(baton.read("workflows/repo-report.yaml"));
  expect((await run("publish", "repo-report", "-y")).stderr).toContain("read-only copy");

  installed.write({ "src/generated/bundled.ts": "" });
  await start(process.execPath, ["scripts/generate/bundled.mjs"], { cwd: installed.dir }).done;
  expect(installed.read("src/generated/bundled.ts")).toContain("repo-report");
  expect(installed.read("src/generated/bundled.ts")).not.toContain("sample-greeting");
});

test("this repository's registry workflow is the one that `community init` writes, and a repeat changes nothing", async () => {
  const repo = project({ "baton.yaml": "github:\n  action: ./\n" });
  await repo.baton("community", "init");
  expect(repo.read(".github/workflows/registry.yml")).toBe(baton.read(".github/workflows/registry.yml"));
  expect((await repo.baton("community", "init", "--json")).json.written).toEqual([]);
});
