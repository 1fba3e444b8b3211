// Makes room in a conversation that has outgrown the model's context.
import type { ModelMessage } from "ai";

const DROPPED = "[left out to make room: call the tool again if you need it]";
const WORTH_DROPPING = 4 * DROPPED.length;

/**
 * Drops the bulk of the oldest tool calls and results, until a third of the conversation is gone. The brief and the
 * model's own words stay. False if there is nothing left to drop.
 */
export function makeRoom(messages: ModelMessage[]): boolean {
  const goal = JSON.stringify(messages).length / 3;
  let freed = 0;
  for (const part of messages.flatMap(({ content }) => (typeof content === "string" ? [] : [...content]))) {
    if (freed >= goal) break;
    if (part.type !== "tool-call" && part.type !== "tool-result") continue;
    const size = JSON.stringify(part.type === "tool-call" ? part.input : part.output).length;
    if (size < WORTH_DROPPING) continue;
    if (part.type === "tool-call") part.input = { note: DROPPED };
    else part.output = { type: "text", value: DROPPED };
    freed += size;
  }
  return freed > 0;
}
