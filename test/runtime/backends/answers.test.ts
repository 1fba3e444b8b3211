import { expect, test } from "vitest";
import { withoutReasoning } from "../../../src/runtime/backends/answer.js";
import { project } from "./support.js";
import { chat, playing, wireServer } from "./wire.js";

test.each([
  ['<think>\n{"safe": true}\n</think>\n{"safe": false}', '{"safe": false}'],
  ["<thinking>a</thinking> <think>b</think>\n\nTitle", "Title"],
  ["The opening tag was in the prompt.\n</think>\n\nTitle", "Title"],
  ["<think>never closed", ""],
  ["Strip <think>a</think> from replies.", "Strip <think>a</think> from replies."],
  ["Like so:\n```\n</think>\n```", "Like so:\n```\n</think>\n```"],
])("the answer in %j is %j", (text, answer) => {
  expect(withoutReasoning(text)).toBe(answer);
});

/** Runs one step on each back end, and gives its output or, if it failed, its error. */
async function outcomes(backends, files = {}, step = {}) {
  const steps = Object.keys(backends).map((id) => ({ id, backend: id, prompt: id, ...step }));
  const workflow = { error_handling: { on_step_fail: "skip" }, resources: { max_tokens: 9e6 }, steps };
  const { json, stderr } = await project({ backends }, workflow, files).baton("run", "flow", "--json", {
    env: { CLAUDECODE: "1", CODEX_THREAD_ID: "7", CLAUDE_CODE_MAX_RETRIES: "3" },
  });
  expect(json.steps, stderr).toBeDefined();
  return Object.fromEntries(
    Object.entries(json.steps).map(([id, { output, error }]) => [id, error ? `failed: ${error}` : output]),
  );
}

const failing = (words) => expect.stringMatching(new RegExp(`^failed: .*${words}`));

test("only a whole reply of an API is an answer", async () => {
  const replies = {
    draft: chat({ content: '<think>```json\n{"safe": true}\n```</think>{"safe": false}' }),
    empty: chat({ content: " \n" }),
    reasoning: chat({ content: null, reasoning_content: "Hmm" }),
    refusal: chat({ content: "Part", refusal: "I cannot" }),
    limit: chat({ content: "Half" }, "length"),
    unheard: chat({ content: "Half" }, "insufficient_system_resource"),
    unended: chat({ content: "Half" }, null),
  };
  const { url } = await wireServer(({ body }) => replies[body.messages[0].content.trim()]);
  const backends = Object.fromEntries(Object.keys(replies).map((id) => [id, { type: "openai", base_url: url }]));
  expect(await outcomes(backends)).toEqual({
    draft: '{"safe": false}',
    empty: failing("is empty"),
    reasoning: failing("is empty"),
    refusal: failing("refused to answer"),
    limit: failing("output limit"),
    unheard: failing('ended with "insufficient_system_resource"'),
    unended: failing("broke off"),
  });
});

test("an empty answer is not written as an llm step's file", async () => {
  const backends = { silent: { type: "command", command: "cat > /dev/null" } };
  expect(await outcomes(backends, {}, { output: { path: "notes.md" } })).toEqual({ silent: failing("is empty") });
});

