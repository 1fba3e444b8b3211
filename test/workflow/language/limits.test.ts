import { expect, test } from "vitest";
import { scratchRepo } from "../../support/scratch.js";
import { codesOf, withSteps } from "./support.js";

const range = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Each step reads one that is far upstream. */
const chain = (length) =>
  `name: w\nsteps:\n- id: s0\n  prompt: x\n${range(
    length - 1,
    (n) => `- id: s${n + 1}\n  depends: s${n}\n  prompt: a {{s${n >> 1}.output}}\n`,
  ).join("")}`;

const nested = (depth) =>
  depth === 1 ? "id: s1, command: x" : `id: s${depth}, type: parallel, steps: [{${nested(depth - 1)}}]`;

test("in a chain of 10,000 steps, the one read that is not upstream is found", () => {
  expect(codesOf(`${chain(10_000).replace("prompt: x", "prompt: a {{s9999.output}}")}# end\n`)).toEqual([
    "not-upstream",
  ]);
});

test("steps nest 16 deep and no deeper, sub-workflows included", () => {
  expect(codesOf(withSteps([nested(16)]))).toEqual([]);
  expect(codesOf(withSteps([nested(17)]))).toEqual(["limit-exceeded"]);
  const inner = { "workflows/inner.yaml": withSteps([nested(16)]) };
  expect(codesOf(withSteps(["id: a, uses: inner"]), inner)).toEqual(["limit-exceeded"]);
});

test("sub-workflows count each time they are used", () => {
  const level = (n) => withSteps(range(10, (copy) => `id: s${copy}, ${n < 12 ? `uses: f${n + 1}` : "command: x"}`));
  const files = Object.fromEntries(range(13, (n) => [`workflows/f${n}.yaml`, level(n)]));
  expect(codesOf(level(0), files)).toEqual(["limit-exceeded"]);
});

test.each([
  ["10,001 steps", `name: w\nsteps:\n${range(10_001, (n) => `- id: s${n}\n`).join("")}`, "10,000 steps"],
  ["a list of a million", `name: w\nsteps: [${"1,".repeat(1_000_000)}]`, "10,000 steps"],
  ["a file over 2 MiB", "#".repeat(2 * 1024 * 1024 + 1), "2 MiB"],
  ["a million brackets", "[".repeat(1_000_000), "nested"],
  [
    "an alias bomb",
    `x-0: &a0 [a]\n${range(30, (n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).join("")}`,
    "aliases",
  ],
  ["an alias bomb of text", `x-a: &a ${"a".repeat(1_000_000)}\nx-b: [${"*a,".repeat(99)}]`, "aliases"],
  ["an alias of itself", "x-a: &a [*a]", "no anchor"],
])("%s is refused within a small heap", async (_, text, words) => {
  const env = { NODE_OPTIONS: "--max-old-space-size=200" };
  const { code, json } = await scratchRepo().write({ "w.yaml": text }).baton("validate", "w.yaml", "--json", { env });
  expect([code, json.diagnostics.map(({ message }) => message)]).toEqual([1, [expect.stringContaining(words)]]);
});
