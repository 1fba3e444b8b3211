// What counts as a model's answer: its final, whole, non-empty text.
import { failure } from "../steps/context.js";
import type { Answer, Call } from "./call.js";

/** The vendors' words for a reply that the model itself ended. Any other word, or none, is no answer. */
const WHOLE = /^(stop|end_turn|stop_sequence|completed|eos|eos_token)$/i;
const AT_LIMIT = /^(length|max_tokens|max_output_tokens|model_context_window_exceeded)$/i;
const REASONING = /^\s*<(think|thinking|thought|reasoning)>(?:[\s\S]*?<\/\1>|[\s\S]*)/i;
/** Some servers put the opening tag in the prompt. */
const REASONING_END = /^<\/think>|<\/think>[ \t]*$/m;

interface ReplyEnding {
  ending?: string;
  callsTools: boolean;
}

/** Follows the replies of one conversation, to tell whether the last text is all of an answer. */
export class Endings {
  /** The latest reply, even if it was only the rest of another. */
  latest: ReplyEnding | undefined;
  private last: ReplyEnding | undefined;

  add(reply: ReplyEnding): void {
    // After the output limit a CLI may ask the model to go on, and then give the second part alone as its answer.
    const isRest = AT_LIMIT.test(this.last?.ending ?? "") && !this.last?.callsTools && !reply.callsTools;
    if (!isRest) this.last = reply;
    this.latest = reply;
  }

  get callsTools(): boolean {
    return this.last?.callsTools ?? false;
  }

  /** Why the text is no answer, if it is none. */
  unfinished(): Answer | undefined {
    return this.last && unfinishedBy(this.last);
  }
}

export function unfinishedBy({ ending, callsTools }: ReplyEnding): Answer | undefined {
  if (ending === undefined) return failure("the answer broke off before its end", true);
  if (AT_LIMIT.test(ending)) return failure("the answer was cut short by the model's output limit", false);
  if (ending === "refusal") return failure("the model refused to answer", false);
  if (/filter|safety/i.test(ending)) return failure("the answer was cut short by the provider's content filter", false);
  if (callsTools) return failure("the model stopped at a tool call, and gave no answer", true);
  return WHOLE.test(ending) ? undefined : failure(`the model's reply ended with "${ending}", so it is no answer`, true);
}

export function finalAnswer({ answersInFile }: Pick<Call, "answersInFile">, answer: Answer): Answer {
  if (answer.error) return answer;
  if (answer.cut) return { ...answer, error: { message: "the answer passed the size limit", retryable: false } };
  const output = withoutReasoning(answer.output);
  if (output.trim() !== "" || answersInFile) return { ...answer, output };
  const message = output === answer.output ? "the answer is empty" : "the model gave its reasoning and no answer";
  return { ...answer, error: { message, retryable: true } };
}

/** Only reasoning that comes first is dropped: further on, or in a code block, such a tag is part of the answer. */
export function withoutReasoning(text: string): string {
  let rest = text;
  while (REASONING.test(rest)) rest = rest.replace(REASONING, "").trimStart();
  const end = rest === text ? REASONING_END.exec(text) : null;
  if (!end) return rest;
  const before = text.slice(0, end.index);
  const isQuoted = before.includes("<think>") || before.split("```").length % 2 === 0;
  return isQuoted ? text : text.slice(end.index + end[0].length).trimStart();
}
