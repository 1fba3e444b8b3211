// approve, revise, reject, answer, resume, abort, force-pass and reset-iteration.

import { messageOf, nextCommand, UsageError } from "../../base/errors.js";
import type { Request } from "../../engine/requests.js";
import { decideRun, endsRun, openRun } from "../../runtime/api.js";
import { refuseOwnStep } from "../../runtime/journal/inbox.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { openProject } from "../../workflow/project/project.js";
import { type EditOptions, editOf } from "../adoption.js";
import { carryOn, type DriveOptions } from "../carry-on.js";
import { EXIT, type Handler } from "../define.js";
import { type BudgetFlags, budgetFrom } from "../flags.js";
import { tell, warn } from "../notes.js";
import { localEnvironment, localPerson, runReply } from "../session.js";
import { runMeant } from "../which-run.js";

interface DecideOptions extends DriveOptions, BudgetFlags, EditOptions {
  comment?: string;
  step?: string;
  skip?: boolean;
  acceptChanges?: boolean;
}

export function decide(command: Request["choice"]): Handler<DecideOptions> {
  return async ([selector = "", second], options) => {
    const budget = budgetFrom(options);
    if (command === "revise" && !options.comment?.trim())
      throw new UsageError(
        "a revision needs feedback",
        nextCommand("Say what should change", "revise", selector, '-m "TEXT"'),
      );
    const project = await openProject();
    const [environment, by] = await Promise.all([localEnvironment(project), localPerson(project.root)]);
    const run = await openRun(environment, await runMeant(environment.repo, selector, command, options));
    // Before GitHub is asked, too.
    refuseOwnStep(run);
    const [step, text] = command === "answer" ? [options.step, second] : [second, options.comment];
    const request: Request = { choice: options.skip ? "skip" : command, by, step, text, budget };
    if (!options.takeOver && (await reviewedOnGitHub(run, request)))
      return { ...runReply(run, options), exitCode: EXIT.done };
    const adopt = editOf(project, run, options);
    const decision = { ...request, takeOver: options.takeOver, acceptChanges: options.acceptChanges, adopt };
    if (!endsRun(decision)) return carryOn(run, options, { decision });
    await decideRun(run, decision, { onNotice: tell });
    return runReply(run, options);
  };
}

/** A rejection is recorded here as well, so it stops the run whoever makes it. */
export async function reviewedOnGitHub(run: Run, request: Request): Promise<boolean> {
  if (!markOf(run, "github/home")?.compiled || (request.choice !== "approve" && request.choice !== "reject"))
    return false;
  const review = (await import("../github-review.js")).reviewOnGitHub(run, request);
  if (request.choice === "approve") return review;
  await review.catch((error: unknown) => warn(`GitHub still asks for the review: ${messageOf(error)}`));
  return false;
}
