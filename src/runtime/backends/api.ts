// The `openai` and `anthropic` back ends: requests through the AI SDK and the model proxy, and Baton's own tool loop.
import { setTimeout as wait } from "node:timers/promises";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, generateText, type LanguageModel, type ModelMessage } from "ai";
import { Agent, fetch as undiciFetch } from "undici";
import { messageOf } from "../../base/errors.js";
import { APIS, type ApiType, KEYS } from "../../workflow/team/catalog.js";
import { apiAddress, usesResponsesApi } from "../../workflow/team/choice.js";
import { failure } from "../steps/context.js";
import { messagesOf, stateOf } from "./api-conversation.js";
import { type Answer, type Call, openAiEffort, recordRefusal, recordText, recordToolCall } from "./call.js";
import { makeRoom } from "./context-window.js";
import { type Fault, failed, kindOf, mayPass, needsLongWait } from "./faults.js";
import { Meter } from "./meter.js";
import { PATIENT } from "./proxy/dispatcher.js";
import { type ModelProxy, withProxy } from "./proxy/proxy.js";
import { keysIn, withoutVersion } from "./proxy/upstream.js";
import { type Tools, toolsFor, useTool } from "./tools.js";

/** Seconds between tries of a request in mid-conversation, where failing the attempt would lose the work so far. */
const RETRY_DELAYS = [1, 4, 15];

const dispatcher = new Agent(PATIENT);
const fetch = ((url: string, init: object) =>
  undiciFetch(url, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;

// The SDK would print its warnings to stdout.
globalThis.AI_SDK_LOG_WARNINGS = false;

interface Conversation {
  call: Call;
  proxy: ModelProxy;
  meter: Meter;
  model: LanguageModel;
  tools: Tools;
  messages: ModelMessage[];
}

export function askApi(type: ApiType, call: Call): Promise<Answer> {
  const address = apiAddress(type, call.backend, call.context.credentials);
  const upstream = { url: type === "anthropic" ? withoutVersion(address) : address, keys: keysIn(call, KEYS[type]) };
  const meter = new Meter(call);
  return withProxy(call, upstream, meter, async (proxy) => {
    const messages: ModelMessage[] = [...messagesOf(call.earlier), { role: "user", content: call.brief }];
    try {
      return await converse({ call, proxy, meter, messages, model: modelAt(type, proxy, call), tools: toolsFor(call) });
    } catch (error) {
      const unfinished = proxy.fault || proxy.endings.callsTools ? undefined : proxy.endings.unfinished();
      return unfinished ?? failed(call, faultOf(error, proxy), address);
    } finally {
      call.keep?.(stateOf(messages));
    }
  });
}

function modelAt(type: ApiType, { url, placeholders, upstream }: ModelProxy, call: Call): LanguageModel {
  const [apiKey] = Object.values(placeholders);
  const model = call.model ?? APIS[type].model;
  if (type === "anthropic") return createAnthropic({ baseURL: `${url}/v1`, apiKey: apiKey ?? "", fetch })(model);
  return usesResponsesApi(call.backend, upstream.url)
    ? createOpenAI({ baseURL: url, apiKey: apiKey ?? "", fetch }).responses(model)
    : createOpenAICompatible({ name: type, baseURL: url, apiKey, fetch })(model);
}

/** Goes on until the model calls no tool. The step's timeout and the run's budget bound it. */
async function converse(conversation: Conversation): Promise<Answer> {
  const { call, proxy, tools, messages } = conversation;
  for (;;) {
    const reply = await request(conversation);
    recordText(call, reply.text);
    // The last tool call of a reply that was cut short may be only half of one.
    if (reply.toolCalls.length === 0 || reply.finishReason === "length" || reply.finishReason === "content-filter") {
      // OpenAI's models may say what they are about to do, in the same reply as the answer.
      const output = reply.content
        .map((part) => (part.type === "text" && part.providerMetadata?.openai?.phase !== "commentary" ? part.text : ""))
        .join("");
      if (output.trim() !== "") messages.push({ role: "assistant", content: output });
      return { ...proxy.endings.unfinished(), output };
    }
    messages.push(...reply.response.messages);
    for (const { toolCallId, toolName, input, invalid } of reply.toolCalls) {
      call.context.signal.throwIfAborted();
      recordToolCall(call, toolName, input);
      if (!Object.hasOwn(tools, toolName)) recordRefusal(call, toolName);
      // The SDK has already told the model what is wrong with an invalid call.
      if (invalid) continue;
      const output = { type: "text", value: await useTool(call, tools, toolName, input) } as const;
      call.alive?.();
      messages.push({ role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output }] });
    }
    if (Object.keys(tools).length === 0) return failure("the model called a tool, and the step has none", true);
  }
}

async function request({ call, proxy, meter, model, tools, messages }: Conversation) {
  const { signal } = call.context;
  const delays = messages.length > 1 ? [...RETRY_DELAYS] : [];
  const providerOptions = {
    anthropic: {
      effort: call.effort,
      // A conversation is sent again with every turn, and Anthropic caches it only when asked.
      ...(Object.keys(tools).length > 0 && { cacheControl: { type: "ephemeral" } }),
    },
    openai: {
      reasoningEffort: openAiEffort(call),
      // The Responses API would keep the conversation on its server.
      ...(usesResponsesApi(call.backend, proxy.upstream.url) && { store: false }),
    },
  };
  const system = call.servers.flatMap(({ instructions }) => instructions || []).join("\n\n") || undefined;
  for (;;) {
    signal.throwIfAborted();
    try {
      return await generateText({
        model,
        system,
        tools,
        messages,
        providerOptions,
        maxRetries: 0,
        abortSignal: signal,
      });
    } catch (error) {
      if (signal.aborted || !proxy.fault) throw error;
      meter.refused();
      const { fault } = proxy;
      if (kindOf(fault) === "context" && makeRoom(messages)) {
        const text = "the conversation was too long, so its oldest tool results were dropped";
        call.context.emit({ kind: "note", topic: "context", text });
        continue;
      }
      const delay = delays.shift();
      if (delay === undefined || !mayPass(fault) || needsLongWait(fault)) throw error;
      call.context.emit({ kind: "wait", text: `${messageOf(error)}; trying again in ${delay}s`, seconds: delay });
      call.alive?.(delay);
      await wait(delay * 1000, undefined, { signal });
    }
  }
}

function faultOf(error: unknown, proxy: ModelProxy): Fault {
  return (
    proxy.fault ?? { message: messageOf(error), status: APICallError.isInstance(error) ? error.statusCode : undefined }
  );
}
