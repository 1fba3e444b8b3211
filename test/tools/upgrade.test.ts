// From the released build, which git's history holds, to dist/ as `npm run bundle` made it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, scratchDir, scratchRepo } from "../support/scratch.js";

const RELEASE = "f261fdb";

test("a repository that 0.1.0 set up is upgraded, and its waiting run goes on", async () => {
  const released = scratchDir();
  const parts = ["dist", "action.yml", "workflows", "community-index.json"];
  const archive = execFileSync("git", ["archive", RELEASE, ...parts], { cwd: ROOT, maxBuffer: Infinity });
  execFileSync("tar", ["-x", "-C", released], { input: archive });
  const repo = scratchRepo();
  const baton = (...args) => repo.start(...args, "--json").done;

  repo.cli = join(released, "dist/cli/index.js");
  await baton("init", "--builtin", "fix");
  await baton("community", "install", "auto-monitor", "-y");
  const waiting = await repo.commit().start("run", "hello", "--input", "ask=true", "--json").done;
  expect(waiting.json.status).toBe("paused");

  repo.cli = join(ROOT, "dist/cli/index.js");
  expect((await baton("approve", waiting.json.run)).json.status).toBe("success");
  const { code, json } = await baton("upgrade", "-y");
  expect([code, json.action.from, json.updated.map(({ name }) => name)]).toEqual([0, "0.1.0", ["auto-monitor"]]);
  expect(json.powers).toContainEqual(
    expect.objectContaining({
      path: ".github/workflows/baton.yml",
      lost: expect.arrayContaining(["trigger schedule"]),
    }),
  );
  expect((await baton("compile", "--check")).json).toMatchObject({ ok: true, faults: [] });
  expect((await baton("upgrade")).json.written).toEqual([]);
  expect((await baton("test")).code).toBe(0);
});
