// What vendors' servers really say: usage, prices, limits.
import { expect, test } from "vitest";
import { NO_TOKENS } from "../../../src/runtime/backends/call.js";
import { failed, kindOf } from "../../../src/runtime/backends/faults.js";
import { secondsToWait } from "../../../src/runtime/backends/limits.js";
import { costAt, listCost } from "../../../src/runtime/backends/prices.js";
import { replyReader, tokensOf } from "../../../src/runtime/backends/proxy/replies.js";
import { installArguments } from "../../../src/workflow/team/catalog.js";
import { usesResponsesApi } from "../../../src/workflow/team/choice.js";

const TOKENS = { ...NO_TOKENS, input: 10, output: 7, cacheRead: 900 };

test.each([
  [
    "Anthropic",
    [
      {
        type: "message_start",
        message: {
          usage: { input_tokens: 10, output_tokens: 1, cache_read_input_tokens: 900, cache_creation_input_tokens: 50 },
        },
      },
      { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 7 } },
    ],
    { tokens: { ...TOKENS, cacheWrite: 50 }, ending: "tool_use", callsTools: true },
  ],
  [
    "Chat Completions",
    [
      { choices: [{ delta: { content: "世界" }, finish_reason: "length" }] },
      {
        choices: [],
        usage: { prompt_tokens: 910, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 900 } },
      },
    ],
    { tokens: TOKENS, ending: "length", callsTools: false },
  ],
  [
    "Responses",
    [
      { type: "response.created", response: { status: "in_progress", error: null } },
      { type: "response.output_item.done", item: { type: "function_call" } },
      {
        type: "response.completed",
        response: {
          status: "completed",
          usage: { input_tokens: 910, output_tokens: 7, input_tokens_details: { cached_tokens: 900 } },
        },
      },
    ],
    { tokens: TOKENS, ending: "completed", callsTools: true },
  ],
  [
    "Gemini",
    [
      { usageMetadata: { promptTokenCount: 910 } },
      {
        candidates: [{ finishReason: "STOP" }],
        usageMetadata: {
          promptTokenCount: 910,
          cachedContentTokenCount: 900,
          candidatesTokenCount: 3,
          thoughtsTokenCount: 4,
        },
      },
    ],
    { tokens: TOKENS, ending: "STOP", callsTools: false },
  ],
])("a stream of %s is counted exactly, however it is split", (_, events, expected) => {
  const reader = replyReader(true);
  for (const byte of Buffer.from(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join("")))
    reader.add(Uint8Array.of(byte));
  expect(reader.end()).toEqual(expected);
});

test("reasoning that a server counts only in its total is output", () => {
  expect(tokensOf({ prompt_tokens: 10, completion_tokens: 5, total_tokens: 915 }).output).toBe(905);
  expect(tokensOf({ prompt_tokens: 10, completion_tokens: 5 }).output).toBe(5);
});

test("cached tokens have their prices", () => {
  const tokens = { ...NO_TOKENS, input: 1e3, output: 1e3, cacheRead: 1e5, cacheWrite: 1e4 };
  expect(listCost("claude-sonnet-4-6", tokens)).toBeCloseTo(0.003 + 0.015 + 0.03 + 0.0375, 9);
  expect(listCost("claude-sonnet-4-6", { ...tokens, cacheWriteHour: 1e4 })).toBeCloseTo(0.003 + 0.015 + 0.03 + 0.06, 9);
  expect(listCost("house-model", tokens)).toBeUndefined();
  expect(costAt({ input: 6, output: 30 }, "claude-sonnet-4-6", tokens)).toBeCloseTo(0.171, 9);
  expect(costAt({ input: 1, output: 2 }, "house-model", tokens)).toBeCloseTo(0.113, 9);
  expect(costAt({ input: 1, output: 2, cacheRead: 0, cacheWrite: 5 }, "house-model", tokens)).toBeCloseTo(0.053, 9);
});

const body = (error) => JSON.stringify({ error });
const EXCEEDED = "You exceeded your current quota, please check your plan and billing details.";
const gemini = (quotaId) =>
  body({
    message: `${EXCEEDED} See https://ai.dev/authentication`,
    details: [{ violations: [{ quotaId }] }, { retryDelay: "41s" }],
  });
const NOON = Date.parse("2030-01-15T12:00:00Z");
const subscription = (status) => ({
  "anthropic-ratelimit-unified-status": status,
  "anthropic-ratelimit-unified-reset": String(NOON / 1000 + 3600),
});

