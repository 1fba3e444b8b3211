import { EventEmitter, once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { messagesOf, stateOf } from "../../../src/runtime/backends/api-conversation.ts";
import { withLastTurn } from "../../../src/runtime/backends/clis/gemini.ts";
import { backendAt, DIALECTS } from "../../support/backends.ts";
import { modelServer, TOKENS_A_CALL } from "../../support/model-server.ts";
import {
  expectForkToCompare,
  expectRevisionsToContinue,
  expectSteeringToContinue,
  ownWords,
} from "./conversation-contract.ts";
import { project } from "./support.ts";

const rig = { connect: backendAt };

test("a plan that is revised twice is one conversation, counted once", () =>
  expectRevisionsToContinue("anthropic", rig));

test("a running agent is steered", () => expectSteeringToContinue("openai", rig));

test("a step is forked to a second back end, and compared", () => expectForkToCompare(["anthropic", "openai"], rig));

async function withModel(workflow, reply) {
  const server = await modelServer(reply);
  const repo = project({}, workflow);
  repo.commit({
    "baton.yaml": JSON.stringify({ backend: "api", backends: { api: backendAt(repo, "openai", server) } }),
  });
  return { repo, server };
}

const lastBrief = ({ body }) => body.messages.findLast(({ role }) => role === "user").content;

test("a step continues in each round and a session from step to step; reviewers, fresh steps and items stay apart", async () => {
  const heard = {};
  const ask = (id, more) => ({ id, prompt: `<${id}>`, ...more });
  const steps = [
    {
      id: "rounds",
      type: "loop",
      until: "GOOD",
      steps: [ask("write"), ask("note", { session: "fresh" }), ask("judge")],
    },
    ask("first", { session: "s", depends_on: ["rounds"] }),
    ask("each", { session: "s", depends_on: ["first"], for_each: ["a", "b"], max_parallel: 1, prompt: "<{{item}}>" }),
    ask("last", { session: "s", depends_on: ["each"] }),
  ];
  const { repo, server } = await withModel(steps, (request) => {
    const [, id] = /<(\w+)>/.exec(lastBrief(request));
    heard[id] = [...(heard[id] ?? []), ownWords(request).join()];
    return id === "judge" && heard.judge.length === 2 ? "GOOD" : `${id}${heard[id].length}`;
  });
  const { json, stderr } = await repo.baton("run", "flow", "--json");
  expect(json.status, stderr).toBe("success");
  expect(heard).toEqual({
    ...{ write: ["", "write1"], note: ["", ""], judge: ["", ""] },
    ...{ first: [""], a: ["first1"], b: ["first1"], last: ["first1,b1"] },
  });
  expect(lastBrief(server.requests.at(-1))).toContain("a1");
  expect(repo.git("log", "--all", "--name-only", "--format=")).not.toContain("conversations");
});

test("a budget pause continues its step, and where the conversation is gone the brief says that there are edits", async () => {
  const steps = [{ id: "work", type: "agent", prompt: "Work" }];
  const reply = ({ results }) => (results.length < 2 ? DIALECTS.openai.run(`echo call ${results.length}`) : "Done");
  const { repo, server } = await withModel({ resources: { max_api_calls: 2 }, steps }, reply);
  const { run } = (await repo.baton("run", "flow", "--json")).json;
  const { json } = await repo.baton("resume", run, "--max-api-calls", "9", "--json");
  expect(json).toMatchObject({ status: "success", usage: { api_calls: 4, tokens: 4 * TOKENS_A_CALL } });
  // The call that spent the budget was not acted on, so the model is asked for it again.
  expect(server.requests.map(({ results }) => results.length)).toEqual([0, 1, 1, 2]);

  const second = (await repo.baton("run", "flow", "--json")).json.run;
  rmSync(repo.path(`.git/baton/runs/${second}/conversations`), { recursive: true });
  await repo.baton("resume", second, "--max-api-calls", "9");
  expect(server.requests[6].results).toEqual([]);
  expect(server.requests[6].prompt).toMatch(/did not finish \(stopped because the budget is spent\). Its edits may/);
});

test("`resume -m` continues an interrupted agent, and `steer` says what to do where no agent is at work", async () => {
  const model = new EventEmitter();
  const reply = ({ prompt, results }) => {
    if (results.length === 0) return DIALECTS.openai.run("echo begun");
    return prompt.includes("Be brief") ? "Done" : new Promise(() => model.emit("thinking"));
  };
  const { repo, server } = await withModel([{ id: "work", type: "agent", prompt: "Work" }], reply);
  const running = repo.start("run", "flow");
  await Promise.race([once(model, "thinking"), running.done]);
  expect((await repo.baton("steer", "last", "wrk", "-m", "Hurry")).stderr).toMatch(
    /"wrk" is not an agent.*At work: work/s,
  );
  running.child.kill("SIGINT");
  await running.done;
  const refused = await repo.baton("steer", "last", "-m", "Be brief");
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringMatching(/not at work.*baton resume \S+ -m/s)]);

  const { json } = await repo.baton("resume", "last", "-m", "Be brief", "--json");
  expect(json.steps.work.output).toBe("Done");
  expect(server.requests.map(({ results }) => results.length)).toEqual([0, 1, 1]);
});

