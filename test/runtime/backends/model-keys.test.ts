import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { backendAt, DIALECTS } from "../../support/backends.ts";
import { inTurn, modelServer } from "../../support/model-server.ts";
import { scratchRepo } from "../../support/scratch.ts";
import { outputsOf, project, RECORDING, recorder } from "./support.ts";

const TWO = {
  backend: "main",
  backends: { main: recorder("main"), other: recorder("other") },
  models: { big: "large-1" },
};

test("`model` and `backend` take references, and the flags of `run` beat them, also after a pause", async () => {
  const steps = [
    { id: "pick", command: `echo '{"model": "big", "flag": "--yolo"}'` },
    { id: "picked", depends_on: ["pick"], prompt: "Go", model: "{{pick.output.model}}", backend: "{{where}}" },
    { id: "wait", type: "approve", depends_on: ["picked"] },
    { id: "fixed", depends_on: ["wait"], prompt: "Go", model: "small", backend: "main" },
    { id: "flag", depends_on: ["wait"], prompt: "Go", model: "{{pick.output.flag}}", on_fail: "skip" },
  ];
  const repo = project(TWO, { inputs: [{ name: "where", default: "" }], steps }, { ".gitignore": "briefs" });
  const finish = async (...flags) =>
    repo.baton("approve", (await repo.baton("run", "flow", "--json", ...flags)).json.run, "--json");
  const usual = await finish("other");
  expect(outputsOf(usual)).toMatchObject({ picked: "other large-1", fixed: "main small" });
  expect(usual.json.steps.flag.error).toContain('did not come to a name, but to "--yolo"');
  expect(outputsOf(await finish("--model", "tiny"))).toMatchObject({ picked: "main tiny", fixed: "main tiny" });
  expect(outputsOf(await finish("--backend", "other"))).toMatchObject({ picked: "other ", fixed: "other " });
  expect((await repo.baton("run", "flow", "--dry-run")).stdout).toContain("<output of pick>");
  expect((await repo.baton("run", "flow", "--backend", "othr")).stderr).toContain('no back end named "othr"');
});

test("a prompt's file is filled in, pinned and packaged, and plain text is the first input", async () => {
  const steps = [
    { id: "wait", type: "approve" },
    { id: "ask", depends_on: ["wait"], prompt_file: "prompts/ask.md" },
  ];
  const files = { "workflows/prompts/ask.md": "\uFEFFLook into\r\n{{problem}}.\r\n" };
  const repo = project(RECORDING, { version: "1.0", inputs: [{ name: "problem" }], steps }, files);
  const exported = await repo.baton("community", "export", "flow");
  const other = scratchRepo();
  const archive = readdirSync(repo.dir).find((name) => name.endsWith(".tgz"));
  const imported = await other.baton("community", "import", repo.path(archive ?? ""), "--yes");
  expect(other.has("workflows/prompts/ask.md"), exported.stderr + imported.stderr).toBe(true);
  await repo.baton("run", "flow", "[bug] @ada's sum");
  repo.write({ "workflows/prompts/ask.md": "Changed" });
  const { code, stderr } = await repo.baton("approve", "last", "--accept-changes");
  expect(code, stderr).toBe(0);
  expect(repo.read("briefs/ask.1")).toContain("Look into\n[bug] @ada's sum.\n");
  expect((await repo.baton("run", "flow", '{"problem": ')).stderr).toContain("not valid JSON");
});

test("each key's mistakes have their places", async () => {
  const repo = project({}, [], {
    "workflows/a.md": "Fine\nSee {{nope.output}}\n",
    "workflows/flow.yaml": `name: flow
description: Mistakes
steps:
  - {id: a, prompt_file: a.md}
  - {id: b, prompt_file: gone.md}
  - {id: c, prompt_file: ../../outside.md}
  - {id: d, prompt: Go, prompt_file: a.md}
  - {id: e, prompt: Go, effort: huge}
  - {id: f, type: agent, prompt: Go, max_turns: 0}
  - {id: g, prompt: Go, idle_timeout: soon}
  - {id: h, prompt: Go, model: "{{e.output}}"}
  - {id: i, prompt: Go, mcp: [words]}
  - {id: j, command: ls, session: s}
`,
    "baton.yaml": "mcp_servers:\n  none: {args: [x]}\n  both: {url: 'https://example.invalid', command: x}\n",
  });
  const { json } = await repo.baton("validate", "--json");
  const places = JSON.stringify(json).match(/"file":"[^"]*","line":\d+.*?"code":"[^"]*"/g);
  expect(
    places
      .map((text) => text.replace(/"file":"(?:workflows\/)?([^"]*)","line":(\d+).*"code":"(.*)"/, "$1:$2 $3"))
      .sort(),
  ).toEqual([
    "a.md:2 unknown-name",
    "baton.yaml:2 missing-key",
    "baton.yaml:3 misplaced-key",
    "flow.yaml:10 wrong-type",
    "flow.yaml:11 not-upstream",
    "flow.yaml:12 misplaced-key",
    "flow.yaml:13 misplaced-key",
    "flow.yaml:5 unreadable-file",
    "flow.yaml:6 unreadable-file",
    "flow.yaml:7 duplicate-key",
    "flow.yaml:8 invalid-value",
    "flow.yaml:9 invalid-value",
  ]);
});

test("`max_turns` and `idle_timeout` stop a step, an answer in the last turn stands, and `effort` is sent", async () => {
  const work = DIALECTS.openai.run("true");
  const replies = { endless: () => work, just: inTurn(work, "Done"), silent: () => new Promise(() => {}) };
  const server = await modelServer((request) => replies[request.prompt.trim()](request));
  const steps = [
    { id: "endless", type: "agent", prompt: "endless", max_turns: 2, retry: { max_attempts: 2, delay: 0 } },
    { id: "just", type: "agent", prompt: "just", max_turns: 2, effort: "max" },
    { id: "silent", prompt: "silent", idle_timeout: 0.2 },
    { id: "quiet", prompt: "Go", backend: "quiet", idle_timeout: 0.2 },
  ];
  const repo = project({}, { error_handling: { on_step_fail: "skip" }, steps });
  const backends = { api: backendAt(repo, "openai", server), quiet: { type: "command", command: "sleep 600" } };
  repo.write({ "baton.yaml": JSON.stringify({ backend: "api", backends }) });
  const { json, stderr } = await repo.baton("run", "flow", "--json");
  expect(json.steps, stderr).toMatchObject({
    endless: { error: "the model gave no answer within max_turns (2)", attempts: 1 },
    just: { output: "Done" },
    silent: { error: expect.stringContaining("no sign of life for 0.2s") },
    quiet: { error: expect.stringContaining("no sign of life for 0.2s") },
  });
  const asked = (word) => server.requests.filter(({ prompt }) => prompt.includes(word));
  expect([asked("endless").length, asked("just")[0].body.reasoning_effort]).toEqual([2, "xhigh"]);
});