test.each([
  [{ status: 429, message: body({ message: EXCEEDED, type: "insufficient_quota" }) }, "credit", undefined],
  [{ status: 400, message: "Your credit balance is too low" }, "credit", undefined],
  [{ status: 429, message: gemini("GenerateRequestsPerMinutePerProject") }, "rate", 41],
  [{ status: 429, message: gemini("GenerateRequestsPerDayPerProject") }, "quota", 20 * 3600],
  [
    { message: "TerminalQuotaError: exhausted your capacity. Your quota will reset after 2h3m4s. Authenticate" },
    "quota",
    7384,
  ],
  [{ status: 429, message: "slow down", headers: { "retry-after": "8" } }, "rate", 8],
  [{ status: 429, message: "slow down", headers: { "retry-after": "7200" } }, "quota", 7200],
  [{ status: 503, message: "busy", headers: { "retry-after": "Tue, 15 Jan 2030 12:00:30 GMT" } }, "other", 30],
  [{ status: 429, message: "Rate limit reached. Please try again in 1.5s." }, "rate", 1.5],
  [{ status: 429, message: "Please retry after 500 milliseconds." }, "rate", 0.5],
  [{ status: 429, message: "You've hit your session limit · resets 4am (Europe/Paris)" }, "quota", 15 * 3600],
  [{ message: "You've hit your weekly limit · resets Jan 17, 12:30pm (UTC)" }, "quota", 48.5 * 3600],
  [{ message: "You've hit your usage limit. Try again in 2 days 3 hours." }, "quota", 51 * 3600],
  [
    {
      status: 400,
      message: "You have reached your specified API usage limits. You will regain access on 2030-01-16 at 00:00 UTC.",
    },
    "quota",
    12 * 3600,
  ],
  [{ status: 402, message: body({ code: "quota_exceeded" }) }, "quota", undefined],
  [{ status: 400, message: body({ code: "context_length_exceeded" }) }, "context", undefined],
  [
    { status: 400, message: "input length and `max_tokens` exceed context limit: 190000 + 64000" },
    "context",
    undefined,
  ],
  [{ status: 400, message: "This model's maximum prompt length is 131072" }, "context", undefined],
  [{ status: 429, message: "Request too large for gpt-4o on tokens per min (TPM): Limit 30000" }, "context", undefined],
  [
    { status: 429, message: `${EXCEEDED} Quota exceeded for metric: requests, limit: 0, model: m` },
    "credit",
    undefined,
  ],
  [{ status: 529, message: "Overloaded", headers: subscription("allowed") }, "other", undefined],
  [{ status: 429, message: "Error", headers: subscription("rejected") }, "quota", 3600],
  [{ status: 400, message: "API key not valid. Please pass a valid API key." }, "key", undefined],
])("%j is %s, for %s seconds", (fault, kind, seconds) => {
  expect([kindOf(fault), secondsToWait(fault, NOON)]).toEqual([kind, seconds]);
});

test("a failure tells the engine how to wait", () => {
  const call = { backend: { name: "b", type: "codex", env: {} }, context: { credentials: {}, redact: (text) => text } };
  const errorOf = (fault) => failed(call, fault).error;
  expect(errorOf({ status: 429, message: "no", headers: { "retry-after": "90" } })).toMatchObject({
    retryable: true,
    retryAfter: 90,
  });
  const { quota } = errorOf({ message: "You've hit your usage limit. Try again at Jan 3rd, 2099 4:10 PM." });
  expect(quota).toEqual({ resetsAt: new Date(2099, 0, 3, 16, 10).getTime() });
  expect(errorOf({ status: 402, message: "no" })).toEqual({
    message: expect.stringContaining("no credit"),
    retryable: false,
  });
});

test("OpenAI's own server gets the Responses API, and others Chat Completions", () => {
  const addresses = ["https://api.openai.com/v1", "https://eu.api.openai.com/v1", "http://localhost:11434/v1"];
  expect(addresses.map((address) => usesResponsesApi({}, address))).toEqual([true, true, false]);
});

test("npm 12 is told to run the install scripts without which a CLI is a stub", () => {
  expect(installArguments(["claude", "opencode"]).at(-1)).toBe("--allow-scripts=@anthropic-ai/claude-code,opencode-ai");
});
