// A run, for a terminal.

import { count, dollars, duration } from "../base/text/amounts.js";
import { indent, oneLine, printable, revealed } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import { briefTable, fit, table } from "../base/text/table.js";
import { widthOf } from "../base/text/width.js";
import { columnsAfter, wrap } from "../base/text/wrap.js";
import { dataOf, type StepStatus } from "../engine/outputs.js";
import type { EngineContext, RunStatus } from "../engine/state.js";
import type { UsageTotals } from "../runtime/journal/summary.js";
import { isMergedReviews } from "../runtime/steps/merge-reviews.js";
import { reviewsText } from "../runtime/steps/review-text.js";
import { asText } from "../workflow/language/values.js";
import { type NextStep, stepsAfterFailure, stepsForWait } from "./next-steps.js";
import type { RunJson, StepJson, WaitJson } from "./run-json.js";

const UNFOLDED_ROWS = 20;
const MOST_ROWS = 80;
const LONGEST_DETAIL = 160;

export const MARKS: Record<StepStatus, string> = {
  pending: "·",
  running: "▶",
  paused: "?",
  success: "✓",
  failed: "✗",
  skipped: "-",
};

const COLOURS = {
  pending: "dim",
  skipped: "dim",
  running: "cyan",
  paused: "yellow",
  escalated: "yellow",
  success: "green",
  failed: "red",
  aborted: "red",
} as const satisfies Record<StepStatus | RunStatus, string>;

export function tinted(status: StepStatus | RunStatus, text: string = status, colours = style): string {
  return colours[COLOURS[status]](text);
}

export const WAITS: Record<WaitJson["kind"], string> = {
  approve: "waits for approval",
  user_input: "waits for an answer",
  escalation: "is escalated",
  failure: "is paused after a failure",
  budget: "waits for a larger budget",
  once: "needs a decision",
  protected: "waits for approval",
  quota: "waits for its quota",
  interrupted: "is next",
};

export function usageText({ seconds, tokens, api_calls, cost, at_least }: UsageTotals): string {
  if (api_calls === 0 && !tokens) return duration(seconds);
  const atLeast = (name: "tokens" | "cost") => (at_least?.includes(name) ? "at least " : "");
  const parts = [
    count(api_calls, "API call"),
    tokens === null ? "tokens unknown" : atLeast("tokens") + count(tokens, "token"),
    cost === null ? "cost unknown" : atLeast("cost") + dollars(cost),
  ];
  return [duration(seconds), ...parts].join(", ");
}

