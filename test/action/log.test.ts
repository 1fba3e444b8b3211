import fc from "fast-check";
import { expect, test } from "vitest";
import { inertInLog } from "../../src/action/log.ts";
import { commandsIn } from "../support/github/job.ts";

test("ordinary output is left as it is", () => {
  const text = "std::vector<int> v;\n  ## Heading [1]\nkey: value";
  expect(inertInLog(text)).toBe(text);
});

test("no text holds a workflow command afterwards", () => {
  const piece = fc.constantFrom(
    "::",
    ":",
    "#",
    "##",
    "[",
    "]",
    "error",
    " ",
    "\t",
    "\r",
    "\n",
    "\u0085",
    "\u001b[0m",
    "\0",
    "\u3000",
  );
  const isCommand = (text) => commandsIn(text).length > 0;
  const samples = fc
    .sample(fc.array(piece, { maxLength: 10 }), { seed: 5, numRuns: 20_000 })
    .map((parts) => parts.join(""));
  expect(samples.filter(isCommand).length).toBeGreaterThan(0);
  expect([...samples, "###[error]x", "#\u001b[0m#[error]x", ":::::error::"].map(inertInLog).filter(isCommand)).toEqual(
    [],
  );
});
