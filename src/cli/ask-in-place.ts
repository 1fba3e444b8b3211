// Puts a waiting run's question to the person at the terminal.

import { isCancel, select, text } from "@clack/prompts";
import { oneLine } from "../base/text/plain.js";
import { spentBudgets } from "../engine/budget.js";
import type { Choice } from "../engine/events.js";
import type { Request } from "../engine/requests.js";
import type { RunState } from "../engine/state.js";
import { effectOf } from "../report/next-steps.js";
import type { WaitJson } from "../report/run-json.js";
import { waitText } from "../report/run-text.js";
import { dropTypedAhead } from "./ask.js";

const output = process.stderr;
const LATER = { value: undefined, label: "decide later", hint: "the run keeps waiting" };

/** Gives nothing if the person would rather decide later. That is where the cursor starts, so Enter passes no gate. */
export async function askInPlace(state: RunState, wait: WaitJson): Promise<Omit<Request, "by"> | undefined> {
  await dropTypedAhead();
  output.write(`\n${waitText(wait)}\n`);
  const step = wait.key;
  if (wait.kind === "user_input" && !wait.options) {
    const answer = await text({ message: "Your answer (leave it empty to decide later)", output });
    return isCancel(answer) || !answer ? undefined : { choice: "answer", step, text: answer };
  }
  const choices: (Choice | "abort")[] = wait.choices.includes("reject") ? wait.choices : [...wait.choices, "abort"];
  const options = choices.flatMap((choice): { value: Omit<Request, "by">; label: string; hint?: string }[] => {
    if (choice === "answer")
      return (wait.options ?? []).map((option) => ({ value: { choice, step, text: option }, label: oneLine(option) }));
    if (choice !== "resume" || wait.kind !== "budget")
      return [{ value: { choice, step }, label: choice, hint: effectOf(choice, wait) }];
    const doubled = spentBudgets(state, Date.now()).map(({ name, used }) => [
      name,
      name === "cost" ? used * 2 : Math.ceil(used * 2),
    ]);
    return [{ value: { choice, step, budget: Object.fromEntries(doubled) }, label: "double the budget and go on" }];
  });
  const chosen = await select<Omit<Request, "by"> | undefined>({
    message: "What now?",
    options: [LATER, ...options],
    output,
  });
  return isCancel(chosen) ? undefined : chosen;
}
