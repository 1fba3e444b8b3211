import { backendAt, CLIS } from "../../support/backends.js";
import { backendContract, onTape } from "./contract.js";

const limits = { startUp: 1.5 };

for (const type of CLIS) {
  backendContract(type, (repo, server, scene) => onTape(backendAt(repo, type, server), scene, server), limits);
}

for (const type of ["openai", "anthropic"]) {
  backendContract(type, (repo, server) => backendAt(repo, type, server), limits);
}

/** The least that an agent can be: it asks the server, does what it is told, and asks again. */
const AGENT = `#!/usr/bin/env node
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
const messages = [{ role: "user", content: readFileSync(0, "utf8") }];
const headers = { authorization: "Bearer " + process.env.TEST_MODEL_KEY };
for (;;) {
  const body = JSON.stringify({ model: "test-model", messages });
  const reply = await (await fetch(process.argv[2] + "/v1/chat/completions", { method: "POST", headers, body })).json();
  if (reply.error) console.error(reply.error.message), process.exit(1);
  const { content, tool_calls: [call] = [] } = reply.choices[0].message;
  if (!call) console.log(content), process.exit(0);
  const input = JSON.parse(call.function.arguments);
  if (input.command) execSync(input.command);
  else writeFileSync(input.path, input.content);
  messages.push({ role: "tool", tool_call_id: call.id, content: "done" });
}
`;

backendContract(
  "command",
  (repo, server) => {
    repo.write({ "agent.mjs": AGENT });
    const { api_key_env } = backendAt(repo, "openai", server);
    return { type: "command", command: `./agent.mjs ${server.url}`, api_key_env };
  },
  limits,
);
