// Runs side by side: results, checks, cost and changes.
import { count, dollars, duration, number } from "../base/text/amounts.js";
import { indent, oneLine, revealed } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import { fit, table } from "../base/text/table.js";
import { columnsAfter } from "../base/text/wrap.js";
import type { FileChange } from "../clients/git/diffs.js";
import { isLatest, itemsAround, labelOf } from "../engine/names.js";
import { outputOf } from "../engine/outputs.js";
import { describeChoice } from "../engine/run-log.js";
import { effectiveAction, isContainer } from "../engine/shape.js";
import type { EngineContext, Instance } from "../engine/state.js";
import { asText } from "../workflow/language/values.js";
import { type RunJson, runJson, type StepJson, shownStatus } from "./run-json.js";
import { MARKS, tinted } from "./run-text.js";

const WIDEST_CELL = 60;
const NARROWEST_CELL = 20;
const WIDEST_NAME = 24;
const MOST_ROWS = 40;

type ComparedStep = Pick<StepJson, "type" | "status" | "output" | "error" | "via" | "iterations" | "seconds">;

export interface ComparedRun
  extends Pick<RunJson, "run" | "workflow" | "status" | "forked_from" | "usage" | "outputs"> {
  /** The models and back ends that `redo` named. */
  models: string[];
  steps: Record<string, ComparedStep>;
  /** `null` where its files are not to be had here. */
  files: FileChange[] | null;
}

export interface Comparison {
  runs: ComparedRun[];
  /** The steps whose status or output is not the same in all. */
  differing: string[];
  /** With two runs: from the first one's files to the second one's. */
  patch?: string;
}

export function comparedRun(engine: EngineContext, files: ComparedRun["files"], stranded: boolean): ComparedRun {
  const { run, workflow, status, forked_from, usage, outputs, steps } = runJson(engine, stranded);
  const chosen = new Map(engine.state.directions.flatMap(({ to, chosen }) => (chosen ? [[to.path, chosen]] : [])));
  const items = itemSteps(engine);
  const perItem = new Set(items.flatMap(({ path, body }) => (body.item ? [] : path)));
  const brief = [
    ...Object.entries(steps)
      .filter(([, { path }]) => !perItem.has(path))
      .map(([name, { type, status, output, error, via, iterations, seconds }]) => [
        name,
        { type, status, output, error, via, iterations, seconds },
      ]),
    ...items.map((instance) => [labelOf(instance), itemResult(engine, instance, status)]),
  ];
  const models = [...new Set([...chosen.values()].map(describeChoice))].filter(Boolean);
  return { run, workflow, status, forked_from, usage, outputs, models, steps: Object.fromEntries(brief), files };
}

/** A run's own report shows one item of each step, which need not be the same one in two runs. */
function itemSteps({ state }: EngineContext): Instance[] {
  return [...state.instances.values()].filter(
    ({ body, step }) => itemsAround(body).length > 0 && isLatest(body) && !isContainer(effectiveAction(step)),
  );
}

function itemResult(engine: EngineContext, instance: Instance, runStatus: RunJson["status"]): ComparedStep {
  const { step, end } = instance;
  const output = end ? asText(outputOf(engine, instance)) : null;
  const error = end?.status === "failed" ? end.reason : undefined;
  return { type: step.action.type, status: shownStatus(instance, runStatus), output, error, iterations: 0 };
}

function namesIn(runs: ComparedRun[], part: "steps" | "outputs"): string[] {
  return [...new Set(runs.flatMap((run) => Object.keys(run[part])))];
}

function stepOf({ steps }: ComparedRun, name: string): ComparedStep | undefined {
  return Object.hasOwn(steps, name) ? steps[name] : undefined;
}

export function differingSteps(runs: ComparedRun[]): string[] {
  return namesIn(runs, "steps").filter((name) => {
    const [first, ...rest] = runs.map((run) => stepOf(run, name));
    return rest.some((step) => step?.status !== first?.status || step?.output !== first?.output);
  });
}