test("only a whole ending of a CLI is an answer, whether or not the CLI exits", async () => {
  const result = { type: "result", subtype: "success", is_error: false, result: "Words" };
  const ended = (stop_reason) => ({ type: "stream_event", event: { type: "message_delta", delta: { stop_reason } } });
  const said = { type: "item.completed", item: { type: "agent_message", text: "I will look" } };
  const ran = (type, more) => ({ type, item: { type: "command_execution", command: "ls", ...more } });
  const noSandbox = { exit_code: 1, aggregated_output: "bwrap: loopback: Failed RTM_NEWADDR\n" };
  const scenes = {
    hangs: ["claude", playing([result], "exec sleep 600")],
    nested: [
      "claude",
      `#!/bin/sh\necho '{"type":"result","result":"'"$CLAUDECODE/$CODEX_THREAD_ID/$CLAUDE_CODE_MAX_RETRIES"'"}'`,
    ],
    at_tool: ["claude", playing([{ ...result, stop_reason: "tool_use" }])],
    second_half: ["claude", playing([ended("max_tokens"), ended("end_turn"), result])],
    notice: ["claude", playing([{ type: "assistant", message: { model: "<synthetic>", content: [] } }, result])],
    stub: ["claude", "#!/bin/sh\necho 'Error: claude native binary not installed.' >&2; exit 1"],
    preamble: [
      "codex",
      playing([said, ran("item.started"), ran("item.completed", { exit_code: 0 }), { type: "turn.completed" }]),
    ],
    no_sandbox: ["codex", playing([ran("item.completed", noSandbox), said, { type: "turn.completed" }])],
    looping: [
      "gemini",
      playing([
        { type: "message", role: "assistant", content: "Again" },
        { type: "error", message: "Loop detected" },
        { type: "result", status: "success" },
      ]),
    ],
    unknown: [
      "opencode",
      playing([
        { type: "text", part: { text: "Half" } },
        { type: "step_finish", part: { reason: "unknown" } },
      ]),
    ],
    asking: [
      "copilot",
      playing([
        { type: "assistant.message", data: { content: "I will", toolRequests: [{ name: "view" }] } },
        { type: "result", exitCode: 0 },
      ]),
    ],
    silent: ["command", "#!/bin/sh\ncat > /dev/null"],
  };
  const entries = Object.entries(scenes);
  const backends = Object.fromEntries(entries.map(([id, [type]]) => [id, { type, command: `./${id}` }]));
  expect(await outcomes(backends, Object.fromEntries(entries.map(([id, [, program]]) => [id, program])))).toEqual({
    hangs: "Words",
    nested: "//3",
    at_tool: failing("stopped at a tool call"),
    second_half: failing("output limit"),
    notice: failing("Words"),
    stub: failing("cannot start"),
    preamble: failing("is empty"),
    no_sandbox: failing("own sandbox did not start.*RTM_NEWADDR"),
    looping: failing("Loop detected"),
    unknown: failing('ended with "unknown"'),
    asking: failing("is empty"),
    silent: failing("is empty"),
  });
});

test("commentary over the Responses API is no part of the answer", async () => {
  const said = (phase, text) => ({
    ...{ type: "message", role: "assistant", id: phase, phase },
    content: [{ type: "output_text", text, annotations: [] }],
  });
  const outputs = {
    both: [said("commentary", "Let me see."), said("final_answer", "No")],
    preamble: [said("commentary", "Let me see.")],
  };
  const { url } = await wireServer(({ body }) => ({
    body: { id: "r", created_at: 1, status: "completed", output: outputs[body.input[0].content[0].text.trim()] },
  }));
  const backend = { type: "openai", base_url: url, api: "responses" };
  expect(await outcomes({ both: backend, preamble: backend })).toEqual({ both: "No", preamble: failing("is empty") });
});

test("a command that passes on a failed or cut reply has no answer, though it exits with 0", async () => {
  const replies = {
    whole: chat({ content: "All" }),
    limit: chat({ content: "Half" }, "length"),
    down: { status: 500, body: { error: { message: "Out of order" } } },
  };
  const { url } = await wireServer(({ body }) => replies[body.model]);
  const asks = `#!/usr/bin/env node
const body = JSON.stringify({ model: process.env.BATON_STEP });
const reply = await (await fetch(process.env.BATON_BASE_URL + "/chat/completions", { method: "POST", body })).json();
console.log(reply.choices?.[0].message.content ?? null);
`;
  const backend = { type: "command", command: "./asks.mjs", base_url: url };
  expect(await outcomes({ whole: backend, limit: backend, down: backend }, { "asks.mjs": asks })).toEqual({
    whole: "All",
    limit: failing("output limit"),
    down: failing("Out of order"),
  });
});
