import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { withPackage } from "../../support/packaged.ts";
import { scratchRepo } from "../../support/scratch.ts";

const MANIFEST = ".github/actions/baton/action.yml";
const PROGRAM = ".github/actions/baton/dist/action/index.js";
const CHECK = ".github/workflows/baton_check.yml";

test("a changed byte of the placed action fails `compile --check`, `doctor` and the check's own first step", async () => {
  const repo = withPackage(scratchRepo());
  await repo.baton("compile");
  const step = parse(repo.read(CHECK)).jobs.check.steps[1];
  const options = { cwd: repo.path(step["working-directory"]), env: { PATH: process.env.PATH } };
  const verdicts = async () => [
    (await repo.baton("compile", "--check")).code,
    spawnSync("bash", ["-e", "-c", step.run], options).status,
  ];
  repo.write({ [MANIFEST]: repo.read(MANIFEST).replaceAll("\n", "\r\n") });
  expect(await verdicts()).toEqual([0, 0]);

  for (const path of [PROGRAM, MANIFEST]) {
    repo.write({ [path]: `${repo.read(path)}\n` });
    expect(await verdicts()).toEqual([1, 1]);
    expect((await repo.baton("doctor")).stdout).toContain("its bytes have changed");
    await repo.baton("compile");
    expect(await verdicts()).toEqual([0, 0]);
  }

  // A change that calls itself a newer Baton is not replaced, and must not be vouched for either.
  const check = repo.read(CHECK);
  repo.write({ [MANIFEST]: repo.read(MANIFEST).replace(/version \S+\. /, "version 100.0.0. ") });
  expect(await repo.baton("compile")).toMatchObject({ code: 1, stdout: expect.stringContaining("cannot verify") });
  expect(repo.read(CHECK)).toBe(check);
});
