import { expect, test } from "vitest";
import { stringify } from "yaml";
import { project } from "./support.js";

const STEPS = [
  { id: "read", command: "cat data.txt; touch made.txt; git push -q origin HEAD:refs/heads/pushed" },
  { id: "write", depends_on: "read", prompt: "Describe {{read.output}}" },
  { id: "ok", type: "approve", depends_on: "write" },
  { id: "save", depends_on: "ok", command: "echo {{write.output}} > out.txt" },
];

function withCases(cases) {
  const repo = project(STEPS, { outputs: [{ name: "text", value: "{{write.output}}" }] }, { "data.txt": "committed" });
  return repo.write({ "data.txt": "edited", "workflows/w.test.yaml": stringify({ cases }) });
}

test("cases run on a copy of the checkout, or on their own files, and leave no trace", async () => {
  const stubs = { write: "words" };
  const repo = withCases([
    {
      name: "approved",
      stubs,
      decisions: ["approve"],
      expect: {
        path: ["read", "ok", "save"],
        steps: { read: { output: "edited" } },
        outputs: { text: "words" },
        files: { "out.txt": "words" },
      },
    },
    {
      name: "waits",
      stubs,
      files: { "data.txt": "own" },
      expect: { waiting: "ok", steps: { read: { output_contains: "own" }, save: "pending" } },
    },
    {
      name: "rejected",
      stubs,
      decisions: [{ reject: "no" }],
      expect: { status: "aborted", files: { "out.txt": null } },
    },
  ]);
  expect(await repo.json("test")).toMatchObject({ code: 0, passed: true, cases: { length: 3 } });
  expect([repo.has("made.txt"), repo.git("for-each-ref", "--format=%(refname)")]).toEqual([false, "refs/heads/main"]);
  expect((await repo.json("list")).filter(({ builtin }) => !builtin).map(({ name }) => name)).toEqual(["w"]);
});

test("a case that does not hold says each way in which the run differs", async () => {
  const repo = withCases([
    {
      name: "wrong",
      stubs: { write: "words" },
      decisions: ["approve"],
      expect: {
        status: "failed",
        path: ["save", "read"],
        steps: { write: { attempts: 2 }, absent: "success" },
        outputs: { text: { contains: "poem" } },
      },
    },
    { name: "no stub", decisions: ["approve"] },
  ]);
  const { code, cases } = await repo.json("test", "w");
  expect(code).toBe(1);
  expect(cases[0].faults).toEqual([
    "the run should be failed, and is success",
    "read should have acted after save; the path was: read, write, ok, save",
    "the attempts of write should be 2, and is 1",
    "there is no step absent",
    'the output text should contain "poem", and is "words"',
  ]);
  expect(cases[1].faults.join("\n")).toMatch(/decision 1 \(approve\) was refused[\s\S]*write has no stub/);
});

test("a mistake in the file of cases is named", async () => {
  const { error } = await withCases([{ name: "typo", expect: { stauts: "success" } }]).json("test");
  expect(error).toEqual({
    message: 'workflows/w.test.yaml, "typo": expect: "stauts" is not known here',
    hint: expect.stringContaining("status"),
  });
});
