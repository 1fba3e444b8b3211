import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { onDisk } from "../../../src/clients/git/paths.js";
import { obeyedIn } from "../../../src/runtime/sandbox/workspace-survey.js";
import { Folder, scratchDir } from "../../support/scratch.ts";

test("a repository is found where git lists a file, whatever stands beside or above it", () => {
  const folder = new Folder(scratchDir(), {}).write({
    "a/plain": "",
    "a/was-a-file/.git/HEAD": "",
    "odd\ufffd/.git/HEAD": "",
    "unlistable/inner/.git": "",
  });
  // Node reads this file's name as that of the folder beside it.
  writeFileSync(onDisk(folder.dir, "odd\udcff"), "");
  mkdirSync(onDisk(folder.dir, "odd\udcfe/.git"), { recursive: true });
  chmodSync(folder.path("unlistable"), 0o311);
  const listed = ["a/plain", "a/was-a-file", "odd\ufffd", "odd\udcff", "odd\udcfe", "unlistable/inner"];
  const found = obeyedIn(folder.dir, listed, false);
  chmodSync(folder.path("unlistable"), 0o755);
  expect(found).toEqual(["a/was-a-file/.git", "odd\ufffd/.git", "odd\udcfe/.git", "unlistable/inner/.git"]);
});
