import { expect, test } from "vitest";
import { resultText, useLentTool } from "../../../src/runtime/backends/mcp/tool-server.ts";
import { loadWorkflow } from "../../../src/workflow/language/load.ts";
import { powerChanges } from "../../../src/workflow/plan/diff-powers.ts";
import { backendAt, DIALECTS } from "../../support/backends.ts";
import { STDIO_SERVER, ticketServer } from "../../support/mcp.ts";
import { inTurn, modelServer } from "../../support/model-server.ts";
import { confined, sandboxTest } from "../../support/sandbox.ts";
import { expectMcpServersToWork } from "./mcp-contract.ts";
import { project, RECORDING } from "./support.ts";

test("an API's agent calls a stdio and an HTTP server, and holds neither's key", () =>
  expectMcpServersToWork("anthropic", backendAt));

sandboxTest("it does so inside the sandbox", () => expectMcpServersToWork("openai", backendAt, confined));

const agent = (id, more) => ({ id, type: "agent", prompt: id, mcp: [id], toolsets: ["read"], ...more });

/** Plays Claude Code: it calls a tool that the step has, one that it lacks, and one with no token. */
const CLIENT = `#!/usr/bin/env node
import { readFileSync } from "node:fs";
const { mcpServers } = JSON.parse(readFileSync(process.argv[process.argv.indexOf("--mcp-config") + 1]));
const post = async (method, params, headers = mcpServers.gateway.headers) => {
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const types = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const reply = await fetch(mcpServers.gateway.url, { method: "POST", headers: { ...types, ...headers }, body });
  return reply.ok ? JSON.parse(/^data: (.*)/m.exec(await reply.text())[1]).result : reply.status;
};
const call = async (name) => (await post("tools/call", { name, arguments: { word: "it" } })).content[0].text;
const seen = mcpServers.gateway && [(await post("tools/list")).tools.map(({ name }) => name), await call("look_up"), await call("erase"), await post("tools/list", {}, {})];
console.log(JSON.stringify({ type: "result", result: JSON.stringify(seen ?? "I went on without it") }));
`;

test("a server that does not start, stops or is not loaded fails its step, and a CLI gets only the chosen tools", async () => {
  const crash = DIALECTS.openai.lent("stops", "look_up", { word: "crash" });
  const [tickets, server] = await Promise.all([ticketServer("right"), modelServer(inTurn(crash, "Done"))]);
  const words = { command: "./words.mjs" };
  const mcp_servers = {
    absent: { command: "no-such-program" },
    exits: { command: "sh", args: ["-c", "echo bad config >&2; exit 2"] },
    refuses: { url: tickets.url, headers: { Authorization: "Bearer wrong" } },
    lacks: { ...words, tools: ["lookup"] },
    stops: words,
    unloaded: words,
    gateway: { ...words, tools: ["look_up"], env: { WORDS_KEY: "${NOT_SET:-abc}" } },
  };
  const steps = Object.keys(mcp_servers).map((id) => agent(id, /unloaded|gateway/.test(id) && { backend: "claude" }));
  const workflow = { error_handling: { on_step_fail: "skip" }, steps };
  const repo = project({}, workflow, { "words.mjs": STDIO_SERVER, "client.mjs": CLIENT });
  const backends = { api: backendAt(repo, "openai", server), claude: { command: "./client.mjs" } };
  repo.write({ "baton.yaml": JSON.stringify({ backend: "api", backends, mcp_servers }) });
  const { json, stderr } = await repo.baton("run", "flow", "--json");
  const ends = Object.entries(json.steps).map(([id, { error, output }]) => [id, error ?? JSON.parse(output)]);
  expect(Object.fromEntries(ends), stderr).toEqual({
    absent: expect.stringMatching(/"absent" did not start: it exited with code 127.*no-such-program/),
    exits: 'the MCP server "exits" did not start: it exited with code 2: bad config',
    refuses: expect.stringMatching(/"refuses" did not start: HTTP 401.*Who are you/),
    lacks: expect.stringContaining('has no tool "lookup". It has: look_up, erase'),
    stops: 'the MCP server "stops" stopped: it exited with code 3',
    unloaded: expect.stringContaining('did not load the MCP server "unloaded"'),
    gateway: [["look_up"], "look_up found it with a key of 3: abc", 'gateway has no tool "erase"', 403],
  });
  expect(server.requests.map(({ prompt }) => prompt.trim())).toEqual(["stops", "stops"]);
});

test("a step's servers are a power, their secrets reach its job, and a command back end is refused", async () => {
  const tracker = { command: "./tracker", args: ["${HOME}"], env: { API_KEY: "${TRACKER}" } };
  // As an editor on Windows saves it.
  const file = `\uFEFF{ // Ours\r\n"mcpServers": ${JSON.stringify({ tracker })},\r\n}`;
  const repo = project(RECORDING, [agent("tracker")], { ".mcp.json": file });
  expect((await repo.baton("plan", "flow")).stdout).toContain("MCP servers: tracker");
  await repo.baton("compile");
  const compiled = repo.read(".github/workflows/baton-flow.yml");
  expect([compiled.includes("secrets.TRACKER"), compiled.includes("secrets.HOME")]).toEqual([true, false]);
  const { stderr } = await repo.baton("run", "flow");
  expect(stderr).toContain('back end "main" is a command, which cannot be given MCP servers');
  expect(repo.git("for-each-ref", "refs/baton")).toBe("");

  const unset = await repo.baton("run", "flow", "--backend", "openai", {
    env: { OPENAI_BASE_URL: "http://127.0.0.1:9" },
  });
  expect(unset.stderr).toContain('the MCP server "tracker" needs TRACKER, which is not set');

  repo.write({ ".mcp.json": "{" });
  const broken = await repo.baton("validate");
  expect(broken.stdout + broken.stderr).toContain('no MCP server is named "tracker": .mcp.json is not valid JSON');
});

test("a long id that JSON has rounded is not passed on", async () => {
  const server = {
    name: "s",
    tools: [{ name: "get" }],
    call: async () => ({ content: [{ type: "text", text: "Got" }] }),
  };
  const get = async (json) =>
    resultText(await useLentTool(server, "get", JSON.parse(json), new AbortController().signal));
  expect(await get('{"ids": [1234567890123456789]}')).toMatch(/^Error: .*pass it as text/);
  expect(await get('{"ids": ["1234567890123456789", 7, 0.5]}')).toBe("Got");
});

test("a step's new server is a change in power", () => {
  const load = (mcp) =>
    loadWorkflow("flow.yaml", () =>
      JSON.stringify({ name: "flow", description: "Ask", steps: [agent("ask", { mcp })] }),
    ).workflow;
  expect(powerChanges(load(["a"]), load(["a", "b"]), [])).toMatchObject([
    { kind: "mcp", name: "b", gained: true, steps: ["ask"] },
  ]);
});
