// How the engine's driver reaches a runner.

import { style } from "../base/text/style.js";
import { keepsToken, supplyIdentity } from "../clients/git/publish.js";
import { hasEnded } from "../clients/github/actions.js";
import type { Executor, RunEvent } from "../engine/events.js";
import { progressLine } from "../report/progress.js";
import { missingClis, preflight } from "../runtime/backends/preflight.js";
import type { ExecutorOptions } from "../runtime/executor/options.js";
import { issueOf } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { commentPerformer } from "../runtime/steps/comment.js";
import type { GitHubLink } from "../runtime/steps/github-link.js";
import { openPrPerformer } from "../runtime/steps/open-pr.js";
import { walk } from "../workflow/language/tree.js";
import { grantedVariables } from "./environment.js";
import { installClis } from "./install.js";
import { annotate, log } from "./log.js";
import type { Route } from "./route.js";
import type { Session } from "./session.js";
import { openIssueFor } from "./status.js";

/** Makes sure that this job's steps can start: a git identity, and a back end for each model step. */
export async function equip({ git, environment }: Session, run: Run, route: Route | undefined): Promise<void> {
  await supplyIdentity(git);
  if (!route && (await keepsToken(git))) {
    annotate(
      "warning",
      "Every step can push with the job's token. Set `persist-credentials: false` on actions/checkout.",
    );
  }
  if (route && !route.job.hasModelSteps) return;
  const { workflow } = run.state;
  const { team } = run.pinned.pin;
  await installClis(missingClis(workflow, team, environment.settings, environment.env), run.secrets.visible);
  const visits = [...walk(workflow.steps)];
  const isHere = (path: string) => !route || (route.layout.jobOf.get(path) ?? route.job.id) === route.job.id;
  const here = new Set(visits.filter(({ path }) => isHere(path)).map(({ step }) => step.id));
  const stubbed = new Set(visits.map(({ step }) => step.id).filter((id) => !here.has(id)));
  preflight(workflow, team, environment.settings, environment.env, { allowMissingSkills: false, stubbed });
}

export function runnerOptions(session: Session, run: Run, route: Route | undefined): ExecutorOptions {
  const { author, actions } = session;
  const open = async () => issueOf(run) ?? openIssueFor(session, run);
  let opening: Promise<number> | undefined;
  const link: GitHubLink = {
    github: async () => author,
    // Steps that ask at once get the same issue.
    issue: async () => {
      opening = opening?.catch(open) ?? open();
      return opening;
    },
    // A new push updates a pull request's review. Each command gets an answer of its own.
    scope: run.state.start.origin.trigger === "command" ? run.id : run.state.workflow.name,
    redact: (text) => run.secrets.redact(text),
  };
  const job = route?.job.id ?? actions.job;
  return {
    runner: {
      actions: { run: String(actions.run), attempt: actions.attempt, job, index: route?.shard },
      sees: route?.sees(),
    },
    owns: route && ((position) => route.owns(position)),
    hasEnded: (executor) => hasLeft(session, executor),
    signal: cancellation(),
    env: (frame) => grantedVariables(session, frame),
    comment: commentPerformer(link),
    openPr: openPrPerformer(link),
    onOutput: (key, line) => log(`[${key}] ${line}`),
    onProgress: (key, line) => log(`[${key}] ${line}`),
    onNotice: (text) => annotate("warning", text),
  };
}

/** Whether an executor's Actions run is over. Of a laptop nothing is known. */
async function hasLeft({ github, actions: ours }: Session, { actions }: Executor): Promise<boolean> {
  if (!actions) return false;
  if (actions.run === String(ours.run)) return actions.attempt < ours.attempt;
  return hasEnded(github, { run: Number(actions.run), attempt: actions.attempt });
}

/** A cancelled job gets SIGINT, and SIGTERM 7.5 seconds later: time enough to stop the steps and push. */
function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => controller.abort());
  return controller.signal;
}

export function narrate({ state }: Run, event: RunEvent): void {
  const line = progressLine(state, event, style);
  if (line) log(line);
  if (event.type === "returned") for (const note of event.result.notes ?? []) log(`[${event.key}] ${note}`);
}
