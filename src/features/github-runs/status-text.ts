// A run in GitHub Markdown, for its status comment and for a job's summary.

import { count, dollars, duration, number } from "../../base/text/amounts.js";
import { clip, code, details, fence, inline, markdownTable, prose, sections } from "../../base/text/markdown.js";
import { gauges } from "../../engine/budget.js";
import { outputOf, resultOf, stepStatus } from "../../engine/outputs.js";
import { describeVia } from "../../engine/run-log.js";
import { chainOf, type Instance, lastAttempt, openWaits, statusOf, type Wait } from "../../engine/state.js";
import { mermaidBlock } from "../../report/mermaid.js";
import { commentsForWait } from "../../report/next-steps.js";
import { shownStatus } from "../../report/run-json.js";
import { markOf, openGates, parkedWaits } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { isoTime, usageTotals } from "../../runtime/journal/summary.js";
import { walk } from "../../workflow/language/tree.js";
import { asText } from "../../workflow/language/values.js";
import { hasRole } from "../../workflow/step-types/index.js";
import { MENTION } from "../notify/notify.js";
import { approversOf } from "./approvers.js";

const PROMPT_LIMIT = 4000;
const OUTPUT_LIMIT = 4000;
const MOST_WAITS = 10;
const MOST_ROWS = 200;
const MOST_OUTPUTS = 30;

const HEADLINES = {
  running: "▶️ %s is running",
  paused: "⏸️ %s is paused",
  escalated: "⚠️ %s needs a decision",
  success: "✅ %s succeeded",
  failed: "❌ %s failed",
  aborted: "🛑 %s was aborted",
};

export function statusComment(run: Run, url: string | undefined): string {
  return sections(overview(run, url), outputs(run), details("Steps", stepTable(run, mainSteps(run))), budget(run));
}

/** `review` is for the gates that come next, and goes first: the end is what a size limit cuts. */
export function jobSummary(run: Run, url: string | undefined, review = ""): string {
  const statuses = new Map(
    [...run.state.instances.values()]
      .filter(({ body }) => !body.item)
      .map((one) => [one.path, shownStatus(one, statusOf(run.state))]),
  );
  const graph = mermaidBlock(run.state.workflow, (path) => statuses.get(path) ?? "pending");
  const results = review === "" ? stepOutputs(run) : "";
  return sections(
    overview(run, url),
    review,
    graph,
    outputs(run),
    stepTable(run, everyStep(run)),
    budget(run),
    results,
  );
}

function overview(run: Run, url: string | undefined): string {
  const { workflow, start, end } = run.state;
  const waits = parkedWaits(run);
  const trouble = end ? undefined : markOf(run, "github/trouble");
  const queued = end ? undefined : markOf(run, "github/queued");
  const { name } = start.origin.by;
  // GitHub tells nobody of an Actions run that a job dispatched, but a mention that is edited in does notify.
  const isNews = waits.length > 0 || (start.origin.trigger === "command" && Boolean(end ?? trouble));
  const calls = isNews && start.origin.trigger !== "cron" && MENTION.test(`@${name}`);
  const starter = start.origin.trigger === "cron" ? "a schedule" : calls ? `@${name}` : inline(name);
  const page = (text: string) => (url ? `[${text}](${url})` : text);
  return sections(
    `### ${HEADLINES[statusOf(run.state)].replace("%s", code(workflow.name))}`,
    `Run ${code(run.id)}, started by ${starter}${url ? ` · ${page("logs")}` : ""}`,
    end?.reason && fence(clip(end.reason, PROMPT_LIMIT)),
    end?.status === "failed" &&
      `To go on from the failed step, comment ${code(`/baton resume ${run.id}`)} or re-run the failed jobs.`,
    trouble && sections("**The last job could not go on.**", fence(clip(trouble, PROMPT_LIMIT))),
    queued && `It is queued behind run ${code(queued)}, and starts by itself.`,
    ...(trouble ? [] : openGates(run)).map(
      ({ step, environment }) =>
        `**${code(step)} waits for a review** of the environment ${code(environment)}: ${page("review it")}.${offerToRevise(run, step)}`,
    ),
    ...waits.slice(0, MOST_WAITS).map((wait) => question(run, wait, waits.length > 1)),
    waits.length > MOST_WAITS && `${waits.length - MOST_WAITS} more steps wait.`,
  );
}

function offerToRevise({ state }: Run, gate: string): string {
  const isOffered = openWaits(state).some(
    ({ instance, wait }) => instance.path === gate && wait.choices.includes("revise"),
  );
  return isOffered ? ` To send the work back, comment ${code("/baton revise your feedback")}.` : "";
}

function question(run: Run, wait: Wait, isOneOfMany: boolean): string {
  const lines = commentsForWait(run.state, wait, { isOneOfMany }).map(
    ({ command, effect }) => `- ${code(`/baton ${command}`)} to ${effect}`,
  );
  const isWritten = wait.kind === "approve" || wait.kind === "user_input";
  return sections(
    `**${code(wait.key)} waits for a person**${wait.deadline ? ` until ${isoTime(wait.deadline)}` : ""}`,
    (isWritten ? prose : fence)(clip(wait.prompt, PROMPT_LIMIT)),
    `${whoDecides(run, wait)} can comment:\n${lines.join("\n")}`,
  );
}

