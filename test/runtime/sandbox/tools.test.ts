// Baton's own agent tools, and the programs that a back end starts, under the sandbox's policy.
import { expect } from "vitest";
import { stringify } from "yaml";
import { backendAt, DIALECTS } from "../../support/backends.ts";
import { inTurn, modelServer } from "../../support/model-server.ts";
import { confined, sandboxTest, serve } from "../../support/sandbox.ts";
import { project } from "../support.ts";

const { read, write, run } = DIALECTS.openai;
const fetchPage = (url) => ({ tool: "fetch_page", input: { url } });

async function runAgent(calls, step = {}) {
  const server = await modelServer(inTurn(...calls, "Done"));
  const agent = { id: "agent", type: "agent", prompt: "Go.", toolsets: ["file", "terminal", "web"], ...step };
  const repo = confined(project([agent], { workspace: "checkout" }, { ".gitignore": ".env\n" }));
  repo.commit({ "baton.yaml": stringify({ backend: "m", backends: { m: backendAt(repo, "openai", server) } }) });
  repo.write({ ".env": "GREETING=decoy words" });
  const { steps } = await repo.json("run", "w");
  return { repo, step: steps.agent, results: server.requests.at(-1).results };
}

sandboxTest("the file tools, the shell and the web tool see what the step's commands see", async () => {
  const closed = await serve("decoy words");
  const open = await serve(({ url }, response) =>
    url === "/away" ? response.writeHead(302, { location: closed.url }).end() : response.end("a page"),
  );
  const { repo, step, results } = await runAgent(
    [
      write("new/café.txt", "one"),
      { tool: "edit_file", input: { path: "new/café.txt", old_text: "one", new_text: "two" } },
      run("cat new/café.txt; echo kept > /tmp/note"),
      run("cat /tmp/note"),
      read(".env"),
      { tool: "search", input: { pattern: "GREETING" } },
      write("baton.yaml", "sandbox: false"),
      ...[open.url, closed.url, `${open.url}/away`].map(fetchPage),
    ],
    { network: [`127.0.0.1:${open.port}`] },
  );
  const refused = expect.stringContaining(`add 127.0.0.1:${closed.port} to \`network\``);
  expect(results.slice(2)).toEqual([
    "two\n[exit code 0]",
    "kept\n\n[exit code 0]",
    "[nothing]",
    "[nothing]",
    expect.stringContaining("read-only file system"),
    "[HTTP 200]\na page",
    refused,
    refused,
  ]);
  expect([step.status, step.sandboxed, repo.read("new/café.txt"), closed.seen]).toEqual(["success", true, "two", []]);
  expect(step.notes).toContainEqual(refused);
});

sandboxTest("a sandbox that does not start fails the step, although the model goes on to answer", async () => {
  const { step } = await runAgent([run("true")], { network: ["localhost:80"] });
  expect(step).toMatchObject({ status: "failed", error: expect.stringContaining("cannot listen on port 80") });
});
