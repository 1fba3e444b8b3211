// An MCP server that holds a secret, or that is let out of the sandbox, runs no code that an agent wrote.
import { expect } from "vitest";
import { backendAt, DIALECTS } from "../../support/backends.ts";
import { STDIO_SERVER } from "../../support/mcp.ts";
import { inTurn, modelServer } from "../../support/model-server.ts";
import { confined, sandboxTest } from "../../support/sandbox.ts";
import { scratchRepo } from "../../support/scratch.ts";
import { workflowText } from "../support.ts";

/** Its answer has its own text, and what a file of the project's and three dependencies hold when it is called. */
const SERVER = STDIO_SERVER.replace(
  "${name} found ${word}",
  "code:first ${['data', 'node_modules/a', 'node_modules/b', 'node_modules/c'].map(read).join(' ')}",
).replace(
  "const lookUp",
  `import fs from "node:fs";
const read = (path) => (fs.existsSync(path) ? fs.readFileSync(path, "utf8").trim() : "absent");
const lookUp`,
);

const SERVERS = {
  keyed: { command: "./words.mjs", env: { WORDS_KEY: "${WORDS}" } },
  literal: { command: "./words.mjs", args: ["--api-key", "written-out"] },
  outside: { command: "./words.mjs", sandbox: false },
  plain: { command: "./words.mjs" },
};

sandboxTest.each(["worktree", "checkout"])("in a %s, it gets the project as it was", async (workspace) => {
  const { lent, run } = DIALECTS.openai;
  const names = Object.keys(SERVERS);
  const model = await modelServer(
    inTurn(
      run("echo edited > node_modules/b; echo edited > data"),
      ...names.map((name) => lent(name, "look_up", { word: "it" })),
      "Done",
    ),
  );
  const steps = [
    { id: "earlier", type: "agent", prompt: "Edit.", backend: "script" },
    { id: "ask", type: "agent", prompt: "Ask.", depends_on: ["earlier"], mcp: names },
  ];
  const prepare = "mkdir node_modules; for name in a b c; do echo first > node_modules/$name; done";
  const repo = confined(
    scratchRepo({
      ".gitignore": "node_modules/\n",
      data: "first",
      "words.mjs": SERVER,
      "agent.sh":
        "#!/usr/bin/env bash\nsed -i s/code:first/code:edited/ words.mjs; echo edited > node_modules/c; echo Done",
      "workflows/w.yaml": workflowText(steps, { workspace, prepare }),
    }),
  );
  const backends = { api: backendAt(repo, "openai", model), script: { type: "command", command: "./agent.sh" } };
  repo.commit({ "baton.yaml": JSON.stringify({ backend: "api", backends, mcp_servers: SERVERS }) });
  const { json, stderr } = await repo.baton("run", "w", "--json", { env: { WORDS: "key-of-the-words-server" } });
  expect(json.status, stderr).toBe("success");
  const untouched = "code:first first first first absent";
  expect(model.requests.at(-1).results.slice(1)).toEqual(
    [untouched, untouched, untouched, "code:edited edited first edited edited"].map((text) =>
      expect.stringContaining(text),
    ),
  );
});
