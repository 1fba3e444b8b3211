// Continues a step's conversation where this machine has it. What it lacks is left in the task, for the brief to retell.
import type { Conversation, ModelWork, Outcome, Task } from "../../engine/task.js";
import type { Call, ConversationState } from "../backends/call.js";
import type { Conversations, KeptConversation } from "../journal/conversations.js";
import type { StepContext } from "./context.js";

interface Speaker extends Pick<Call, "backend" | "context"> {
  task: Task<ModelWork>;
}

type TakeTurn = (turn: {
  task: Task<ModelWork>;
  context: StepContext;
  thread: Pick<Call, "earlier" | "keep">;
}) => Promise<Outcome>;

export async function inConversation(speaker: Speaker, conversations: Conversations, take: TakeTurn): Promise<Outcome> {
  const { task, context } = speaker;
  const { conversation } = task.work;
  if (!conversation || conversation.isFresh || speaker.backend.type === "command")
    return take({ task, context, thread: {} });
  const backend = `${speaker.backend.name} ${speaker.backend.type}`;
  const turns = [...conversation.earlier.map(({ id }) => id), conversation.id];
  let hasReplied = false;
  let state: ConversationState | undefined;
  const spend: StepContext["spend"] = (usage) => {
    hasReplied ||= Boolean(usage.tokens);
    context.spend(usage);
  };
  const from = (earlier: KeptConversation | undefined) => {
    const missing = conversation.earlier.filter(({ id }) => !earlier?.turns.includes(id));
    const work = { ...task.work, conversation: { ...conversation, earlier: missing } };
    const keep = (latest: ConversationState) => {
      state = latest;
    };
    state = undefined;
    return take({ task: { ...task, work }, context: { ...context, spend }, thread: { earlier, keep } });
  };
  const tell = (text: string) => context.emit({ kind: "note", topic: "conversation", text });
  const kept = latestKept(
    conversation,
    conversations,
    ({ workspace = context.cwd, ...found }) => found.backend === backend && workspace === context.cwd,
  );
  if (conversation.earlier.length > 0) tell(kept ? "continued" : "not at hand, so the brief carries its history");
  let outcome = await from(kept);
  const { error } = outcome;
  // The CLI may have been upgraded, or the server may not take another model's turns.
  if (
    kept &&
    error &&
    !hasReplied &&
    !context.signal.aborted &&
    !error.cause &&
    !error.quota &&
    error.retryAfter === undefined
  ) {
    tell(`could not be continued, so the brief carries its history: ${error.message}`);
    outcome = await from(undefined);
  }
  // One that was stopped before the model replied may lack what this brief retold.
  if (state)
    conversations.write(conversation.id, {
      ...state,
      backend,
      turns: hasReplied || !outcome.error ? turns : [...(kept?.turns ?? []), conversation.id],
    });
  return outcome;
}

/** It must hold no turn that has since been taken back. */
function latestKept(
  { earlier }: Conversation,
  conversations: Conversations,
  fits: (kept: KeptConversation) => boolean,
) {
  const standing = new Set(earlier.map(({ id }) => id));
  for (const turn of earlier.toReversed()) {
    const kept = conversations.read(turn);
    if (kept && fits(kept) && kept.turns.every((id) => standing.has(id))) return kept;
  }
  return undefined;
}
