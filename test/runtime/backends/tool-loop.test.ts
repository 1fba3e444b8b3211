import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { backendAt } from "../../support/backends.js";
import { inTurn, modelServer } from "../../support/model-server.js";
import { scratchDir } from "../../support/scratch.js";
import { project } from "./support.js";

const call = (tool, input) => ({ tool, input });

async function runAgent(repo, reply, backend = {}) {
  const server = await modelServer(reply);
  repo.write({
    "baton.yaml": JSON.stringify({
      backend: "api",
      backends: { api: { ...backendAt(repo, "openai", server), ...backend } },
    }),
  });
  const { json } = await repo.baton("run", "flow", "--json");
  return { json, server, results: server.requests.at(-1).results };
}

const agentProject = (files = {}, step = {}) =>
  project({}, [{ id: "work", type: "agent", prompt: "Work", ...step }], files);

test("the tools read, list, search, edit, write, run and fetch", async () => {
  const site = createServer((_, response) => {
    response.setHeader("content-type", "text/html").end("<script>track()</script><h1>Roses</h1>");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void site.close());
  await once(site, "listening");
  const repo = agentProject({ "src/a.txt": "one\ntwo two\n", "old.txt": Buffer.from("caf\xe9 one", "latin1") });
  const { results } = await runAgent(
    repo,
    inTurn(
      call("read_file", { path: "src/a.txt" }),
      call("list_files", { name: "*.txt" }),
      call("search", { pattern: "t.o", path: "src" }),
      call("edit_file", { path: "src/a.txt", old_text: "two", new_text: "2" }),
      call("edit_file", { path: "old.txt", old_text: "one", new_text: "$& 1" }),
      call("write_file", { path: "new/b.txt", content: "b" }),
      call("run_command", { command: 'echo "key: $TEST_MODEL_KEY." >&2; exit 3' }),
      call("fetch_page", { url: `http://127.0.0.1:${site.address().port}/` }),
      call("read_file", { file: "wrong field" }),
      "Done",
    ),
  );
  expect(results).toEqual([
    "one\ntwo two\n",
    "old.txt\nsrc/a.txt\n",
    "src/a.txt:2:two two\n",
    "Error: old_text occurs 2 times in src/a.txt",
    "Edited old.txt.",
    "Wrote new/b.txt.",
    "key: .\n\n[exit code 3]",
    "[HTTP 200]\n Roses ",
    expect.stringContaining("Invalid input"),
  ]);
  expect(readFileSync(repo.path("old.txt"), "latin1")).toBe("caf\xe9 $& 1");
  expect(repo.read("new/b.txt")).toBe("b");
});

test("file tools stay inside the workspace and the step's outputs, through links too", async () => {
  const outside = scratchDir();
  writeFileSync(join(outside, "private.txt"), "private words");
  const repo = agentProject({}, { toolsets: ["file"], output: { type: "file", path: join(outside, "report.md") } });
  symlinkSync(outside, repo.path("door"));
  symlinkSync(join(outside, "created.txt"), repo.path("dangling"));
  const refused = [
    call("read_file", { path: join(outside, "private.txt") }),
    call("read_file", { path: "door/private.txt" }),
    call("search", { pattern: "private", path: "door" }),
    call("list_files", { path: "door" }),
    call("edit_file", { path: "door/private.txt", old_text: "private", new_text: "public" }),
    call("write_file", { path: "door/new/created.txt", content: "x" }),
    call("write_file", { path: "dangling", content: "x" }),
    call("write_file", { path: `../${outside.split("/").at(-1)}/created.txt`, content: "x" }),
    call("write_file", { path: ".git/hooks/pre-commit", content: "x" }),
  ];
  const allowed = [
    call("search", { pattern: "private word[s]" }),
    call("write_file", { path: join(outside, "report.md"), content: "x" }),
  ];
  const { json, results } = await runAgent(repo, inTurn(...refused, ...allowed, "Done"));
  expect(results.slice(0, -2)).toEqual(
    refused.map(() => expect.stringMatching(/outside the workspace|git's own folder/)),
  );
  expect(results.at(-2)).toBe("[nothing]");
  expect(json.status).toBe("success");
  expect(readdirSync(outside).sort()).toEqual(["private.txt", "report.md"]);
  expect(existsSync(repo.path(".git/hooks/pre-commit"))).toBe(false);
});

test("a persona's `tools` narrow the step's toolsets", async () => {
  const repo = agentProject({ ".claude/agents/reader.md": "---\ntools: Read, Grep\n---\nRead." }, { agent: "reader" });
  const { server } = await runAgent(repo, () => "Done");
  expect(server.requests[0].tools).toEqual(["read_file", "list_files", "search"]);
});

test("a server error is retried: by the step at first, and in place once work is under way", async () => {
  const failing = { status: 500, message: "try later" };
  const replies = [failing, call("list_files", {}), failing, "Done"];
  const repo = agentProject({}, { retry: { max_attempts: 2, delay: 0 } });
  const { json } = await runAgent(repo, () => replies.shift(), { price: { input: 1000, output: 5000 } });
  expect(json.steps.work).toMatchObject({ status: "success", attempts: 2 });
  expect(json.usage).toMatchObject({ api_calls: 4, tokens: 240, cost: 0.4 });
});

test("what was said is kept for `logs`", async () => {
  const repo = agentProject({ "a.txt": "alpha" });
  await runAgent(repo, inTurn(call("read_file", { path: "a.txt" }), "Done"));
  expect((await repo.baton("logs", "last", "work")).stdout).toMatch(
    /Work.*\[tool\] read_file.*\[result\] alpha.*\[model\] Done/s,
  );
});