export function runText(engine: EngineContext, json: RunJson): string {
  const { run, workflow, status, reason, outputs } = json;
  const fork = json.forked_from ? ` (fork of ${oneLine(json.forked_from)})` : "";
  const head = `${style.bold(workflow)} ${run}${json.rehearsal ? " (rehearsal)" : ""}${fork}: ${tinted(status)}  ${style.dim(usageText(json.usage))}`;
  const decisions = json.decisions.map(({ step, choice, by, at, text }) =>
    oneLine(`${step}: ${choice} by ${by} at ${at.slice(0, 16).replace("T", " ")} UTC${text ? `: ${text}` : ""}`),
  );
  const decided = new Set(json.decisions.map(({ text }) => text));
  const feedback = json.feedback.flatMap(({ step, by, text }) =>
    decided.has(text) ? [] : oneLine(`${step}, from ${by}: ${text}`),
  );
  const values = Object.entries(outputs).map(([name, value]) => printable(`${name}: ${asText(value)}`));
  return [
    wrap(head),
    indent(stepsTable(json)),
    latestReviews(engine),
    decisions.length > 0 && `${style.bold("Decisions")}\n${indent(wrap(decisions.join("\n"), columnsAfter(2)))}`,
    feedback.length > 0 && `${style.bold("Feedback")}\n${indent(wrap(feedback.join("\n"), columnsAfter(2)))}`,
    values.length > 0 && `${style.bold("Outputs")}\n${indent(values.join("\n"))}`,
    json.warnings.map((warning) => style.yellow(wrap(`warning: ${oneLine(warning)}`))).join("\n"),
    reason && tinted(status, wrap(printable(reason))),
    status === "failed" && commandsText(stepsAfterFailure(json)),
    ...json.waiting.map((wait) => `${waitText(wait)}\n\n${commandsText(stepsForWait(engine.state, json, wait))}`),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function waitText({ step, kind, prompt, options, deadline }: WaitJson): string {
  const until = kind === "quota" ? `It is due to go on at ${deadline}` : `Until ${deadline}`;
  const more = [options && `Options: ${options.join(", ")}`, deadline && until].filter(Boolean);
  return `${style.yellow(style.bold(`${oneLine(step)} ${WAITS[kind]}`))}\n${indent(wrap(revealed([prompt, ...more].join("\n")), columnsAfter(2)))}`;
}

/** No command is broken, so each can be copied. On a narrow terminal what it does goes above it. */
export function commandsText(steps: NextStep[]): string {
  const rows = steps.map(({ command, effect }) => [printable(`baton ${command}`), style.dim(`# ${effect}`)]);
  const beside = table(rows, 0);
  const fits = beside.split("\n").every((line) => widthOf(line) <= (columnsAfter(2) || Infinity));
  return indent(fits ? beside : rows.flatMap((row) => row.toReversed()).join("\n"));
}

/** Whether a step went in a way that a person should hear of. */
function isNews({ status, via, degraded, forced_by, notes }: StepJson): boolean {
  return Boolean(via || degraded || forced_by || notes) || !["success", "pending", "skipped"].includes(status);
}

/** A run with many steps shows a nested step only if it is news or a loop, or leads to one. */
function stepsToShow(all: StepJson[]): StepJson[] {
  if (all.length <= UNFOLDED_ROWS) return all;
  const wanted = all.filter((step) => isNews(step) || step.rounds);
  const paths = new Set(
    wanted.flatMap(({ path }) => path.split("/").map((_, at, ids) => ids.slice(0, at + 1).join("/"))),
  );
  const folded = all.filter(({ path }) => !path.includes("/") || paths.has(path));
  return folded.length <= MOST_ROWS ? folded : all.filter(isNews).slice(0, MOST_ROWS);
}

function stepsTable({ steps }: RunJson): string {
  const all = Object.values(steps);
  const shown = stepsToShow(all);
  const rows = shown.map((step) => {
    const ids = step.path.split("/");
    const name = `${"  ".repeat(ids.length - 1)}${tinted(step.status, MARKS[step.status])} ${oneLine(ids.at(-1) ?? "")}`;
    return [name, tinted(step.status), step.seconds === undefined ? "" : duration(step.seconds), detailOf(step)];
  });
  const columns = columnsAfter(2);
  const drawn = briefTable(rows, columns).split("\n");
  const lines = shown.flatMap(({ path, status, rounds = [], notes = [] }, row) => {
    const pad = "  ".repeat(path.split("/").length);
    const under = [...rounds.map((round) => roundText(round, status)), ...notes.map((note) => `note: ${note}`)];
    return [drawn[row], ...under.map((line) => style.dim(fit(pad + oneLine(line), columns || LONGEST_DETAIL)))];
  });
  const hidden = all.length - shown.length;
  return [...lines, hidden > 0 && `${count(hidden, "more step")}; --json lists them all`].filter(Boolean).join("\n");
}

function roundText(
  { round, passed, reason }: NonNullable<StepJson["rounds"]>[number],
  status: StepJson["status"],
): string {
  const open = status === "running" || status === "paused" ? "under way" : "not finished";
  return `round ${round}: ${passed === null ? open : passed ? "passed" : reason}`;
}

function detailOf({ via, degraded, forced_by, attempts, error, reason, output, type }: StepJson): string {
  const remarks = [
    attempts > 1 && `${attempts} attempts`,
    via,
    degraded !== via && degraded && `degraded: ${degraded}`,
    forced_by && `passed by ${forced_by}`,
  ].filter(Boolean);
  const said = error ?? reason ?? (["parallel", "loop", "workflow"].includes(type) ? "" : output) ?? "";
  return fit(
    oneLine(`${remarks.length > 0 ? `[${remarks.join("; ")}] ` : ""}${said.slice(0, 4 * LONGEST_DETAIL)}`),
    LONGEST_DETAIL,
  );
}

function latestReviews(engine: EngineContext): string | undefined {
  const merge = [...engine.state.instances.values()].findLast(
    ({ step, end }) => step.action.type === "merge_reviews" && end?.status === "success",
  );
  const data = merge && dataOf(engine, merge);
  return data !== undefined && isMergedReviews(data) ? reviewsText(data) : undefined;
}
