// Workflow -> Actions file. The file holds wiring only: the action reads the steps from the workflow itself.

import type { Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { walk } from "../language/tree.js";
import { own } from "../language/values.js";
import { CONCLUDE_JOB, type Job, type Layout, placeJobs } from "../plan/jobs.js";
import { layoutDigest } from "../plan/jobs-digest.js";
import { keysToPass } from "../team/keys.js";
import { mcpSecrets } from "../team/mcp.js";
import { eventsOf, startConditions, subscriptions } from "./events.js";
import { dispatchForm, plain } from "./form.js";
import { type Block, batonStep, checkout, expression } from "./job-parts.js";
import { BOOKKEEPING, jobPermissions } from "./permissions.js";
import type { Compiled } from "./stamp.js";
import { compiledPath, RUN_INPUT } from "./wiring.js";

interface Wiring {
  entry: string;
  workflow: Workflow;
  settings: Settings;
  layout: Layout;
  conditions: string[];
  webhooks: string[];
  modelKeys: string[];
}

/** How they ended, and what they showed a reviewer. Unlike the journal, nobody can rewrite this. */
const EARLIER_JOBS = expression("toJSON(needs)");

/** Format 1 compiled any other of GitHub's events to a dispatch that never comes. */
const FIRST_EVENTS = ["pull_request", "push", "issues", "release", "repository_dispatch"];

export function compileWorkflow(entry: string, workflow: Workflow, settings: Settings): Compiled {
  const layout = placeJobs(workflow, settings);
  const wiring: Wiring = {
    entry,
    workflow,
    settings,
    layout,
    conditions: startConditions(workflow),
    webhooks: webhookSecrets(workflow, settings),
    modelKeys: layout.jobs.some(({ hasModelSteps }) => hasModelSteps)
      ? [...new Set([...keysToPass(settings, workflow), ...mcpSecrets(settings, workflow)])]
      : [],
  };
  const { action, runsOn, setup, token, fetchDepth } = settings.github;
  const laterEvents = [...subscriptions(workflow).keys()].filter((event) => !FIRST_EVENTS.includes(event));
  const presets = workflow.inputs.map(({ name }) => own(settings.inputs, name));
  // Format 1 named a job after its steps, and gave every job the same permissions.
  const jobFacts = (format: number) =>
    layout.jobs.map((job) =>
      format === 1
        ? [job.name, job.hasModelSteps, job.acts]
        : [displayName(job, wiring), job.hasModelSteps, job.acts, jobPermissions(workflow, layout, job)],
    );
  return {
    path: compiledPath(workflow.name),
    source: entry,
    facts: (format) => [
      [entry, workflow.triggers, workflow.inputs, presets, layoutDigest(layout), jobFacts(format)],
      [action, runsOn, setup, token, wiring.webhooks, wiring.modelKeys],
      // Only when there are any, so that the seals of format 1 hold.
      ...laterEvents,
      ...(fetchDepth ? [fetchDepth] : []),
    ],
    body: {
      name: workflow.name,
      on: { ...eventsOf(workflow), workflow_dispatch: { inputs: dispatchForm(workflow.inputs, settings.inputs) } },
      permissions: {},
      jobs: {
        ...Object.fromEntries(layout.jobs.map((job) => [job.id, runJob(job, wiring)])),
        [CONCLUDE_JOB]: concludeJob(wiring),
      },
    },
  };
}

function runJob(job: Job, wiring: Wiring): Block {
  const { entry, workflow, settings, layout } = wiring;
  const isFirst = job.upstream.length === 0;
  const later = layout.jobs.filter(({ upstream }) => upstream.includes(job.id));
  const output = (name: string) => expression(`steps.baton.outputs.${name}`);
  const outputs = {
    run: isFirst ? output("run") : undefined,
    ready: later.length > 0 ? output("ready") : undefined,
    shown: later.some(({ gate }) => gate) ? output("shown") : undefined,
    commit: isFirst && later.some((one) => setsUpOnPull(one, settings)) ? output("commit") : undefined,
    deferred: output("deferred"),
    recorded: layout.jobs.length === 1 ? output("recorded") : undefined,
  };
  const inputs = {
    mode: "run",
    workflow: entry,
    job: job.id,
    layout: layoutDigest(layout),
    run: expression(isFirst ? `inputs.${RUN_INPUT}` : startedRun(layout)),
    needs: isFirst ? undefined : EARLIER_JOBS,
    defer: true,
    shard: job.spread ? expression("matrix.shard") : undefined,
    ...tokens(settings),
  };
  const secrets = [...job.secrets, ...(job.hasModelSteps ? wiring.modelKeys : []), ...wiring.webhooks];
  return {
    name: displayName(job, wiring),
    // Only the jobs named here can be read in `if`, and any earlier one may be the last that ran.
    needs: isFirst ? undefined : job.upstream,
    if: isFirst ? allOf(wiring.conditions) : whenReady(job),
    "runs-on": job.runsOn,
    environment: job.environment,
    strategy: job.spread ? { "fail-fast": false, matrix: { shard: [...Array(job.spread).keys()] } } : undefined,
    permissions: jobPermissions(workflow, layout, job),
    outputs,
    steps: [
      checkout(settings.github.fetchDepth ?? 0),
      ...(setsUpOnPull(job, settings) ? setupOnPull(job, wiring) : setupSteps(settings, job.acts)),
      { id: "baton", ...batonStep(settings, inputs, secrets) },
    ],
  };
}

/** A required check is known by its job's name alone. So the name is the workflow's, and says nothing of the steps. */
function displayName({ id, name, isNamed, upstream }: Job, { workflow }: Wiring): string {
  return plain(isNamed ? name : upstream.length === 0 ? workflow.name : `${workflow.name} (${id})`);
}

function concludeJob({ entry, settings, layout, webhooks }: Wiring): Block {
  const run = expression(`${startedRun(layout)} || inputs.${RUN_INPUT}`);
  const inputs = { mode: "conclude", workflow: entry, run, needs: EARLIER_JOBS, ...tokens(settings) };
  const [first, second] = layout.jobs;
  const reasons = [
    second ? "failure()" : `(failure() && !needs.${first?.id}.outputs.recorded)`,
    "cancelled()",
    // A job that runs out of time is cancelled by itself, and then neither function is true.
    "contains(needs.*.result, 'cancelled')",
    "contains(needs.*.outputs.deferred, 'true')",
  ];
  return {
    needs: layout.jobs.map(({ id }) => id),
    if: expression(reasons.join(" || ")),
    "runs-on": settings.github.runsOn,
    permissions: BOOKKEEPING,
    steps: [checkout(), ...setupSteps(settings, false), batonStep(settings, inputs, webhooks)],
  };
}

/** An App's token expires after an hour, and the journal must outlast it. */
function tokens({ github: { token } }: Settings): Block {
  return token ? { token, "job-token": expression("github.token") } : {};
}

function startedRun({ jobs }: Layout): string {
  return `needs.${jobs[0]?.id}.outputs.run`;
}

/** Without `!cancelled()`, one skipped or failed ancestor would skip the job, and with it a rollback or a join. */
function whenReady({ id, upstream }: Job): string {
  const listed = upstream.map((earlier) => `contains(needs.${earlier}.outputs.ready, '"${id}"')`);
  const anyListed = listed.length === 1 ? listed[0] : `contains(join(needs.*.outputs.ready), '"${id}"')`;
  return expression(`!cancelled() && ${anyListed}`);
}

function allOf(conditions: string[]): string | undefined {
  if (conditions.length === 0) return undefined;
  return expression(conditions.map((one) => (conditions.length > 1 ? `(${one})` : one)).join(" && "));
}

/** A job that has an environment's secrets and no review runs nothing but the code that GitHub started it on. */
function setsUpOnPull({ acts, environment, gate }: Job, { github }: Settings): boolean {
  return acts && github.setup.length > 0 && (!environment || gate !== undefined);
}

/**
 * A dispatch checks out the default branch, but a pull request's run needs that request's dependencies. So `setup` runs
 * on its commit, and the checkout then goes back: the action and the workflow must be the default branch's.
 */
function setupOnPull({ upstream }: Job, { entry, settings, layout }: Wiring): Block[] {
  const isFirst = upstream.length === 0;
  // A later job does not ask the journal, which anyone who can push may have changed since the review.
  const commit = `needs.${layout.jobs[0]?.id}.outputs.commit`;
  return [
    {
      id: "baton-switch",
      if: expression(isFirst ? `inputs.${RUN_INPUT} || github.event_name == 'workflow_run'` : commit),
      ...batonStep(settings, { mode: "switch", ...(isFirst ? { workflow: entry } : { commit: expression(commit) }) }),
    },
    ...settings.github.setup,
    {
      if: expression("steps.baton-switch.outputs.commit"),
      run: "git -c core.hooksPath=/dev/null checkout --quiet --force -",
    },
  ];
}

/** A job in which nothing acts needs them only when one of them makes the token. */
function setupSteps({ github }: Settings, acts: boolean): Block[] {
  return acts || /\b(steps|env)[.[]/.test(github.token ?? "") ? github.setup : [];
}

export function webhookSecrets(workflow: Workflow, settings: Settings): string[] {
  const names = [...(workflow.notifyOnFailure ?? []), ...[...walk(workflow.steps)].flatMap(({ step }) => step.notify)];
  return [...new Set(names.flatMap((name) => own(settings.webhooks, name)?.urlEnv ?? []))];
}
