// Reads usage and the ending from a model's reply, in each of the four wire formats, streamed or not.
import { createParser } from "eventsource-parser";
import { NO_TOKENS, type Tokens } from "../call.js";
import type { Fault } from "../faults.js";

export interface Reply {
  model?: string;
  /** Absent if the server did not say. */
  tokens?: Tokens;
  /** USD, where a router says what it charged. */
  cost?: number;
  /** The server's own word for why the model stopped. Absent if the reply broke off. */
  ending?: string;
  callsTools: boolean;
  /** An error that came after the status line. */
  fault?: Fault;
}

/** The parts of an event, or of a whole response, that are read. Each format has some of them. */
interface Part {
  type?: string;
  model?: string;
  error?: { message?: string; type?: string; code?: string | number } | null;
  usage?: WireUsage | null;
  // Anthropic
  message?: Part;
  stop_reason?: string | null;
  delta?: { stop_reason?: string | null };
  // Chat Completions
  choices?: { finish_reason?: string | null; delta?: ChatMessage; message?: ChatMessage }[];
  // Responses
  response?: Part;
  status?: string;
  incomplete_details?: { reason?: string } | null;
  output?: OutputItem[];
  item?: OutputItem;
  // Gemini
  modelVersion?: string;
  candidates?: { finishReason?: string; content?: { parts?: { functionCall?: object }[] } }[];
  usageMetadata?: Partial<
    Record<`${"prompt" | "candidates" | "thoughts" | "cachedContent" | "toolUsePrompt"}TokenCount`, number>
  >;
}

type ChatMessage = { tool_calls?: object[] | null; refusal?: string | null };
type OutputItem = { type?: string; content?: { type?: string }[] };
type CacheDetails = { cached_tokens?: number; cache_write_tokens?: number } | null;

export interface WireUsage {
  input_tokens?: number;
  output_tokens?: number;
  cache_read_input_tokens?: number;
  cache_creation_input_tokens?: number;
  cache_creation?: { ephemeral_1h_input_tokens?: number } | null;
  input_tokens_details?: CacheDetails;
  prompt_tokens?: number;
  completion_tokens?: number;
  total_tokens?: number;
  prompt_tokens_details?: CacheDetails;
  cost?: unknown;
  /** The vendor bills the user's own key, so `cost` is only the router's fee. */
  is_byok?: boolean;
}

export interface ReplyReader {
  add(chunk: Uint8Array): void;
  end(): Reply;
}

export function replyReader(isStream: boolean): ReplyReader {
  const reply: Reply = { callsTools: false };
  const decoder = new TextDecoder();
  const read = (json: string) => {
    try {
      for (const part of [JSON.parse(json) as Part | Part[]].flat()) readPart(reply, part);
    } catch {
      // Such as `[DONE]`. A reply with nothing readable has no ending, and so gives no answer.
    }
  };
  const events = createParser({ onEvent: ({ data }) => read(data) });
  let body = "";
  return {
    add(chunk) {
      const text = decoder.decode(chunk, { stream: true });
      if (isStream) events.feed(text);
      else body += text;
    },
    end() {
      if (isStream) events.feed("\n\n");
      else read(body);
      return reply;
    },
  };
}

function readPart(reply: Reply, event: Part): void {
  const part = event.response ?? (event.type === "message_start" ? event.message : event) ?? {};
  const [choice, candidate] = [part.choices?.[0], part.candidates?.[0]];
  const said = choice?.delta ?? choice?.message;
  const items = [...(part.output ?? []), ...(part.item ? [part.item] : [])];
  const refuses = said?.refusal || items.some(({ content }) => content?.some(({ type }) => type === "refusal"));
  const ending =
    part.incomplete_details?.reason ??
    (part.status === "in_progress" ? undefined : part.status) ??
    part.stop_reason ??
    part.delta?.stop_reason ??
    choice?.finish_reason ??
    candidate?.finishReason;
  reply.model = part.model || part.modelVersion || reply.model;
  if (reply.ending !== "refusal") reply.ending = refuses ? "refusal" : ending || reply.ending;
  reply.callsTools ||= Boolean(
    ending === "tool_use" ||
      said?.tool_calls?.length ||
      items.some(({ type = "" }) => /^(function|custom_tool|local_shell|shell|apply_patch)_call$/.test(type)) ||
      candidate?.content?.parts?.some(({ functionCall }) => functionCall),
  );
  if (part.error) reply.fault = { message: JSON.stringify({ error: part.error }) };
  const tokens = part.usageMetadata ? geminiTokens(part.usageMetadata) : part.usage && tokensOf(part.usage);
  if (tokens) reply.tokens = latestTokens(reply.tokens ?? NO_TOKENS, tokens);
  const { cost, is_byok } = part.usage ?? {};
  if (typeof cost === "number" && cost > 0 && !is_byok) reply.cost = cost;
}

/** Anthropic counts the cache beside the input, and OpenAI within it. */
export function tokensOf(usage: WireUsage): Tokens {
  const input = usage.input_tokens ?? usage.prompt_tokens ?? 0;
  // Some Chat Completions servers count reasoning only in the total.
  const rest = usage.prompt_tokens === undefined ? 0 : (usage.total_tokens ?? 0) - usage.prompt_tokens;
  const output = usage.output_tokens ?? Math.max(usage.completion_tokens ?? 0, rest);
  const details = usage.input_tokens_details ?? usage.prompt_tokens_details;
  const [read, written] = [details?.cached_tokens ?? 0, details?.cache_write_tokens ?? 0];
  if (details) return { ...NO_TOKENS, input: input - read - written, output, cacheRead: read, cacheWrite: written };
  return {
    input,
    output,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
    cacheWriteHour: usage.cache_creation?.ephemeral_1h_input_tokens ?? 0,
  };
}

function geminiTokens(usage: NonNullable<Part["usageMetadata"]>): Tokens {
  const cacheRead = usage.cachedContentTokenCount ?? 0;
  return {
    ...NO_TOKENS,
    input: (usage.promptTokenCount ?? 0) + (usage.toolUsePromptTokenCount ?? 0) - cacheRead,
    output: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
    cacheRead,
  };
}

/** Figures in a stream are running totals, and a later event may leave some out. */
export function latestTokens(before: Tokens, now: Tokens): Tokens {
  return {
    input: now.input || (now.cacheRead > before.cacheRead ? 0 : before.input),
    output: now.output || before.output,
    cacheRead: now.cacheRead || before.cacheRead,
    cacheWrite: now.cacheWrite || before.cacheWrite,
    cacheWriteHour: now.cacheWriteHour || before.cacheWriteHour,
  };
}
