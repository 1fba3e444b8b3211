import { join } from "node:path";
import { expect, test } from "vitest";
import { compileWorkflow } from "../../../src/workflow/compile/workflow-file.js";
import { loadWorkflow } from "../../../src/workflow/language/load.js";
import { parseSettings } from "../../../src/workflow/language/settings.js";
import { keysToPass } from "../../../src/workflow/team/keys.js";
import { DUMMY_KEY, modelServer } from "../../support/model-server.js";
import { outputsOf, project, RECORDING, recorder } from "./support.js";

const ASK = [{ id: "ask", prompt: "Hello" }];

test("the step's choice beats its persona's, which beats baton.yaml's", async () => {
  const settings = {
    backend: "main",
    backends: { main: recorder("main", { model: "usual" }), other: recorder("other") },
    agents: { critic: { backend: "other", model: "sharp" } },
    models: { fast: "small-1", opus: "large-1" },
  };
  const steps = [
    { id: "plain" },
    { id: "persona", agent: "critic" },
    { id: "own", agent: "critic", backend: "main", model: "fast" },
    { id: "foreign", agent: "poet" },
    { id: "aliased", agent: "sage" },
    { id: "unlisted", agent: "constructor", model: "constructor" },
  ].map((step) => ({ prompt: "Hello", ...step }));
  const files = {
    ".claude/agents/poet.md": "---\nmodel: sonnet\n---\nRhyme.",
    ".claude/agents/sage.md": "---\nmodel: opus\n---\nThink.",
  };
  expect(
    outputsOf(await project(settings, steps, files).baton("run", "flow", "--json", "--allow-missing-skills")),
  ).toEqual({
    plain: "main usual",
    persona: "other sharp",
    own: "main small-1",
    foreign: "main usual",
    aliased: "main large-1",
    unlisted: "main constructor",
  });
});

test("with nothing named, an installed CLI is used before an API key", async () => {
  const server = await modelServer(() => "from the API");
  const repo = project({}, ASK);
  const env = { OPENAI_API_KEY: DUMMY_KEY, OPENAI_BASE_URL: `${server.url}/v1` };
  expect(outputsOf(await repo.baton("run", "flow", "--json", { env }))).toEqual({ ask: "from the API" });
  repo.write({ [join(repo.env.PATH, "claude")]: `#!/bin/sh\necho '{"type":"result","result":"from the CLI"}'\n` });
  expect(outputsOf(await repo.baton("run", "flow", "--json", { env }))).toEqual({ ask: "from the CLI" });
});

test("an address with no scheme refuses the run, and names its variable", async () => {
  const env = { OPENAI_API_KEY: DUMMY_KEY, OPENAI_BASE_URL: "127.0.0.1:9/v1" };
  const { code, stderr } = await project({ backend: "openai" }, ASK).baton("run", "flow", { env });
  expect([code, stderr]).toEqual([1, expect.stringContaining("has no usable address in OPENAI_BASE_URL")]);
});

test("a fallback may name another back end", async () => {
  const settings = {
    backend: "broken",
    backends: { broken: { type: "command", command: "./gone" }, spare: recorder("spare") },
  };
  const repo = project(settings, [{ id: "ask", prompt: "Hello", model: "m", fallbacks: [{ backend: "spare" }] }]);
  expect(outputsOf(await repo.baton("run", "flow", "--json")).ask).toMatch(/^spare/);
});

test.each([
  [{}, /no usable back end.*claude, codex.*ANTHROPIC_API_KEY/s],
  [{ backend: "codex" }, /`codex`, which is not on PATH.*npm install -g @openai\/codex@/s],
  [{ backend: "anthropic" }, /ANTHROPIC_API_KEY is not set/],
  [{ backend: "x", backends: { x: { type: "command", command: "cat", api_key_env: "X_KEY" } } }, /X_KEY is not set/],
])("with %j the run is refused before its first step", async (settings, message) => {
  const repo = project(settings, [
    { id: "first", command: "touch began" },
    { ...ASK[0], depends_on: ["first"] },
  ]);
  const { code, stderr } = await repo.baton("run", "flow");
  expect([code, repo.has("began")]).toEqual([1, false]);
  expect(stderr).toMatch(message);
});

test("a command back end gets its own key and no other", async () => {
  const main = { type: "command", command: 'echo "${OWN_KEY:+own} ${OPENAI_API_KEY:+other}."', api_key_env: "OWN_KEY" };
  const env = { OWN_KEY: "dummy-own-key", OPENAI_API_KEY: "dummy-openai-key" };
  const repo = project({ ...RECORDING, backends: { main } }, ASK);
  expect(outputsOf(await repo.baton("run", "flow", "--json", { env }))).toEqual({ ask: "own ." });
});

test.each([
  ["{}", ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"]],
  ["{backend: gemini}", ["GEMINI_API_KEY", "GOOGLE_API_KEY"]],
  ["{backend: own, backends: {own: {type: openai, api_key_env: OWN_KEY}}}", ["OWN_KEY"]],
])("a job on GitHub with %s is passed %j", (text, keys) => {
  expect(keysToPass(parseSettings(text, "baton.yaml"))).toEqual(keys);
});

test("only a job that asks Copilot with its own token is granted copilot-requests", () => {
  const settings = parseSettings("backends: {copilot: {api_key_env: GITHUB_TOKEN}}\ngithub: {action: acme/baton@v1}");
  const steps = [
    { id: "ask", prompt: "Hello", backend: "copilot", job: "asks" },
    { id: "other", prompt: "Hello", backend: "claude", job: "other", depends_on: ["ask"] },
  ];
  const { workflow } = loadWorkflow("flow.yaml", () => JSON.stringify({ name: "flow", description: "Ask", steps }));
  const { asks, other } = compileWorkflow("flow.yaml", workflow, settings).body.jobs;
  expect([asks, other].map(({ permissions }) => permissions["copilot-requests"])).toEqual(["write", undefined]);
  expect(asks.steps.at(-1).env.GITHUB_TOKEN).toBe("${{ secrets.GITHUB_TOKEN }}");
});
