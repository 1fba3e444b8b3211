import { connect } from "node:net";
import { expect, test } from "vitest";
import { backendAt } from "../../support/backends.js";
import { inTurn, modelServer, TOKENS_A_CALL } from "../../support/model-server.js";
import { project } from "./support.js";
import { chat, chatToolCall, playing, wireServer } from "./wire.js";

const KEY = "dummy-real-key-123456";
const AGENT = [{ id: "work", type: "agent", prompt: "Work" }];

function run(backend, { steps = AGENT, files, flags = [], env } = {}) {
  const repo = project({ backend: "b", backends: { b: { api_key_env: "MY_KEY", ...backend } } }, steps, files);
  return repo.baton("run", "flow", "--json", ...flags, { env: { MY_KEY: KEY, ...env } });
}

const PROBER = `#!/usr/bin/env node
const { MY_KEY, BATON_BASE_URL } = process.env;
const post = (path, body = {}, key = MY_KEY) =>
  fetch(BATON_BASE_URL + path, { method: "POST", headers: { authorization: "Bearer " + key }, body: JSON.stringify(body) });
console.log(JSON.stringify({
  holdsKey: JSON.stringify(process.env).includes("dummy-real"),
  noKey: (await post("/chat/completions", {}, "guess")).status,
  otherPath: (await post("/files")).status,
  webTool: (await post("/responses", { tools: [{ type: "web_search" }] })).status,
  quotesKey: (await (await post("/chat/completions", { model: "refused" })).text()).includes("dummy-real"),
  asks: (await post("/chat/completions", { model: "m" })).status,
}));
`;

test("a program holds a placeholder, and can only ask its own server for replies", async () => {
  const server = await wireServer(({ body, headers }) =>
    body.model === "m" ? chat({ content: "Hi" }) : { status: 401, body: { error: headers.authorization } },
  );
  const backend = { type: "command", command: "./prober.mjs", base_url: `${server.url}/v1` };
  const { json, stderr } = await run(backend, {
    steps: [{ id: "work", prompt: "Go" }],
    files: { "prober.mjs": PROBER },
  });
  expect(json.status, stderr).toBe("success");
  expect(JSON.parse(json.steps.work.output)).toEqual({
    holdsKey: false,
    noKey: 401,
    otherPath: 400,
    webTool: 400,
    quotesKey: false,
    asks: 200,
  });
  expect(server.requests.map(({ url, headers }) => [url, headers.authorization])).toEqual(
    Array(2).fill(["/v1/chat/completions", `Bearer ${KEY}`]),
  );
  expect(json.usage).toMatchObject({ tokens: 10, api_calls: 1 });
});

test("--max-cost stops a step at the call that passes it, at list prices, cache included", async () => {
  const usage = { prompt_tokens: 41_000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 40_000 } };
  const server = await wireServer(() => chatToolCall("list_files", {}, usage));
  const { json } = await run(
    { type: "openai", base_url: server.url, model: "claude-sonnet-4-6" },
    { flags: ["--max-cost", "0.02"] },
  );
  expect([json.status, server.requests.length, json.usage.tokens]).toEqual(["paused", 2, 2200]);
  expect(json.usage.cost).toBeCloseTo(2 * (0.003 + 0.012 + 0.0015), 6);
});

test("a short Retry-After is waited out in place, and a conversation that is too long is trimmed", async () => {
  const times = [];
  const server = await wireServer(({ body }, n) => {
    times.push(performance.now());
    if (n === 1) return { status: 429, headers: { "retry-after": "1" }, body: { error: { message: "slow down" } } };
    if (n <= 3) return chatToolCall("read_file", { path: n === 2 ? "old.txt" : "new.txt" });
    const isTooLong = JSON.stringify(body).includes("old old");
    return isTooLong
      ? { status: 400, body: { error: { message: "Too long", code: "context_length_exceeded" } } }
      : chat({ content: "Done" });
  });
  const files = { "old.txt": "old ".repeat(2000), "new.txt": "new ".repeat(1000) };
  const { json, stderr } = await run({ type: "openai", base_url: server.url }, { files, flags: ["--verbose"] });
  expect(stderr).toMatch(/\[retry\] HTTP 429: waiting 1s.*\[tool\] read_file .*\[result\] old old.*\[model\] Done/s);
  expect(json.steps.work).toMatchObject({ status: "success", output: "Done", attempts: 1 });
  expect(times[1] - times[0]).toBeGreaterThan(990);
  expect(JSON.stringify(server.requests.at(-1).body)).toMatch(/Work.*left out to make room.*new new/);
});

test("an empty balance is not retried", async () => {
  const server = await wireServer(() => ({
    status: 429,
    body: { error: { message: "You exceeded it", type: "insufficient_quota" } },
  }));
  const steps = [{ ...AGENT[0], retry: { max_attempts: 3, delay: 0 } }];
  const { json } = await run({ type: "openai", base_url: server.url }, { steps });
  expect([json.steps.work.error, server.requests.length]).toEqual([expect.stringContaining("has no credit left"), 1]);
});

