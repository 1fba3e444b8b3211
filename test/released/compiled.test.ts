// fixtures/<version>/compiled is a repository as that release compiled it. It is never regenerated.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { startTeam } from "../support/github/team.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");

test.each(readdirSync(FIXTURES))("what %s compiled is not stale, and runs through its gate", async (release) => {
  const folder = join(FIXTURES, release, "compiled");
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const files = Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, "utf8")]));
  const team = await startTeam(files, { compile: false });
  expect((await team.folder.baton("compile", "--check", "--json")).json).toMatchObject({ ok: true, faults: [] });

  team.repo.environments.set("approval", { reviewers: ["bob"] });
  const actions = team.actionsRun("ship");
  await actions.job("start");
  team.repo.review(actions.run, "approval", "bob");
  expect((await actions.job("ok")).log).toContain("[publish] published built");
});
