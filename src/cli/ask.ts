import type { Writable } from "node:stream";
import { setTimeout as delay, setImmediate as nextTurn } from "node:timers/promises";
import { Cancelled, UsageError } from "../base/errors.js";
import type { CommonOptions } from "./define.js";

const DRAIN_MS = 30;
let hasAsked = false;

/** Whether a person is there to answer. Questions go to stderr, so stdout may be a pipe. */
export function canAsk(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Call it before each question. Keys pressed since the last one, while steps ran, must not answer this one. */
export async function dropTypedAhead(): Promise<void> {
  if (hasAsked) {
    process.stdin.setRawMode(true).resume();
    await delay(DRAIN_MS);
    // On a busy machine the timer can fire before input has been read.
    await nextTurn();
    process.stdin.pause().setRawMode(false);
  }
  hasAsked = true;
}

/** Asks before something that is hard to undo. With no terminal it takes `--yes`. */
export async function confirm(question: string, options: CommonOptions, byDefault = false): Promise<boolean> {
  if (options.yes) return true;
  if (!canAsk()) throw new UsageError(`there is no terminal to ask: ${question}`, "Add --yes to go ahead.");
  return ask((prompts, output) => prompts.confirm({ message: question, initialValue: byDefault, output }));
}

/** An offer that nobody is there to answer is declined. */
export async function accepts(question: string, options: CommonOptions): Promise<boolean> {
  return (options.yes === true || canAsk()) && confirm(question, options, true);
}

/** Asks one question on the terminal. */
export async function ask<T>(
  question: (prompts: typeof import("@clack/prompts"), output: Writable) => Promise<T>,
): Promise<Exclude<T, symbol>> {
  const prompts = await import("@clack/prompts");
  await dropTypedAhead();
  const answer = await question(prompts, process.stderr);
  // Ctrl-C is not a "no": a command with more to do after an offer must stop too.
  if (typeof answer === "symbol") throw new Cancelled("cancelled");
  return answer as Exclude<T, symbol>;
}