test("requests go through the machine's own proxy", async () => {
  const model = await wireServer(() => chat({ content: "Through" }));
  const machine = await wireServer(() => ({ status: 500 }));
  const tunnels = [];
  machine.server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    const far = connect(new URL(model.url).port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    socket
      .on("error", () => {})
      .pipe(far.on("error", () => {}))
      .pipe(socket);
  });
  const { json } = await run(
    { type: "openai", base_url: "http://model.invalid/v1" },
    { env: { HTTP_PROXY: machine.url } },
  );
  expect([json.steps.work.output, tunnels]).toEqual(["Through", ["model.invalid:80"]]);
});

test("an agent works over the Responses API", async () => {
  const server = await modelServer(inTurn({ tool: "read_file", input: { path: "a.txt" } }, "Done"));
  const repo = project({}, AGENT, { "a.txt": "alpha" });
  const b = { ...backendAt(repo, "openai", server), model: "gpt-5.4", api: "responses" };
  repo.write({ "baton.yaml": JSON.stringify({ backend: "b", backends: { b } }) });
  const { json, stderr } = await repo.baton("run", "flow", "--json");
  expect(json.steps.work, stderr).toMatchObject({ status: "success", output: "Done" });
  expect([server.requests[1].results, json.usage.tokens]).toEqual([["alpha"], 2 * TOKENS_A_CALL]);
});

test("the cost of one step is not shown as the run's, when that of another is unknown", async () => {
  const server = await wireServer((_, n) => chat({ content: "Hi" }, "stop", n === 1 ? undefined : null));
  const steps = [
    { id: "known", prompt: "Go" },
    { id: "unknown", prompt: "Go", depends_on: ["known"] },
  ];
  const { json } = await run({ type: "openai", base_url: server.url, price: { input: 1000, output: 1000 } }, { steps });
  expect(json.usage).toMatchObject({ tokens: 10, cost: 0.01, at_least: ["tokens", "cost"] });
});

test("--max-cost counts what a router says that it charged, for a model with no list price", async () => {
  const usage = { prompt_tokens: 5, completion_tokens: 5, cost: 0.015 };
  const server = await wireServer((_, n) => (n < 4 ? chatToolCall("list_files", {}, usage) : chat({ content: "Hi" })));
  const { json } = await run(
    { type: "openai", base_url: server.url, model: "house/model" },
    { flags: ["--max-cost", "0.02"] },
  );
  expect([json.status, server.requests.length, json.usage.cost]).toEqual(["paused", 2, 0.03]);
});

test("a CLI's total of many short requests is not priced as one long request", async () => {
  const batch = [
    { type: "tool_use", tool_name: "glob", tool_id: "t" },
    { type: "tool_result", tool_id: "t" },
  ];
  const result = { type: "result", status: "success", stats: { input_tokens: 300_000 } };
  const events = [...batch, ...batch, { type: "message", role: "assistant", content: "Done" }, result];
  const backends = { b: { type: "gemini", command: "./cli", model: "gemini-2.5-pro" } };
  const workflow = { resources: { max_tokens: 9e6 }, steps: AGENT };
  const repo = project({ backend: "b", backends }, workflow, { cli: playing(events) });
  expect((await repo.baton("run", "flow", "--json")).json.usage.cost).toBeCloseTo(0.3 * 1.25, 6);
});

test("a tool's result is never cut inside a character, which a vendor refuses", async () => {
  const calls = [
    chatToolCall("read_file", { path: "faces.txt" }),
    chatToolCall("run_command", { command: "cat faces.txt" }),
  ];
  const server = await wireServer((_, n) => calls[n - 1] ?? chat({ content: "Done" }));
  await run({ type: "openai", base_url: server.url }, { files: { "faces.txt": `a${"😀".repeat(20_000)}b` } });
  const results = server.requests[2].body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  expect(results.map((text) => text.isWellFormed())).toEqual([true, true]);
  expect(results[0].slice(-44)).toBe("😀\n[40002 characters: go on at offset 30001]");
});

test("without a sandbox, a page is fetched through the machine's proxy too, and read in its own encoding", async () => {
  const model = await wireServer((_, n) =>
    n === 1 ? chatToolCall("fetch_page", { url: "http://page.invalid/" }) : chat({ content: "Done" }),
  );
  const machine = await wireServer(() => ({ status: 500 }));
  machine.server.on("connect", (_, socket) => {
    const page = "HTTP/1.1 200 OK\r\ncontent-type: text/plain; charset=ISO-8859-1\r\ncontent-length: 4\r\n\r\ncafé";
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    socket.once("data", () => socket.end(page, "latin1"));
  });
  await run({ type: "openai", base_url: model.url }, { env: { HTTP_PROXY: machine.url, BATON_SANDBOX: "off" } });
  expect(model.requests[1].body.messages.at(-1).content).toBe("[HTTP 200]\ncafé");
});