function whoDecides({ state }: Run, { key, kind }: Wait): string {
  const instance = state.instances.get(key);
  const approvers = instance && approversOf(instance);
  if (approvers) return approvers.map((name) => (MENTION.test(`@${name}`) ? `@${name}` : inline(name))).join(" or ");
  return kind === "user_input" ? "Whoever started the run, or someone with write access," : "Someone with write access";
}

function outputs({ state }: Run): string {
  const declared = Object.entries(state.end?.outputs ?? {});
  return sections(
    ...declared.map(([name, value]) => sections(`**${inline(name)}**`, prose(clip(asText(value), OUTPUT_LIMIT)))),
  );
}

/** Steps, each with the label of its row. */
type Rows = Map<Instance, string>;

function everyStep({ state }: Run): Rows {
  return new Map([...state.instances.values()].map((one) => [one, code(one.key)]));
}

/** The workflow's own steps. Of those inside them, the latest round of the models' work and of what needs a look. */
function mainSteps({ state }: Run): Rows {
  const latest = new Map([...state.instances.values()].map((one) => [one.path, one]));
  const needsLook = (one: Instance) =>
    !hasRole(one.step.action, "container") &&
    (one.wait !== undefined ||
      one.end?.status === "failed" ||
      stepStatus(one) === "running" ||
      resultOf(one)?.degraded);
  const isModelsWork = (one: Instance) => hasRole(one.step.action, "model") && one.attempts.length > 0;
  const isShown = (one: Instance) =>
    one.body === state.root ||
    (one.body.item ? needsLook(one) : latest.get(one.path) === one && (isModelsWork(one) || needsLook(one)));
  const label = ({ step, body }: Instance) =>
    (step.name ? inline(step.name) : code(step.id)) + (body.iteration === undefined ? "" : `, round ${body.iteration}`);
  const order = new Map([...walk(state.workflow.steps)].map(({ path }, index) => [path, index]));
  const shown = [...state.instances.values()].filter(isShown);
  shown.sort((a, b) => (order.get(a.path) ?? 0) - (order.get(b.path) ?? 0));
  return new Map(shown.map((one) => [one, one.body.item ? code(one.key) : label(one)]));
}

function stepTable(run: Run, labels: Rows): string {
  const all = [...labels.keys()];
  const isPlain = (instance: Instance) => instance.end?.status === "success" && remarks(run, instance) === "";
  // Where not all fit, those that need a look are kept.
  const kept = new Set([...all.filter((one) => !isPlain(one) && stepStatus(one) !== "pending"), ...all]);
  const shown = new Set([...kept].slice(0, MOST_ROWS));
  const rows = all
    .filter((one) => shown.has(one))
    .map((instance) => {
      const took = chainOf(instance).reduce((sum, { startedAt, endedAt = startedAt }) => sum + endedAt - startedAt, 0);
      return [
        labels.get(instance) ?? "",
        shownStatus(instance, statusOf(run.state)),
        took > 0 ? duration(took / 1000) : "",
        inline(remarks(run, instance).slice(0, 200)),
      ];
    });
  const more = all.length - rows.length;
  return sections(
    markdownTable(["Step", "Status", "Time", "Note"], rows),
    more > 0 && `And ${count(more, "more step")}.`,
  );
}

function remarks({ state }: Run, instance: Instance): string {
  const { end, key } = instance;
  const via = lastAttempt(instance)?.via;
  const decision = state.waits.findLast((wait) => wait.key === key)?.decision;
  return [
    end?.reason,
    decision &&
      end?.status === "success" &&
      `${decision.choice} by ${decision.by.name}${decision.text ? `: ${decision.text}` : ""}`,
    via && describeVia(instance, via),
    resultOf(instance)?.degraded,
    ...(resultOf(instance)?.notes ?? []),
  ]
    .filter(Boolean)
    .join("; ");
}

function budget({ state }: Run): string {
  const totals = usageTotals(state);
  const words = gauges(state, state.clockedAt).map(({ name, used, limit }) => {
    if (name === "seconds") return `${duration(used)} of ${duration(limit)}`;
    if (name === "apiCalls") return `${number(used)} of ${count(limit, "API call")}`;
    if (name === "cost") return `${totals.cost === null ? "unknown" : dollars(used)} of ${dollars(limit)}`;
    return `${totals.tokens === null ? "unknown" : number(used)} of ${count(limit, "token")}`;
  });
  return `Budget: ${words.join(" · ")}`;
}

function stepOutputs(run: Run): string {
  const acted = [...run.state.instances.values()].filter((instance) => resultOf(instance)?.output);
  const show = (instance: Instance) =>
    details(`Output of ${instance.key}`, fence(clip(asText(outputOf(run, instance)), OUTPUT_LIMIT)));
  return sections(...acted.slice(-MOST_OUTPUTS).map(show));
}
