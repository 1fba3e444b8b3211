import { expect, test } from "vitest";
import { scratchRepo } from "../support/scratch.js";

const WORKFLOW = "name: notes\nsteps: [{id: a, command: echo hi}]\n";
const project = () => scratchRepo({ "workflows/notes.yaml": WORKFLOW });

test.each([
  ["install x", 2, "Try: baton community install"],
  ["approve", 2, "For example: baton approve last"],
  ["run notes topic=x", 1, "put --input before topic=x"],
  ["trigger --event pul_request", 0, 'Did you mean "pull_request"?'],
  ["community export notes --out workflows/notes.yaml", 1, "exists, and is not a .tgz"],
  ["community export notes --out workflows/notes.yaml/x", 1, "cannot use workflows/notes.yaml/x: not a directory"],
])("baton %s says what is wrong, and changes nothing", async (line, code, words) => {
  const repo = project();
  expect(await repo.baton(...line.split(" "))).toMatchObject({ code, stderr: expect.stringContaining(words) });
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("--json and --yes may come before the command, and runs suggests a workflow's name", async () => {
  const repo = project();
  expect((await repo.baton("--json", "-y", "run", "notes")).json.status).toBe("success");
  expect((await repo.baton("--json", "community", "outdated")).json).toEqual([]);
  expect((await repo.baton("runs", "nots")).stdout).toBe('No runs of nots. Did you mean "notes"?\n');
});

test("a long run's summary folds nested steps, but not a failure among them", async () => {
  const children = (prefix) => Array.from({ length: 10 }, (_, at) => ({ id: `${prefix}${at}`, command: "true" }));
  const steps = [
    { id: "calm", type: "parallel", steps: children("c") },
    { id: "rough", type: "parallel", depends_on: ["calm"], steps: [...children("r"), { id: "bad", command: "false" }] },
  ];
  const repo = scratchRepo({ "workflows/w.yaml": JSON.stringify({ name: "w", steps }) });
  const { stdout } = await repo.baton("run", "w");
  expect(stdout.match(/[✓✗] \w+/g)).toEqual(["✓ calm", "✗ rough", "✗ bad"]);
  expect(stdout).toContain("20 more steps");
});
