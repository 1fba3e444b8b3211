// The rows of each agent's transcripts. These are the agents' internal formats, so an unknown row gives nothing.
import type { Json } from "../../workflow/language/model.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import type { Source } from "./activity.js";

type Row = { [key: string]: Json };

export type Entry =
  /** Holds for the entries that follow it in the file. */
  | { kind: "session"; source: Source; id: string; cwd?: string }
  | { kind: "request"; at: number; text: string }
  | { kind: "call"; tool: string; input: Json | undefined };

export function entriesOf(row: Row): Iterable<Entry> {
  if (Array.isArray(row.messages)) return hermesEntries(row);
  if (isRecord(row.payload)) return codexEntries(row, row.payload);
  if (isRecord(row.message)) return claudeEntries(row, row.message);
  return [];
}

function* claudeEntries(row: Row, message: Row): Generator<Entry> {
  // A sidechain is a subagent's; the others are text that Claude Code itself put in the user's place.
  if (row.isSidechain || row.isMeta || row.isCompactSummary) return;
  yield { kind: "session", source: "claude", id: string(row.sessionId), cwd: string(row.cwd) };
  const blocks = records(message.content);
  if (row.type === "user" && !blocks.some(({ type }) => type === "tool_result")) {
    yield { kind: "request", at: timeOf(row.timestamp), text: textOf(message.content) };
  }
  for (const { type, name, input } of blocks)
    if (type === "tool_use") yield { kind: "call", tool: string(name), input };
}

function* codexEntries(row: Row, payload: Row): Generator<Entry> {
  const at = timeOf(row.timestamp);
  const item = isRecord(payload.item) ? payload.item : {};
  if (row.type === "session_meta") {
    yield { kind: "session", source: "codex", id: string(payload.id), cwd: string(payload.cwd) };
  } else if (payload.type === "user_message") {
    yield { kind: "request", at, text: string(payload.message) };
  } else if (payload.type === "item_completed" && item.type === "UserMessage") {
    yield { kind: "request", at, text: textOf(item.content) };
  } else if (payload.type === "function_call" || payload.type === "custom_tool_call") {
    yield { kind: "call", tool: string(payload.name), input: decoded(payload.arguments) };
  } else if (payload.type === "web_search_call") {
    yield { kind: "call", tool: "web_search", input: payload.action };
  }
}

/** An export has a whole session on each line. */
function* hermesEntries(session: Row): Generator<Entry> {
  // What Hermes's own scheduler started was not done by hand.
  if (session.source === "cron") return;
  yield { kind: "session", source: "hermes", id: string(session.id), cwd: string(session.cwd) };
  for (const message of records(session.messages)) {
    if (message.active === 0 || message.active === false) continue;
    if (message.role === "user") {
      yield { kind: "request", at: timeOf(message.timestamp ?? session.started_at), text: textOf(message.content) };
    }
    for (const call of records(decoded(message.tool_calls))) {
      const called = isRecord(call.function) ? call.function : call;
      yield { kind: "call", tool: string(called.name), input: decoded(called.arguments) };
    }
  }
}

function string(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

function records(value: Json | undefined): Row[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** JSON that may have been stored as text. */
function decoded(value: Json | undefined): Json | undefined {
  return typeof value === "string" ? parseJson(value) : value;
}

/** What the person typed. Agents wrap the context that they add in tags. */
function textOf(content: Json | undefined): string {
  const texts = typeof content === "string" ? [content] : records(content).map(({ text }) => string(text));
  return texts.filter((text) => !/^\s*(?:<[a-z][\w-]*>|\[Request interrupted)/.test(text)).join("\n");
}

/** From epoch seconds or ISO 8601; NaN for anything else. */
function timeOf(value: Json | undefined): number {
  return typeof value === "number" ? value * 1000 : Date.parse(string(value));
}
