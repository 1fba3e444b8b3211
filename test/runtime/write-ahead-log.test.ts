import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { RunFolder } from "../../src/runtime/journal/folder.js";
import { scratchRepo } from "../support/scratch.js";

test("one bad byte anywhere loses no event in silence, and a torn last line is forgiven", () => {
  const folder = new RunFolder({ commonDir: scratchRepo({}).path(".git") }, "run");
  const events = [1, 2, 3].map((attempt) => ({ type: "attempted", key: "päy", attempt }));
  const lines = events.map((event) => JSON.stringify(event));
  folder.appendLog(lines);
  folder.closeLog();
  const whole = readFileSync(folder.at("log.jsonl"));
  const read = (bytes) => {
    writeFileSync(folder.at("log.jsonl"), bytes);
    try {
      return folder.readLog().map((line) => JSON.parse(line));
    } catch (error) {
      return error.message;
    }
  };
  for (const index of whole.keys()) {
    const line = whole.subarray(0, index).toString().split("\n").length;
    const harmed = read(Buffer.from(whole).fill("7", index, index + 1));
    // Damage to the checksum's own name leaves the event whole.
    if (typeof harmed === "string") expect(harmed).toMatch(new RegExp(`^line ${line} of the write-ahead log`));
    else expect(harmed).toMatchObject(events);
    expect(read(whole.subarray(0, index))).toEqual(events.slice(0, line - 1));
  }

  // Format 1 had no checksums.
  writeFileSync(folder.at("log.jsonl"), `${lines[0]}\n{"type":"ret`);
  folder.appendLog(lines.slice(1));
  folder.closeLog();
  expect(folder.readLog()).toEqual(lines);
});
