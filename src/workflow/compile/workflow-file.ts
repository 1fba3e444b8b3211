// Workflow -> Actions file. The file holds wiring only: the action reads the steps from the workflow itself.

import type { Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { walk } from "../language/tree.js";
import { own } from "../language/values.js";
import { CONCLUDE_JOB, type Job, type Layout, mergePermissions, placeJobs } from "../plan/jobs.js";
import { layoutDigest } from "../plan/jobs-digest.js";
import { keysToPass } from "../team/keys.js";
import { mcpSecrets } from "../team/mcp.js";
import { eventsOf, startConditions } from "./events.js";
import { dispatchForm, plain } from "./form.js";
import { type Block, BOOKKEEPING, batonStep, checkout, expression } from "./job-parts.js";
import type { Compiled } from "./stamp.js";
import { compiledPath, RUN_INPUT } from "./wiring.js";

interface Wiring {
  entry: string;
  settings: Settings;
  layout: Layout;
  conditions: string[];
  webhooks: string[];
  modelKeys: string[];
}

/** How they ended, and what they showed a reviewer. Unlike the journal, nobody can rewrite this. */
const EARLIER_JOBS = expression("toJSON(needs)");

export function compileWorkflow(entry: string, workflow: Workflow, settings: Settings): Compiled {
  const layout = placeJobs(workflow, settings);
  const wiring: Wiring = {
    entry,
    settings,
    layout,
    conditions: startConditions(workflow),
    webhooks: webhookSecrets(workflow, settings),
    modelKeys: layout.jobs.some(({ hasModelSteps }) => hasModelSteps)
      ? [...new Set([...keysToPass(settings, workflow), ...mcpSecrets(settings, workflow)])]
      : [],
  };
  const { action, runsOn, setup, token } = settings.github;
  const presets = workflow.inputs.map(({ name }) => own(settings.inputs, name));
  const jobFacts = layout.jobs.map(({ name, hasModelSteps, acts }) => [name, hasModelSteps, acts]);
  return {
    path: compiledPath(workflow.name),
    source: entry,
    facts: [
      [entry, workflow.triggers, workflow.inputs, presets, layoutDigest(layout), jobFacts],
      [action, runsOn, setup, token, wiring.webhooks, wiring.modelKeys],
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
  const { entry, settings, layout } = wiring;
  const isFirst = job.upstream.length === 0;
  const later = layout.jobs.filter(({ upstream }) => upstream.includes(job.id));
  const output = (name: string) => expression(`steps.baton.outputs.${name}`);
  const outputs = {
    run: isFirst ? output("run") : undefined,
    ready: later.length > 0 ? output("ready") : undefined,
    shown: later.some(({ gate }) => gate) ? output("shown") : undefined,
  };
  const hasOutputs = isFirst || later.length > 0;
  const inputs = {
    mode: "run",
    workflow: entry,
    job: job.id,
    layout: layoutDigest(layout),
    run: expression(isFirst ? `inputs.${RUN_INPUT}` : startedRun(layout)),
    needs: isFirst ? undefined : EARLIER_JOBS,
    shard: job.spread ? expression("matrix.shard") : undefined,
    ...tokens(settings),
  };
  const secrets = [...job.secrets, ...(job.hasModelSteps ? wiring.modelKeys : []), ...wiring.webhooks];
  return {
    name: job.name === job.id ? undefined : plain(job.name),
    // Only the jobs named here can be read in `if`, and any earlier one may be the last that ran.
    needs: isFirst ? undefined : job.upstream,
    if: isFirst ? allOf(wiring.conditions) : whenReady(job),
    "runs-on": job.runsOn,
    environment: job.gate?.environment,
    strategy: job.spread ? { "fail-fast": false, matrix: { shard: [...Array(job.spread).keys()] } } : undefined,
    permissions: mergePermissions([BOOKKEEPING, job.permissions]),
    outputs: hasOutputs ? outputs : undefined,
    steps: [
      checkout(0),
      ...setupSteps(settings, job.acts),
      { id: hasOutputs ? "baton" : undefined, ...batonStep(settings, inputs, secrets) },
    ],
  };
}

function concludeJob({ entry, settings, layout, webhooks }: Wiring): Block {
  const run = expression(`${startedRun(layout)} || inputs.${RUN_INPUT}`);
  const inputs = { mode: "conclude", workflow: entry, run, needs: EARLIER_JOBS, ...tokens(settings) };
  return {
    needs: layout.jobs.map(({ id }) => id),
    // A job that runs out of time is cancelled by itself, and then neither function is true.
    if: expression("failure() || cancelled() || contains(needs.*.result, 'cancelled')"),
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

/** A job in which nothing acts needs them only when one of them makes the token. */
function setupSteps({ github }: Settings, acts: boolean): Block[] {
  return acts || /\b(steps|env)[.[]/.test(github.token ?? "") ? github.setup : [];
}

export function webhookSecrets(workflow: Workflow, settings: Settings): string[] {
  const names = [...(workflow.notifyOnFailure ?? []), ...[...walk(workflow.steps)].flatMap(({ step }) => step.notify)];
  return [...new Set(names.flatMap((name) => own(settings.webhooks, name)?.urlEnv ?? []))];
}
