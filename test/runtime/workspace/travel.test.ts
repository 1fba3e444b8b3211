// What of a run's files reaches another clone.
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { step } from "../support.js";
import { gate, published, shared } from "./support.js";

const lfs = ["/usr/bin/git-lfs", "/usr/local/bin/git-lfs", "/opt/homebrew/bin/git-lfs"].find(existsSync);
const steps = (make, show) => [step("make", make), gate("ok", "make"), step("show", show, { depends_on: "ok" })];

test.runIf(lfs)("the contents of LFS files travel, committed or not", async () => {
  const make = "echo first > a.bin; git add a.bin; git commit -qm Add; echo second > b.bin";
  const { repo, clone } = shared(
    steps(make, "cat a.bin b.bin; git show HEAD:a.bin"),
    { workspace: "worktree" },
    {
      ".gitattributes": "*.bin filter=lfs -text\n",
    },
  );
  const other = clone();
  for (const one of [repo, other]) {
    if (!existsSync(join(one.env.PATH, "git-lfs"))) symlinkSync(lfs, join(one.env.PATH, "git-lfs"));
    one.git("lfs", "install", "--local");
  }
  const { run } = await repo.json("run", "w");
  await repo.json("sync");
  expect((await other.json("approve", run)).steps.show.output).toMatch(/^first\nsecond\nversion https:\/\/git-lfs/);
});

test("a file with a token that is known only by its form stays, until its line says that it is no secret", async () => {
  const token = `ghp_${"c3".repeat(18)}`;
  const { repo, origin } = shared(steps(`printf 'ghp_%s\\n' $(printf 'c3%.0s' {1..18}) > key.txt`, ""), {
    workspace: "worktree",
  });
  const { workspace } = await repo.json("run", "w");
  expect((await repo.json("sync")).runs).toMatchObject([
    { result: "refused", message: expect.stringContaining("key.txt holds a GitHub token") },
  ]);
  expect(published(origin)).not.toContain(token);
  repo.write({ [join(workspace, "key.txt")]: `${token} # baton:not-a-secret\n` });
  expect((await repo.json("sync")).runs).toMatchObject([{ result: "pushed" }]);
});
