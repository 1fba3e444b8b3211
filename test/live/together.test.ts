// Working with the real agent CLIs and both APIs, inside the sandbox, against a loopback model server.
import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import {
  expectForkToCompare,
  expectRevisionsToContinue,
  expectSteeringInMidCommand,
  expectSteeringToContinue,
} from "../runtime/backends/conversation-contract.ts";
import { expectMcpServersToWork } from "../runtime/backends/mcp-contract.ts";
import { backendAt, CLIS, realCli } from "../support/backends.ts";
import { confined, sandboxTest, serve } from "../support/sandbox.ts";
import { Folder } from "../support/scratch.ts";

/** Codex wants an MCP tool's server and name apart, which the model server cannot say. */
function withNamespaces(server) {
  return serve(async (request, response) => {
    const headers = { authorization: request.headers.authorization, "content-type": "application/json" };
    const reply = await fetch(server.url + request.url, {
      method: request.method,
      headers,
      body: (await text(request)) || undefined,
    });
    const said = (await reply.text()).replace(/"name":"(mcp__\w+?)__/g, '"namespace":"$1","name":"');
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(said);
  });
}

const connect = (repo, type, server) => (CLIS.includes(type) ? realCli : backendAt)(repo, type, server);
const rig = { connect, prepare: confined };

describe.each([...CLIS, "openai", "anthropic"])("%s", { timeout: 600_000 }, (type) => {
  sandboxTest("sees the whole exchange when a plan is revised twice, and it is counted once", async () => {
    const { cost } = await expectRevisionsToContinue(type, rig);
    // Four calls of 100 tokens read and 20 written, at the list price of the model.
    if (type === "claude" || type === "anthropic") expect(cost).toBeCloseTo(4 * 0.0006, 6);
  });

  sandboxTest("is steered while it runs", () => expectSteeringToContinue(type, rig));

  sandboxTest("is steered in the middle of a command", () => expectSteeringInMidCommand(type, rig));

  sandboxTest("calls a stdio and an HTTP MCP server", () => {
    const through = async (repo, _, server) =>
      connect(repo, type, type === "codex" ? await withNamespaces(server) : server);
    return expectMcpServersToWork(type, through, confined);
  });
});

sandboxTest("a step of Claude Code's is forked to Codex, and compared", { timeout: 600_000 }, () =>
  expectForkToCompare(["claude", "codex"], rig),
);

test.each(CLIS)(
  "%s continues with the sandbox off, and nothing is left in its own history",
  { timeout: 600_000 },
  async (type) => {
    let home: Folder;
    // With a server that its own settings name, Codex goes round the proxy, and its own account must be used.
    const unproxied = (repo, _, server) => {
      const { base_url, api_key_env, ...backend } = realCli(repo, type, server);
      home = new Folder(repo.env.HOME, repo.env);
      if (type !== "codex") return { base_url, api_key_env, ...backend };
      const provider = `model_providers.own = { name = "own", base_url = "${base_url}", wire_api = "responses", env_key = "${api_key_env}" }`;
      home.write({ ".codex/config.toml": `model_provider = "own"\n${provider}\n${home.read(".codex/config.toml")}` });
      return { api_key_env, ...backend };
    };
    await expectRevisionsToContinue(type, { connect: unproxied });
    const isRecord = (path) => /(projects|sessions|session-state|chats)\/.*\.jsonl$|opencode\.db$/.test(path);
    expect(readdirSync(home.dir, { recursive: true }).filter(isRecord)).toEqual([]);
  },
);
