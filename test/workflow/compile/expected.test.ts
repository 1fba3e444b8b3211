// Each folder in fixtures/ is a repository, and its expected/ holds what it compiles to. `vitest -u` rewrites those.
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { withPackage } from "../../support/packaged.ts";
import { Folder } from "../../support/scratch.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");

test.each(readdirSync(FIXTURES))("compiles %s", async (name) => {
  const repo = withPackage(new Folder());
  cpSync(join(FIXTURES, name), repo.dir, { recursive: true });
  const { code, stdout } = await repo.baton("compile");
  expect(code, stdout).toBe(0);
  const compiled = readdirSync(repo.path(".github/workflows"));
  for (const file of compiled) {
    // Most settings leave the shared files as they are.
    if (!file.startsWith("baton-") && !["release", "placement"].includes(name)) continue;
    // The digest is that of this test's own package.
    const text = repo.read(`.github/workflows/${file}`);
    const shown = text.includes("sha256sum") ? text.replace(/\b[0-9a-f]{64}\b|(?<=seal )\w+/g, "0") : text;
    await expect(shown).toMatchFileSnapshot(join(FIXTURES, name, "expected", file));
  }
  expect(compiled).toHaveLength(readdirSync(repo.path("workflows")).length + 3);
});

test("build, agent, approve, publish is at most 90 lines of wiring, in two jobs and conclude", () => {
  const text = new Folder(FIXTURES, {}).read("release/expected/baton-release.yml");
  const { jobs } = parse(text);
  expect(text.trimEnd().split("\n").length).toBeLessThanOrEqual(90);
  expect(Object.keys(jobs)).toEqual(["start", "sign-off", "conclude"]);
  expect(Object.values(jobs).flatMap(({ steps }) => steps.filter((step) => step.run))).toEqual([]);
  expect(text).not.toMatch(/npm |release notes/);
});
