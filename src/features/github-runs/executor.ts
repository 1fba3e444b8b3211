// How a run's steps act on a runner.

import { style } from "../../base/text/style.js";
import { keepsToken, supplyIdentity } from "../../clients/git/publish.js";
import { hasEnded } from "../../clients/github/actions.js";
import type { Executor, RunEvent } from "../../engine/events.js";
import { briefLines } from "../../report/activity-text.js";
import { progressLine } from "../../report/progress.js";
import { missingClis, preflight } from "../../runtime/backends/preflight.js";
import type { ExecutorOptions } from "../../runtime/executor/options.js";
import { issueOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import type { GitHubLink } from "../../runtime/steps/github-link.js";
import { walk } from "../../workflow/language/tree.js";
import { confinementsOf } from "../../workflow/sandbox/policy.js";
import type { JobView } from "./job-view.js";
import type { ProjectContext } from "./project-context.js";
import { openIssueFor } from "./status.js";

/** Makes sure that this job's steps can start: a git identity, a sandbox, and a back end for each model step. */
export async function prepareRunner(context: ProjectContext, run: Run, view: JobView | undefined): Promise<void> {
  const { git, environment, machine } = context;
  await supplyIdentity(git);
  if (!view && (await keepsToken(git))) {
    context.log.annotate(
      "warning",
      "Every step can push with the job's token. Set `persist-credentials: false` on actions/checkout.",
    );
  }
  const { workflow, start } = run.state;
  const isHere = (path: string) => !view || (view.layout.jobOf.get(path) ?? view.job.id) === view.job.id;
  const { untrusted, agentBranch } = start.origin;
  const circumstances = { settings: environment.settings.sandbox, onRunner: true, untrusted, agentBranch };
  const isConfining = [...confinementsOf(workflow, circumstances)].some(([path, one]) => one.sandboxed && isHere(path));
  // Codex's own sandbox needs the same, where Baton's is off. On an agent's branch, so does `prepare`.
  if (isConfining || agentBranch || view?.job.hasModelSteps) await machine.setUpBubblewrap(run.secrets.visible);
  if (view && !view.job.hasModelSteps) return;
  const { team } = run.pinned.pin;
  await machine.installClis(missingClis(workflow, team, environment.settings, environment.env), run.secrets.visible);
  const visits = [...walk(workflow.steps)];
  const here = new Set(visits.filter(({ path }) => isHere(path)).map(({ step }) => step.id));
  const stubbed = new Set(visits.map(({ step }) => step.id).filter((id) => !here.has(id)));
  preflight(workflow, team, environment.settings, environment.env, { allowMissingSkills: false, stubbed });
}

export function runnerOptions(context: ProjectContext, run: Run, view: JobView | undefined): ExecutorOptions {
  const { author, actions } = context;
  const open = async () => issueOf(run) ?? openIssueFor(context, run);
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
  const job = view?.job.id ?? actions.job;
  return {
    runner: {
      actions: { run: String(actions.run), attempt: actions.attempt, job, index: view?.shard },
      sees: view?.sees(),
    },
    owns: view && ((position) => view.owns(position)),
    hasEnded: (executor) => hasLeft(context, executor),
    signal: context.machine.catchCancellation(),
    // No step of such a run holds a token, whatever it asks for.
    env: run.state.start.origin.untrusted ? undefined : context.machine.grantedVariables,
    github: link,
    everyLine: true,
    onActivity(key, event) {
      for (const line of briefLines(event)) context.log.info(`[${key}] ${line}`);
    },
    onNotice: (text) => context.log.annotate("warning", text),
  };
}

/** Whether an executor's Actions run is over. Of a laptop nothing is known. */
async function hasLeft({ github, actions: ours }: ProjectContext, { actions }: Executor): Promise<boolean> {
  if (!actions) return false;
  if (actions.run === String(ours.run)) return actions.attempt < ours.attempt;
  return hasEnded(github, { run: Number(actions.run), attempt: actions.attempt });
}

export function logEvent(context: ProjectContext, { state }: Run, event: RunEvent): void {
  const line = progressLine(state, event, style);
  if (line) context.log.info(line);
  if (event.type === "returned")
    for (const note of event.result.notes ?? []) context.log.info(`[${event.key}] ${note}`);
}
