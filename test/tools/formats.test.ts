// Real files in the two older formats. They are not ours to ship, so this applies only where they are at hand.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Folder, ROOT } from "../support/scratch.js";

const FORMATS = join(ROOT, "../shared/formats");

test.runIf(existsSync(FORMATS))("files in the older formats are valid unchanged", async () => {
  const files = ["ai-news-daily", "fix", "my-task", "test-simple"].map((name) => join(FORMATS, `${name}.yaml`));
  const { code, json } = await new Folder().baton("validate", ...files, "--json");
  expect([code, json.valid, json.files.length]).toEqual([0, true, 4]);
});
