// The messages of a conversation with an API, as they are kept between calls.
import type { ModelMessage } from "ai";
import type { ConversationState } from "./call.js";

const NOT_RUN = { type: "text", value: "Not run: the step was interrupted." } as const;

export function messagesOf(state: ConversationState | undefined): ModelMessage[] {
  const kept = state?.files.messages;
  return kept === undefined ? [] : JSON.parse(Buffer.from(kept, "base64").toString());
}

/** An API refuses a conversation in which a tool call has no result. */
export function stateOf(messages: ModelMessage[]): ConversationState {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  const parts = messages.slice(lastReply).flatMap(({ content }) => (typeof content === "string" ? [] : [...content]));
  const answered = new Set(parts.flatMap((part) => (part.type === "tool-result" ? part.toolCallId : [])));
  const results = parts.flatMap((part): ModelMessage[] => {
    if (part.type !== "tool-call" || answered.has(part.toolCallId)) return [];
    const { toolCallId, toolName } = part;
    return [{ role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output: NOT_RUN }] }];
  });
  return { id: "", files: { messages: Buffer.from(JSON.stringify([...messages, ...results])).toString("base64") } };
}
