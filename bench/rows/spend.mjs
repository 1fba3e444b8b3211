// What a one-line fix sends to the model: `fix` against the bare agent, both with the real Claude Code.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { LLMock } from "@copilotkit/aimock";
import { timed, times } from "../measure.mjs";
import { makeRepository, ROOT } from "../scratch.mjs";

const CLAUDE = join(process.env.BATON_AGENT_CLIS ?? join(ROOT, ".agent-clis"), "node_modules/.bin/claude");
const MODEL = "claude-sonnet-4-6";
const TASK = "sum(2, 3) gives -1, and should give 5.";
const PROJECT = {
  "package.json": JSON.stringify({ name: "sample", type: "module", scripts: { test: "node --test" } }),
  "sum.js": "export const sum = (a, b) => a - b;\n",
  "sum.test.js": `import assert from "node:assert";
import test from "node:test";
import { sum } from "./sum.js";
test("adds", () => assert.equal(sum(2, 3), 5));
`,
};

// Both contenders make the same three tool calls.
const LOOK = "cat sum.js sum.test.js";
const MEND = ["sed -i 's/a - b/a + b/' sum.js", "node --test"];
const DIAGNOSIS = { cause: "sum.js:1 subtracts.", plan: "1. Add instead. sum.test.js proves it." };
const SUMMARY = { commit_message: "Add in sum", title: "Make sum add", description: "sum subtracted." };
const SCRIPTS = [
  ["Your role: engineer", [...MEND, SUMMARY]],
  ["Reproduce the problem", [LOOK, DIAGNOSIS]],
  ["Your role: coordinator", [{ text: "It went well." }]],
  ["list of review issues", [[]]],
  [TASK, [LOOK, ...MEND, { text: "sum subtracted. It adds now." }]],
];

/** The next line of the script that the latest prompt calls for. */
function scripted({ messages }) {
  const textOf = ({ content }) => (Array.isArray(content) ? content.map(({ text }) => text).join("") : (content ?? ""));
  const scriptOf = (message) => message.role === "user" && SCRIPTS.find(([sign]) => textOf(message).includes(sign));
  const from = messages.findLastIndex(scriptOf);
  const line = scriptOf(messages[from])[1][messages.slice(from).filter(({ role }) => role === "tool").length];
  if (typeof line !== "string") return { content: line.text ?? JSON.stringify(line) };
  return { toolCalls: [{ name: "Bash", arguments: JSON.stringify({ command: line }) }] };
}

/** Calls `use` with the address of a scripted model, and gives the body of each request as it was sent. */
async function recorded(use) {
  const model = new LLMock({ host: "127.0.0.1", port: 0, logLevel: "silent", chunkSize: 1000 });
  model.on({ predicate: () => true }, scripted);
  const modelUrl = await model.start();
  const bodies = [];
  const front = createServer(async (request, response) => {
    const body = await buffer(request);
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    bodies.push(body);
    const reply = await fetch(modelUrl + request.url, { method: "POST", body });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(await reply.text());
  });
  await once(front.listen(0, "127.0.0.1"), "listening");
  try {
    await use(`http://127.0.0.1:${front.address().port}`);
    return bodies;
  } finally {
    front.close().closeAllConnections();
    await model.stop();
  }
}

/** A request in the order in which a prompt cache reads it, less the marks that move from one request to the next. */
function blocksOf(body) {
  const {
    tools = [],
    system = [],
    messages,
  } = JSON.parse(body, (key, value) => (key === "cache_control" ? undefined : value));
  const said = messages.flatMap(({ content }) =>
    typeof content === "string" ? { type: "text", text: content } : content,
  );
  return [...tools, ...[system].flat(), ...said].map((block) => block.text ?? JSON.stringify(block));
}

function tally(bodies) {
  const requests = bodies.map(blocksOf);
  const size = (blocks) => blocks.reduce((sum, block) => sum + Buffer.byteLength(block), 0);
  const shared = (blocks, earlier) => {
    const end = blocks.findIndex((block, index) => block !== earlier[index]);
    return size(end < 0 ? blocks : blocks.slice(0, end));
  };
  const served = requests.map((blocks, at) => Math.max(0, ...requests.slice(0, at).map((one) => shared(blocks, one))));
  const conversations = bodies.filter((body) => JSON.parse(body).messages.every(({ role }) => role !== "assistant"));
  const bytes = bodies.reduce((sum, body) => sum + body.length, 0);
  const cached = served.reduce((sum, one) => sum + one, 0) / size(requests.flat());
  const text = `${conversations.length} conversation${conversations.length === 1 ? "" : "s"}, ${bodies.length} requests, ${Math.round(bytes / 1000)} kB, ${Math.round(100 * cached)}% cacheable`;
  return { conversations: conversations.length, bytes, text };
}

export async function spend({ folder, baton }) {
  if (!existsSync(CLAUDE)) throw new Error(`there is no ${CLAUDE}. Install it with: npm run test:live`);
  const attempt = async (name, command) => {
    const settings = { backend: "claude", backends: { claude: { type: "claude", command: CLAUDE, model: MODEL } } };
    const repo = makeRepository(join(folder, name), { ...PROJECT, "baton.yaml": JSON.stringify(settings) });
    const bodies = await recorded((url) => {
      const variables = {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "dummy-key",
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: 1,
        DISABLE_AUTOUPDATER: 1,
        HTTPS_PROXY: url,
        NO_PROXY: "127.0.0.1",
        npm_config_update_notifier: false,
      };
      return timed(repo, ["env", ...Object.entries(variables).map((pair) => pair.join("=")), ...command]);
    });
    return tally(bodies);
  };
  const fix = (...more) => baton("run", "fix", "--input", `problem=${TASK}`, ...more);
  const bare = await attempt("bare", [CLAUDE, "-p", TASK, "--model", MODEL, "--allowedTools", "Bash"]);
  const light = await attempt("light", fix());
  const full = await attempt("full", fix("--input", "depth=full"));
  return {
    work: "A one-line `fix`: what the model is sent",
    target: "≤ 2 conversations, ≤ 2.5× the bytes of `claude -p`",
    result: `${times(light.bytes / bare.bytes)} (${light.text})`,
    peers: [`\`claude -p\`: ${bare.text}`, `\`depth: full\`: ${times(full.bytes / bare.bytes)} (${full.text})`],
    met: light.conversations <= 2 && light.bytes <= 2.5 * bare.bytes,
  };
}
