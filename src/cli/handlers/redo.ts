// redo, and its forks.
import { UsageError } from "../../base/errors.js";
import { printable } from "../../base/text/plain.js";
import type { ModelChoice } from "../../engine/events.js";
import { describeChoice } from "../../engine/run-log.js";
import { forkRuns, openRun } from "../../runtime/api.js";
import type { Run } from "../../runtime/journal/run.js";
import { openProject } from "../../workflow/project/project.js";
import { adoptedText, type EditOptions, editOf } from "../adoption.js";
import { carryOn, type DriveOptions } from "../carry-on.js";
import { EXIT, type Handler, type Reply } from "../define.js";
import { type BudgetFlags, budgetFrom, numberFlag } from "../flags.js";
import { tell } from "../notes.js";
import { localEnvironment, localPerson } from "../session.js";

interface RedoOptions extends DriveOptions, BudgetFlags, EditOptions {
  message?: string;
  model?: string[];
  backend?: string[];
  fork?: boolean;
}

export const redo: Handler<RedoOptions> = async ([selector = "", step = ""], options) => {
  const choices = choicesFrom(options);
  const budget = budgetFrom(options);
  numberFlag("--jobs", options.jobs, { least: 1 });
  const project = await openProject();
  const [environment, by] = await Promise.all([localEnvironment(project), localPerson(project.root)]);
  const run = await openRun(environment, selector);
  const request = { by, step, text: options.message, budget, adopt: editOf(project, run, options) };
  if (!options.fork) {
    const decision = { ...request, ...choices[0], choice: "redo", takeOver: options.takeOver } as const;
    return carryOn(run, options, { decision });
  }

  const forks = await forkRuns(
    run,
    choices.map((choice) => ({ ...request, ...choice })),
    { onAdopted: (changed) => tell(adoptedText(run, changed)), onNotice: (text) => tell(printable(text)) },
  );
  for (const [index, fork] of forks.entries()) {
    const how = describeChoice(choices[index] ?? {});
    tell(printable(`Forked ${run.id} as ${fork.id}${how && `, with ${how}`}`));
  }
  const [only, second] = forks;
  return only && !second ? carryOn(only, options) : driveAndCompare(run, forks, options);
};

/** A lone model goes with each back end, and a lone back end with each model. */
function choicesFrom({ model: models = [], backend: backends = [], fork }: RedoOptions): ModelChoice[] {
  const length = Math.max(1, models.length, backends.length);
  if ([...models, ...backends].includes("")) throw new UsageError("--model and --backend each take a name");
  if (length > 1 && !fork) throw new UsageError("several models need a run each", "Add --fork.");
  if ([models, backends].some((names) => names.length > 1 && names.length < length))
    throw new UsageError("give one --backend for each --model, or one for all");
  return Array.from({ length }, (_, at) => ({ model: models[at] ?? models[0], backend: backends[at] ?? backends[0] }));
}

async function driveAndCompare(original: Run, forks: Run[], options: RedoOptions): Promise<Reply> {
  const codes: number[] = [];
  for (const fork of forks) {
    tell(`\nRunning ${fork.id}`);
    // What each has made is compared before any of it is approved.
    const { exitCode = EXIT.done } = await carryOn(fork, { ...options, asksLater: fork.state.unconfirmed.size === 0 });
    codes.push(exitCode);
    if (exitCode > EXIT.waiting) break;
  }
  const reply = await (await import("./compare.js")).comparisonOf([original, ...forks]);
  const waiting = forks.filter(({ state }) => !state.end).map(({ id }) => `  baton status ${id}`);
  const text = [reply.text, waiting.length > 0 && `These have not ended:\n${waiting.join("\n")}`];
  return { ...reply, text: text.filter(Boolean).join("\n\n"), exitCode: Math.max(...codes) };
}