/** Plays Claude Code: it keeps a record, reports running totals, and cannot resume a record that says "broken". */
const CLAUDE = `#!/bin/bash
record="$HOME/.claude/projects/here/id$$.jsonl"
mkdir -p "\${record%/*}"
while [ $# -gt 0 ]; do [ "$1" = --resume ] && { grep -q broken "$2" && exit 1; cp "$2" "$record"; }; shift; done
grep -o '<[a-z]*>' | head -1 >> "$record"
n=$(wc -l < "$record")
echo '{"type":"system","subtype":"init","session_id":"id'$$'"}'
echo '{"type":"stream_event","event":{"type":"message_start","message":{"usage":{"input_tokens":10}}}}'
echo '{"type":"stream_event","event":{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":1}}}'
echo '{"type":"result","result":"'$(cat "$record")'","modelUsage":{"m":{"inputTokens":'$n'0,"outputTokens":'$n'}}}'
`;

test("a CLI's record is taken from its history and handed back, and one that it refuses is retold", async () => {
  const ids = ["one", "broken", "three"];
  const steps = ids.map((id, index) => ({
    id,
    prompt: `<${id}>`,
    session: "s",
    depends_on: ids.slice(0, index).slice(-1),
  }));
  const repo = project({ backend: "claude", backends: { claude: { command: "./claude" } } }, steps, { claude: CLAUDE });
  const { json, stderr } = await repo.baton("run", "flow", "--json");
  expect(
    ids.map((id) => json.steps[id].output),
    stderr,
  ).toEqual(["<one>", "<one> <broken>", "<three>"]);
  expect(json.usage.tokens).toBe(33);
  expect((await repo.baton("logs", json.run, "three")).stdout).toMatch(/what you were asked in step one\s+```\s+<one>/);
  expect(readdirSync(`${repo.env.HOME}/.claude/projects/here`)).toEqual([]);
});

test("an API's conversation is kept with a result for each tool call", () => {
  const call = (toolCallId) => ({ type: "tool-call", toolCallId, toolName: "search", input: {} });
  const done = { role: "tool", content: [{ type: "tool-result", toolCallId: "a", toolName: "search" }] };
  const kept = messagesOf(stateOf([{ role: "assistant", content: [call("a"), call("b")] }, done]));
  expect(kept.slice(1)).toMatchObject([
    done,
    { content: [{ toolCallId: "b", output: { value: expect.stringMatching(/^Not run/) } }] },
  ]);
});

test("the turn that Gemini takes back as it is stopped is kept, and an earlier rewind stands", () => {
  const record = ['{"id":"a"}', '{"$rewindTo":"a"}', '{"id":"b"}', '{"$set":{}}', ""].join("\n");
  expect([withLastTurn(record), withLastTurn(`${record}{"$rewindTo":"b"}\n{"$set":{}}\n`)]).toEqual([record, record]);
});
