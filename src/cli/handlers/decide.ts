// approve, reject, answer, resume, abort, force-pass and reset-iteration.

import { messageOf } from "../../base/errors.js";
import type { Request } from "../../engine/requests.js";
import { adopt } from "../../runtime/adopt.js";
import { preflight } from "../../runtime/backends/preflight.js";
import { openRun } from "../../runtime/journal/catalog.js";
import { recordRequest, refuseOwnStep, sendRequest } from "../../runtime/journal/inbox.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { Held, update, whenFree } from "../../runtime/journal/run-lock.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { gatherTeam } from "../../workflow/team/team.js";
import { carryOn, type DriveOptions } from "../carry-on.js";
import { EXIT, type Handler, type Reply } from "../define.js";
import { type BudgetFlags, budgetFrom, inputsFrom } from "../flags.js";
import { tell, warn } from "../notes.js";
import { localPerson, openEnvironment, runReply } from "../session.js";

interface DecideOptions extends DriveOptions, BudgetFlags {
  comment?: string;
  step?: string;
  skip?: boolean;
  adopt?: boolean;
  input?: string[];
}

export function decide(command: Request["choice"]): Handler<DecideOptions> {
  return async ([selector = "", second], options) => {
    const budget = budgetFrom(options);
    const project = await openProject();
    const [environment, by] = await Promise.all([openEnvironment(project), localPerson(project.root)]);
    const run = await openRun(environment, selector);
    refuseOwnStep(run);
    const [step, text] = command === "answer" ? [options.step, second] : [second, options.comment];
    const request: Request = { choice: options.skip ? "skip" : command, by, step, text, budget };
    if (!options.takeOver && (await reviewedOnGitHub(run, request)))
      return { ...runReply(run, options), exitCode: EXIT.done };
    for (;;) {
      try {
        return await act(project, run, request, options);
      } catch (error) {
        if (!(error instanceof Held) || !(await mayPassOn(run, request, options))) throw error;
        if (await passOn(run, request, error.here)) return runReply(run, options);
      }
    }
  };
}

/** A rejection is recorded here as well, so it stops the run whoever makes it. */
async function reviewedOnGitHub(run: Run, request: Request): Promise<boolean> {
  if (!markOf(run, "github/home")?.compiled || (request.choice !== "approve" && request.choice !== "reject"))
    return false;
  const review = (await import("../github-review.js")).reviewOnGitHub(run, request);
  if (request.choice === "approve") return review;
  await review.catch((error: unknown) => warn(`GitHub still asks for the review: ${messageOf(error)}`));
  return false;
}

async function act(project: Project, run: Run, request: Request, options: DecideOptions): Promise<Reply> {
  if (request.choice === "abort" || request.choice === "reject") {
    await update(run, () => recordRequest(run, request));
    return runReply(run, options);
  }
  const edited = options.adopt ? requireWorkflow(project, entryPath(project, run)) : undefined;
  const onClaim = () => {
    if (edited) {
      const changed = adopt(
        run,
        edited,
        gatherTeam(project, edited.workflow),
        request.by,
        inputsFrom(undefined, options.input),
      );
      tell(`Adopted ${edited.entry}; ${changed.length > 0 ? `changed: ${changed.join(", ")}` : "no step changed"}`);
    }
    // Resuming a run that has just succeeded is no mistake: it is how a crash at the very end is mended.
    if (request.choice !== "resume" || run.state.end?.status !== "success") recordRequest(run, request);
    checkBackEnds(run);
  };
  return carryOn(run, options, { onClaim });
}

function entryPath({ root }: Project, run: Run): string {
  const { entry } = run.pinned.pin;
  return /^(builtin:|\/)/.test(entry) ? entry : `${root}/${entry}`;
}

function checkBackEnds({ state, pinned, environment }: Run): void {
  if (state.start.stubs || state.start.driver === "host") return;
  const done = [...state.root.instances.values()].filter(({ end }) => end).map(({ step }) => step.id);
  preflight(state.workflow, pinned.pin.team, environment.settings, environment.env, {
    allowMissingSkills: true,
    stubbed: new Set(done),
  });
}

/** A decision can be left with the executor that has the run. A bare `resume` would be a second executor. */
async function mayPassOn(run: Run, { choice, budget }: Request, options: DecideOptions): Promise<boolean> {
  if (options.adopt) return false;
  if (choice !== "resume" || Object.keys(budget ?? {}).length > 0) return true;
  await run.reload();
  return [...run.state.waiting].some(({ wait }) => wait?.choices.includes(choice) && !wait.decision);
}

/** Says no if the executor left before it took the request. */
async function passOn(run: Run, request: Request, isHere: boolean): Promise<boolean> {
  if (!isHere) await update(run, () => recordRequest(run, request));
  else if (!(await sendRequest(run, request))) return false;
  if (request.choice === "abort" || request.choice === "reject") await whenFree(run);
  else tell("Recorded. The executor that has the run goes on with it.");
  await run.reload();
  return true;
}
