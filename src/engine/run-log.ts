// What has happened in a run, in words.
import type { ModelChoice, Via } from "./events.js";
import type { Attempt, Body, Instance, RunState } from "./state.js";

const MOST_LINES = 400;
const LONGEST_LINE = 300;

/** How a report says that a result did not come from the step as written. */
export function describeVia({ step }: Instance, via: Via): string | undefined {
  switch (via.kind) {
    case "primary":
      return via.model ? `model ${via.model}, after a timeout` : via.chosen && describeChoice(via.chosen);
    case "fallback":
      return `fallback ${via.index + 1}`;
    case "skill":
      return `alternative skill ${via.skill}`;
    case "stand_in":
      return `stand-in ${step.standIn?.id}`;
    case "degrade":
      return step.degrade?.kind === "cache" ? "degraded: cached output" : "degraded: fixed value";
  }
}

export function describeChoice({ model, backend }: ModelChoice): string {
  return [backend && `back end ${backend}`, model && `model ${model}`].filter(Boolean).join(", ");
}

/** A line for each step, failed attempt, round and decision: what `{{run_log}}` gives a retrospective. */
export function runLogOf(state: RunState): string[] {
  const decisions = state.waits.flatMap(({ key, kind, decision }) =>
    decision
      ? [`${key} (${kind}): ${decision.by.name} chose ${decision.choice}${decision.text ? `: ${decision.text}` : ""}`]
      : [],
  );
  const lines = [...bodyLines(state.root, ""), ...decisions].map((line) =>
    line.replaceAll("\n", " ").slice(0, LONGEST_LINE),
  );
  if (lines.length <= MOST_LINES) return lines;
  return [
    ...lines.slice(0, MOST_LINES / 2),
    `[... ${lines.length - MOST_LINES} lines cut ...]`,
    ...lines.slice(-MOST_LINES / 2),
  ];
}

function bodyLines(body: Body, indent: string): string[] {
  return [...body.instances.values()].flatMap((instance) => {
    const { step, end, attempts } = instance;
    if (!end && attempts.length === 0) return [];
    const head = `${indent}${step.id}: ${end?.status ?? "running"}${end?.reason ? ` (${end.reason})` : ""}`;
    return [head + costOf(attempts), ...attempts.flatMap((attempt) => attemptLines(instance, attempt, `${indent}  `))];
  });
}

function costOf(attempts: Attempt[]): string {
  const acted = attempts.filter(({ executor }) => executor);
  if (acted.length === 0) return "";
  const seconds = acted.reduce((sum, { startedAt, endedAt = startedAt }) => sum + endedAt - startedAt, 0) / 1000;
  const tokens = acted.reduce((sum, { usage }) => sum + (usage.tokens ?? 0), 0);
  return `, ${seconds.toFixed(1)}s${tokens > 0 ? `, ${tokens} tokens` : ""}`;
}

function attemptLines(instance: Instance, { number, via, result, bodies }: Attempt, indent: string): string[] {
  const remarks = [
    describeVia(instance, via),
    instance.attempts.length > 1 && result?.error?.message,
    result?.degraded,
  ].filter(Boolean);
  const inside = bodies.flatMap((body) => {
    if (body.iteration === undefined) return bodyLines(body, indent);
    const verdict = body.verdict
      ? `${body.verdict.passed ? "passed" : "did not pass"} (${body.verdict.reason})`
      : "running";
    return [`${indent}round ${body.iteration}: ${verdict}`, ...bodyLines(body, `${indent}  `)];
  });
  return [...(remarks.length > 0 ? [`${indent}attempt ${number}: ${remarks.join("; ")}`] : []), ...inside];
}
