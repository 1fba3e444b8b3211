// A run as `--json` prints it. Other reports are drawn from this, so that all say the same.
import { describeGauge, gauges, reaches, WARNING_SHARE } from "../engine/budget.js";
import type { Choice, WaitKind } from "../engine/events.js";
import { isLatest } from "../engine/names.js";
import { outputOf, resultOf, roundOf, type StepStatus, stepStatus } from "../engine/outputs.js";
import { describeVia } from "../engine/run-log.js";
import {
  type Body,
  childInstances,
  type EngineContext,
  type Instance,
  lastAttempt,
  openWaits,
  outward,
  type RunStatus,
  secondsOf,
  statusOf,
} from "../engine/state.js";
import { isoTime, type UsageTotals, usageTotals } from "../runtime/journal/summary.js";
import type { Json } from "../workflow/language/model.js";
import { type Visit, walk } from "../workflow/language/tree.js";
import { asText } from "../workflow/language/values.js";

export interface StepJson {
  status: StepStatus;
  readonly output: string | null;
  /** In its latest round. */
  attempts: number;
  /** A loop's rounds; for a step in a loop, the rounds in which it ran. */
  iterations: number;
  type: string;
  path: string;
  seconds?: number;
  exit_code?: number;
  error?: string;
  /** Why it was skipped. */
  reason?: string;
  /** The fallback that gave the result. */
  via?: string;
  /** Why the result is less than was asked for. */
  degraded?: string;
  forced_by?: string;
  /** Absent until a command or a model has acted. */
  sandboxed?: boolean;
  notes?: string[];
  rounds?: { round: number; passed: boolean | null; reason: string | null }[];
}

export interface WaitJson {
  /** Names this one asking of the question. Absent for `interrupted`. */
  id?: string;
  step: string;
  /** `interrupted`: nothing is asked, but the run needs a `resume`. */
  kind: WaitKind | "interrupted";
  prompt: string;
  /** Names the step's round or item too. */
  key: string;
  choices: Choice[];
  options?: string[];
  deadline?: string;
}

export interface RunJson {
  run: string;
  workflow: string;
  status: RunStatus;
  /** By id; by path where a sub-workflow repeats an id. */
  steps: Record<string, StepJson>;
  outputs: Record<string, Json>;
  usage: UsageTotals;
  waiting: WaitJson[];
  /** Why it failed or was aborted. */
  reason?: string;
  version?: string;
  rehearsal: boolean;
  /** The run whose earlier results it has. */
  forked_from?: string;
  inputs: Record<string, Json>;
  budget: { tokens: number; api_calls: number; seconds: number; cost: number | null };
  warnings: string[];
  decisions: { step: string; wait: string; choice: Choice; by: string; via: string; at: string; text?: string }[];
  /** What people have told model steps, by `revise`, `redo` and `resume`. */
  feedback: { step: string; by: string; at: string; text: string }[];
  started: string;
  updated: string;
}

/** `stranded` says that the run is not over and that no process is at work on it. */
export function runJson(engine: EngineContext, stranded = false): RunJson {
  const { state } = engine;
  const { start, budget } = state;
  const status = stranded ? "paused" : statusOf(state);
  return {
    run: start.run,
    workflow: state.workflow.name,
    status,
    steps: stepsJson(engine, status),
    outputs: state.end?.outputs ?? {},
    usage: usageTotals(state),
    waiting: waitingJson(engine, status),
    reason: state.end?.reason,
    version: state.workflow.version,
    rehearsal: start.stubs !== undefined,
    forked_from: state.fork?.from,
    inputs: state.root.scope.inputs,
    budget: { tokens: budget.tokens, api_calls: budget.apiCalls, seconds: budget.seconds, cost: budget.cost ?? null },
    warnings: warningsOf(engine),
    decisions: state.waits.flatMap(({ id, key, decision }) => {
      if (!decision) return [];
      const { choice, by, at, text } = decision;
      return [
        {
          step: key.slice(key.lastIndexOf("/") + 1),
          wait: id,
          choice,
          by: by.name,
          via: by.via,
          at: isoTime(at),
          text,
        },
      ];
    }),
    feedback: state.directions.flatMap(({ to, by, at, text }) =>
      text ? { step: to.step.id, by: by.name, at: isoTime(at), text } : [],
    ),
    started: isoTime(start.at),
    updated: isoTime(state.updatedAt),
  };
}

const MOST_WARNINGS = 20;

export function warningsOf({ state }: EngineContext): string[] {
  const near = gauges(state, state.clockedAt).filter((gauge) => reaches(gauge, WARNING_SHARE));
  const unreported = [...state.instances.values()].filter(({ attempts }) =>
    attempts.some(({ usage }) => usage.apiCalls > 0 && usage.tokens === null),
  );
  const ids = [...new Set(unreported.map(({ step }) => step.id))];
  const doubtful = [...state.instances.values()].flatMap(({ step, warning }) =>
    warning ? `${step.id}: ${warning}` : [],
  );
  return [
    ...[...new Set(doubtful)].slice(0, MOST_WARNINGS),
    ...near.map(
      (gauge) =>
        `used ${Math.floor((100 * gauge.used) / (gauge.limit || gauge.used))}% of the budget: ${describeGauge(gauge)}`,
    ),
    ...(state.usage.tokens !== null && ids.length > 0
      ? [`the token count leaves out ${ids.join(", ")}, whose usage is unknown`]
      : []),
  ];
}

