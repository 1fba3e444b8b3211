// What every back end but `command` must do with a step's MCP servers.
import { expect } from "vitest";
import { DIALECTS } from "../../support/backends.ts";
import { STDIO_SERVER, ticketServer } from "../../support/mcp.ts";
import { inTurn, modelServer } from "../../support/model-server.ts";
import { IDENTITY, scratchRepo } from "../../support/scratch.ts";

const [WORDS, TICKETS] = ["key-of-the-words-server", "key-of-the-ticket-server"];
/** Counts the variables and the processes' environments that hold either key, which it knows only backwards. */
const SEARCH = `#!/usr/bin/env node
const fs = require("node:fs");
const key = [..."-eht-fo-yek"].reverse().join("");
const read = (pid) => { try { return fs.readFileSync("/proc/" + pid + "/environ", "utf8"); } catch { return ""; } };
const places = process.argv[2] ? fs.readdirSync("/proc").map(read) : Object.values(process.env);
console.log("keys in reach: " + places.filter((text) => text.includes(key)).length);
`;

/** `connect(repo, type, server)` gives the back end's settings, and `prepare(repo)` may turn the sandbox on. */
export async function expectMcpServersToWork(type, connect, prepare = (repo) => repo) {
  const { lent, run } = DIALECTS[type];
  const repo = prepare(scratchRepo({ "words.mjs": STDIO_SERVER, "search.cjs": SEARCH }));
  const isConfined = repo.env.BATON_SANDBOX === undefined;
  const [tickets, server] = await Promise.all([
    ticketServer(TICKETS),
    modelServer(
      inTurn(
        lent("word_list", "look_up", { word: "baton" }),
        lent("tickets", "get_ticket", { id: 7 }),
        run(`./search.cjs ${isConfined ? "all" : ""} && git commit -q --allow-empty -m Looked`),
        "Done",
      ),
    ),
  ]);
  const steps = [
    { id: "ask", type: "agent", prompt: "Look it up", mcp: ["word_list", "tickets"], env: IDENTITY },
    { id: "log", depends_on: ["ask"], command: "git log -1 --format=%s" },
  ];
  repo.commit({
    "baton.yaml": JSON.stringify({
      backend: "tested",
      backends: { tested: await connect(repo, type, server) },
      mcp_servers: { word_list: { command: "./words.mjs", env: { WORDS_KEY: "${WORDS}" }, tools: ["look_up"] } },
    }),
    ".mcp.json": JSON.stringify({
      mcpServers: { tickets: { type: "http", url: tickets.url, headers: { Authorization: "Bearer ${TICKETS}" } } },
    }),
    "workflows/one.yaml": JSON.stringify({ name: "one", description: "One step", steps }),
  });
  const { json, stderr } = await repo.baton("run", "one", "--json", { env: { WORDS, TICKETS } });
  expect(json.steps?.ask, stderr).toMatchObject({ status: "success", output: "Done", sandboxed: isConfined });
  expect(server.requests.at(-1).results).toEqual([
    expect.stringContaining(`look_up found baton with a key of ${WORDS.length}: ***`),
    expect.stringContaining("Ticket 7 is about the login page"),
    expect.stringContaining("keys in reach: 0"),
  ]);
  expect(JSON.stringify(server.requests.at(-1).body)).not.toMatch(/key-of-the|list\W+erase|list_+erase/);
  expect([json.steps.log.output, json.usage.tokens]).toEqual(["Looked", server.tokens]);
  const logs = (await repo.baton("logs", "last", "ask")).stdout;
  expect(logs).toMatch(/look_up.*"baton".*found baton.*get_ticket.*login page/s);
  expect(logs).not.toContain("refused");
}
