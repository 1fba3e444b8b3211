// fixtures/0.2.0/origin.bundle is an origin as that release left it: a pruned run, a memory, and a waiting run that was
// redone and forked. It is never regenerated.
import { join } from "node:path";
import { expect, test } from "vitest";
import { cloneOf } from "../support/scratch.js";

const ID = "1234567890123456789";

test("the summaries, the memory and the fork that 0.2.0 left open whole, and the fork goes on", async () => {
  const repo = cloneOf(
    cloneOf(join(import.meta.dirname, "fixtures/0.2.0/origin.bundle"), "--mirror").dir,
    "-b",
    "main",
  );
  const json = async (...args) => (await repo.baton(...args, "--json")).json;
  await json("sync");
  expect(await json("runs", "--pruned")).toMatchObject([
    { workflow: "notes", status: "success", decisions: [{ choice: "approve", by: "tester" }] },
  ]);
  const [fork, original] = await json("runs");
  expect(await json("approve", fork.run)).toMatchObject({
    forked_from: original.run,
    outputs: { shown: [ID, ID, "1", ID].join("\n") },
  });
  expect(repo.git("show", "refs/baton/origin-memory/notes:files/seen.md")).toBe(`1\n${ID}`);
});