export function comparisonText({ runs, differing, patch }: Comparison): string {
  const room = (columnsAfter(WIDEST_NAME + 2) || Infinity) / runs.length - 2;
  const width = Math.floor(Math.min(WIDEST_CELL, Math.max(NARROWEST_CELL, room)));
  const cell = (text: string, less = 0) => fit(oneLine(text.slice(0, 4 * width)), width - less);
  const row = (name: string, of: (run: ComparedRun) => string) => [fit(oneLine(name), WIDEST_NAME), ...runs.map(of)];
  const section = (title: string, rows: string[][]) => {
    const more = rows.length > MOST_ROWS ? [[style.dim(`${rows.length - MOST_ROWS} more in --json`)]] : [];
    return rows.length > 0 ? [[""], [style.bold(title)], ...rows.slice(0, MOST_ROWS), ...more] : [];
  };
  const stepRow = (name: string) =>
    row(name, (run) => {
      const step = stepOf(run, name);
      if (!step) return "";
      const isPlain = step.type === "gate" || step.type === "parallel" || step.type === "workflow";
      const said = step.type === "loop" ? count(step.iterations, "round") : isPlain ? "" : step.output;
      return `${tinted(step.status, MARKS[step.status])} ${cell(step.error ?? (said || step.status), 2)}`;
    });
  const isCheck = (name: string) =>
    runs.some((run) => /^(gate|merge_reviews|loop)$/.test(stepOf(run, name)?.type ?? ""));
  const paths = [...new Set(runs.flatMap(({ files }) => files?.map(({ path }) => path) ?? []))];
  const byPath = new Map(runs.map((run) => [run, new Map(run.files?.map((file) => [file.path, file]))]));
  const fileRow = (path: string) =>
    row(path, (run) => {
      const file = byPath.get(run)?.get(path);
      return file ? `+${file.added} -${file.removed}` : style.dim(run.files ? "unchanged" : "not in this clone");
    });
  const optional = (name: string, of: (run: ComparedRun) => string) => (runs.some(of) ? [row(name, of)] : []);
  const rows = [
    row("", ({ run }) => style.bold(oneLine(run))),
    ...(new Set(runs.map(({ workflow }) => workflow)).size > 1 ? [row("Workflow", (run) => cell(run.workflow))] : []),
    ...optional("Fork of", ({ forked_from = "" }) => cell(forked_from)),
    ...optional("Redone with", ({ models }) => cell(models.join("; "))),
    row("Status", ({ status }) => tinted(status)),
    row("Time", ({ usage }) => duration(usage.seconds)),
    ...(runs.some(({ usage }) => usage.api_calls > 0) ? usageRows(row) : []),
    ...section("Checks", namesIn(runs, "steps").filter(isCheck).map(stepRow)),
    ...section("Steps that differ", differing.filter((name) => !isCheck(name)).map(stepRow)),
    ...section(
      "Outputs",
      namesIn(runs, "outputs").map((name) => row(name, ({ outputs }) => cell(asText(outputs[name] ?? null)))),
    ),
    ...section("Files", paths.map(fileRow)),
  ];
  const [first, second] = runs;
  const patchText = patch && `${style.bold(`From ${first?.run} to ${second?.run}`)}\n${revealed(patch.trimEnd())}`;
  return [
    indent(table(rows, 0)).replace(/ +$/gm, ""),
    differing.length === 0 && "Every step gave the same result.",
    runs.some(({ forked_from }) => forked_from) &&
      style.dim("A fork's time and cost leave out the steps that it reused."),
    patchText,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function usageRows(row: (name: string, of: (run: ComparedRun) => string) => string[]): string[][] {
  const sum = (name: "tokens" | "cost", word: (amount: number) => string) => (run: ComparedRun) => {
    const amount = run.usage[name];
    return amount === null ? "unknown" : `${run.usage.at_least?.includes(name) ? "at least " : ""}${word(amount)}`;
  };
  return [
    row("API calls", ({ usage }) => String(usage.api_calls)),
    row("Tokens", sum("tokens", number)),
    row("Cost", sum("cost", dollars)),
  ];
}
