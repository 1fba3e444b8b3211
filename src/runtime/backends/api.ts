// The `openai` and `anthropic` back ends: requests through the AI SDK, and Baton's own tool loop around them.
import { setTimeout as wait } from "node:timers/promises";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, generateText, type LanguageModel, type LanguageModelUsage, type ModelMessage } from "ai";
import { Agent, fetch as undiciFetch } from "undici";
import { messageOf } from "../../base/errors.js";
import { APIS, type ApiType } from "../../workflow/team/catalog.js";
import { apiAddress, keyFor } from "../../workflow/team/choice.js";
import { failure } from "../steps/context.js";
import {
  type Answer,
  type Call,
  recordRefusal,
  recordText,
  recordToolCall,
  spend,
  spendFailedRequest,
  type Tokens,
} from "./call.js";
import { failed } from "./faults.js";
import { type Tools, toolsFor, useTool } from "./tools.js";

/** Seconds between tries of a request in mid-conversation, where failing the attempt would lose the work so far. */
const RETRY_DELAYS = [1, 4, 15];

/** Node's own fetch gives up on a reply after five minutes, which a slow model needs. The step has its own timeout. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
const fetch = ((url: string, init: object) =>
  undiciFetch(url, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;

// The SDK would print its warnings to stdout.
globalThis.AI_SDK_LOG_WARNINGS = false;

export async function askApi(type: ApiType, call: Call): Promise<Answer> {
  const address = apiAddress(type, call.backend, call.context.credentials);
  try {
    return await converse(call, modelAt(type, address, call));
  } catch (error) {
    const status = APICallError.isInstance(error) ? error.statusCode : undefined;
    return failed(call, { message: messageOf(error), status }, address);
  }
}

function modelAt(type: ApiType, address: string, call: Call): LanguageModel {
  const apiKey = keyFor(call.backend, call.context.credentials)?.value;
  const model = call.model ?? APIS[type].model;
  if (type === "openai") return createOpenAICompatible({ name: type, baseURL: address, apiKey, fetch })(model);
  // Anthropic's own tools take the address without /v1, and this SDK takes it with.
  return createAnthropic({ baseURL: `${address.replace(/\/v1$/, "")}/v1`, apiKey: apiKey ?? "", fetch })(model);
}

/** Goes on until the model calls no tool. The step's timeout and the run's budget bound it. */
async function converse(call: Call, model: LanguageModel): Promise<Answer> {
  const tools = toolsFor(call);
  const messages: ModelMessage[] = [{ role: "user", content: call.brief }];
  for (;;) {
    const reply = await request(call, model, tools, messages);
    spend(call, 1, tokensOf(reply.usage));
    recordText(call, reply.text);
    if (reply.finishReason === "length" || reply.finishReason === "content-filter") {
      const by = reply.finishReason === "length" ? "the model's output limit" : "the provider's content filter";
      return { ...failure(`the answer was cut short by ${by}`, false), output: reply.text };
    }
    if (reply.toolCalls.length === 0) return { output: reply.text };
    messages.push(...reply.response.messages);
    for (const { toolCallId, toolName, input, invalid } of reply.toolCalls) {
      call.context.signal.throwIfAborted();
      recordToolCall(call, toolName, input);
      if (!Object.hasOwn(tools, toolName)) recordRefusal(call, toolName);
      // The SDK has already told the model what is wrong with an invalid call.
      if (invalid) continue;
      const output = { type: "text", value: await useTool(call, tools, toolName, input) } as const;
      messages.push({ role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] });
    }
    if (call.toolsets.length === 0) return failure("the model called a tool, and the step has none", true);
  }
}

async function request(call: Call, model: LanguageModel, tools: Tools, messages: ModelMessage[]) {
  const { signal } = call.context;
  const delays = messages.length > 1 ? [...RETRY_DELAYS] : [];
  // A conversation is sent again with every turn, and Anthropic caches it only when asked.
  const providerOptions = call.toolsets.length > 0 ? { anthropic: { cacheControl: { type: "ephemeral" } } } : undefined;
  for (;;) {
    signal.throwIfAborted();
    try {
      return await generateText({ model, tools, messages, providerOptions, maxRetries: 0, abortSignal: signal });
    } catch (error) {
      if (signal.aborted) spend(call, 1, undefined);
      else spendFailedRequest(call);
      const delay = delays.shift();
      if (delay === undefined || !APICallError.isInstance(error) || !error.isRetryable) throw error;
      call.context.progress(`${error.message}; trying again in ${delay}s`);
      await wait(delay * 1000, undefined, { signal });
    }
  }
}

function tokensOf({ inputTokens, outputTokens, inputTokenDetails }: LanguageModelUsage): Tokens | undefined {
  if (inputTokens === undefined && outputTokens === undefined) return undefined;
  return { input: (inputTokens ?? 0) - (inputTokenDetails.cacheReadTokens ?? 0), output: outputTokens ?? 0 };
}
