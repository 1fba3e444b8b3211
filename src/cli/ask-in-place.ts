// Puts a waiting run's question to the person at the terminal.

import { isCancel, select, text } from "@clack/prompts";
import { plainMasks } from "../base/secrets/masks.js";
import { oneLine } from "../base/text/plain.js";
import type { Choice } from "../engine/events.js";
import { neededLimits, raiseFlags } from "../engine/needs.js";
import type { Request } from "../engine/requests.js";
import { effectOf } from "../report/next-steps.js";
import type { WaitJson } from "../report/run-json.js";
import { waitText } from "../report/run-text.js";
import type { Run } from "../runtime/journal/run.js";
import { dropTypedAhead } from "./ask.js";

const output = process.stderr;
const SHOW = { value: "show", label: "show the changes" } as const;
const LATER = { value: undefined, label: "decide later", hint: "the run keeps waiting" };

/** Gives nothing if the person would rather decide later. That is where the cursor starts, so Enter passes no gate. */
export async function askInPlace(run: Run, wait: WaitJson): Promise<Omit<Request, "by"> | undefined> {
  await dropTypedAhead();
  output.write(`\n${waitText(wait)}\n`);
  const { state } = run;
  const meant = { wait: wait.id };
  if (wait.kind === "user_input" && !wait.options) {
    const answer = await text({ message: "Your answer (leave it empty to decide later)", output });
    return isCancel(answer) || !answer ? undefined : { choice: "answer", ...meant, text: answer };
  }
  const choices: (Choice | "abort")[] = wait.choices.includes("reject") ? wait.choices : [...wait.choices, "abort"];
  const options = choices.flatMap((choice): { value: Omit<Request, "by">; label: string; hint?: string }[] => {
    if (choice === "answer")
      return (wait.options ?? []).map((option) => ({
        value: { choice, ...meant, text: option },
        label: oneLine(option),
      }));
    if (choice !== "resume" || wait.kind !== "budget")
      return [{ value: { choice, ...meant }, label: choice, hint: effectOf(choice, wait) }];
    const label = `go on with ${raiseFlags(state, Date.now())}`;
    return [{ value: { choice, ...meant, budget: neededLimits(state, Date.now()) }, label }];
  });
  const all = [LATER, ...options, ...(wait.kind === "approve" ? [SHOW] : [])];
  for (;;) {
    const chosen = await select<Omit<Request, "by"> | "show" | undefined>({
      message: "What now?",
      options: all,
      output,
    });
    if (isCancel(chosen)) return undefined;
    if (chosen === "show") {
      const { changesReply } = await import("./handlers/changes.js");
      output.write(`\n${plainMasks((await changesReply(run)).text)}\n\n`);
    } else if (chosen?.choice === "revise") {
      const feedback = await text({ message: "What should change? (leave it empty to go back)", output });
      if (isCancel(feedback)) return undefined;
      if (feedback?.trim()) return { ...chosen, text: feedback };
    } else return chosen;
  }
}