export function waitingJson({ state }: EngineContext, status: RunStatus): WaitJson[] {
  const waits = openWaits(state).map(({ instance, wait: { id, kind, prompt, key, choices, options, deadline } }) => ({
    id,
    step: instance.step.id,
    kind,
    prompt,
    key,
    choices,
    options,
    deadline: deadline === undefined ? undefined : isoTime(deadline),
  }));
  if (waits.length > 0 || status !== "paused") return waits;
  const open = [...state.instances.values()].filter(({ end, unmet }) => !end && unmet === 0);
  const next = open.findLast(({ attempts }) => attempts.at(-1)?.executor) ?? open[0];
  return [
    {
      step: next?.step.id ?? "",
      kind: "interrupted",
      prompt: "The run was interrupted.",
      key: next?.key ?? "",
      choices: ["resume"],
    },
  ];
}

/** Of a step's goes for several items, the one whose status comes first here is shown. */
const TELLING: StepStatus[] = ["failed", "paused", "running", "success"];

/** Whether a container around the body has gone back to pending since. */
function isStartingOver(body: Body): boolean {
  return [...outward(body)].some(
    ({ owner, dropped }) => dropped || (owner && owner.attempt.number <= owner.instance.chainStart),
  );
}

function stepsJson(engine: EngineContext, runStatus: RunStatus): Record<string, StepJson> {
  const byPath = new Map<string, Instance[]>();
  for (const instance of engine.state.instances.values()) {
    // A `for_each` is listed once, as a whole.
    if (!instance.body.item) byPath.get(instance.path)?.push(instance) ?? byPath.set(instance.path, [instance]);
  }
  const visits = [...walk(engine.state.workflow.steps)];
  const isOwn = ({ parents }: Visit) => parents.every(({ action }) => action.type !== "workflow");
  const taken = new Set(visits.filter(isOwn).map(({ step }) => step.id));
  const statuses = new Map<string, StepStatus>();
  const entries = visits.map((visit): [string, StepJson] => {
    const { step, path } = visit;
    const instances = byPath.get(path) ?? [];
    const current = instances.filter(({ body }) => !isStartingOver(body));
    const latest = current.at(-1);
    const peers = current.filter(({ body }) => isLatest(body));
    const shown =
      TELLING.map((status) => peers.findLast((peer) => stepStatus(peer) === status)).find(Boolean) ?? latest;
    const around = statuses.get(path.slice(0, path.lastIndexOf("/")));
    const passedOver = engine.state.end || around === "success" || around === "failed" || around === "skipped";
    const unopened = { status: passedOver ? "skipped" : "pending", output: null, attempts: 0, iterations: 0 } as const;
    const json = shown ? instanceJson(engine, shown, { all: instances, peers }, runStatus) : unopened;
    statuses.set(path, json.status);
    const name = isOwn(visit) || !taken.has(step.id) ? step.id : path;
    taken.add(name);
    return [name, Object.assign(json, { type: step.action.type, path })];
  });
  return Object.fromEntries(entries);
}

/** Nothing is still running, or pending, in a run that has stopped. */
export function shownStatus(instance: Instance, runStatus: RunStatus): StepStatus {
  const status = stepStatus(instance);
  if (instance.end || runStatus === "running") return status;
  if (runStatus === "paused" || runStatus === "escalated") return status === "running" ? "paused" : status;
  return lastAttempt(instance) ? "failed" : "skipped";
}

function instanceJson(
  engine: EngineContext,
  instance: Instance,
  { all, peers }: { all: Instance[]; peers: Instance[] },
  runStatus: RunStatus,
): Omit<StepJson, "type" | "path"> {
  const { end, step } = instance;
  const attempt = lastAttempt(instance);
  const result = resultOf(instance);
  const rounds = attempt?.bodies.filter(({ iteration }) => iteration !== undefined) ?? [];
  const items = (peers.length > 0 ? peers : [instance]).flatMap((peer) =>
    peer.step.forEach ? childInstances(peer) : peer,
  );
  const vias = items.flatMap((item) => {
    const { via = { kind: "primary" }, result } = lastAttempt(item) ?? {};
    const foundNoCache = via.kind === "degrade" && result?.error;
    return foundNoCache ? [] : (describeVia(item, via) ?? []);
  });
  const degraded = [
    ...vias.filter((via) => via.startsWith("degraded")),
    ...items.flatMap((item) => resultOf(item)?.degraded ?? []),
  ];
  const notes = [...new Set(items.flatMap((item) => resultOf(item)?.notes ?? []))];
  const confined = items.flatMap((item) => resultOf(item)?.sandboxed ?? []);
  const hasFailed = end?.status === "failed" || end?.skip === "tolerated";
  const ranInRounds = roundOf(instance.body)
    ? all.filter(({ attempts, waitsOpened }) => attempts.length + waitsOpened > 0).length
    : 0;
  return {
    status: shownStatus(instance, runStatus),
    // Read when it is asked for: all of a run's outputs together may not fit in memory.
    get output() {
      const output = end || result ? outputOf(engine, instance) : null;
      return output === null ? null : asText(output);
    },
    attempts: instance.attempts.length,
    iterations: step.action.type === "loop" ? (rounds.at(-1)?.iteration ?? 0) : ranInRounds,
    seconds: attempt?.endedAt && secondsOf(instance),
    exit_code: result?.exitCode,
    error: hasFailed ? end.reason : end ? undefined : result?.error?.message,
    reason: hasFailed ? undefined : end?.reason,
    via: [...new Set(vias)].join(", ") || undefined,
    degraded: [...new Set(degraded)].join(", ") || undefined,
    forced_by: end?.forcedBy,
    sandboxed: confined.length > 0 ? confined.every(Boolean) : undefined,
    notes: notes.length > 0 ? notes : undefined,
    rounds:
      rounds.length > 0
        ? rounds.map(({ iteration = 0, verdict }) => ({
            round: iteration,
            passed: verdict?.passed ?? null,
            reason: verdict?.reason ?? null,
          }))
        : undefined,
  };
}
