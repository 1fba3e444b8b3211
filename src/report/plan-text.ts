import { writeJson } from "../base/json.js";
import { count, duration, number } from "../base/text/amounts.js";
import { indent, oneLine } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import { table } from "../base/text/table.js";
import { widthOf } from "../base/text/width.js";
import { columnsAfter, wrap } from "../base/text/wrap.js";
import type { Input } from "../workflow/language/model.js";
import type { Plan, PlannedStep } from "../workflow/plan/plan.js";
import {
  basisWords,
  estimateRows,
  gateWords,
  jobWords,
  noteSentences,
  resourcesBlock,
  some,
  stepWords,
} from "./plan-words.js";

/** `--json` has them all. */
const MOST_ROWS = 200;

/** The plan, for a terminal. Someone who is starting a run has given its inputs, and needs no list of them. */
export function planText(plan: Plan, { listsInputs = true } = {}): string {
  const { name, version, description } = plan.workflow;
  const title = style.bold(name) + (version ? ` ${oneLine(version)}` : "");
  const estimates = [["", "likely", "all retries", "budget", ""], ...estimateRows(plan)];
  const gates = plan.gates.map((gate) => [oneLine(gate.step), gateWords(gate, oneLine)]);
  const jobs = plan.jobs.map((job) => [job.id, jobWords(job, oneLine)]);
  const resources = plan.suggestedResources && resourcesBlock(plan.suggestedResources);
  const leftOut = plan.steps.filter((step) => step.leftOut).length;
  const notes = noteSentences(plan, oneLine).map((note) => style.yellow(`Note: ${note}`));
  return [
    description ? `${title}\n${oneLine(description)}` : title,
    listsInputs && section("Inputs", plan.workflow.inputs.map(inputRow)),
    section(
      `${count(plan.steps.length, "step")} in ${count(plan.layers.length, "layer")}${leftOut > 0 ? `, ${number(leftOut)} not run` : ""}`,
      stepRows(plan),
    ),
    `${style.bold("Critical path:")} ${some(plan.criticalPath, oneLine, " → ")}`,
    section(`Estimate, ${basisWords(plan)}`, estimates),
    resources && `${style.yellow("Over budget: a run may pause. For 20% to spare, write:")}\n${resources}`,
    section("Gates", gates),
    section("Actions jobs", jobs),
    notes.slice(0, MOST_ROWS).join("\n"),
  ]
    .filter(Boolean)
    .map((part) => wrap(part || ""))
    .join("\n\n");
}

/** Nothing is cut to the terminal's width: a person may be about to say yes to it. */
function section(title: string, rows: string[][]): string {
  if (rows.length === 0) return "";
  const more = rows.length > MOST_ROWS ? `\n… and ${number(rows.length - MOST_ROWS)} more` : "";
  return `${style.bold(title)}\n${indent(table(rows.slice(0, MOST_ROWS), columnsAfter(2)) + more)}`;
}

function inputRow({ name, required, default: usual, options, description }: Input): string[] {
  const need = required ? "required" : usual === undefined || usual === "" ? "optional" : `default ${writeJson(usual)}`;
  const choices = options && `one of ${options.map((option) => writeJson(option)).join(", ")}`;
  return [name, oneLine([[need, choices].filter(Boolean).join(", "), description].filter(Boolean).join(". "))];
}

/** Where the columns of figures would not fit, the figures join the words. */
function stepRows(plan: Plan): string[][] {
  const rows = plan.steps.map((step) => stepRow(step, plan));
  const fixed = table(
    rows.slice(0, MOST_ROWS).map((row) => [...row.slice(0, -1), ""]),
    0,
  );
  const room = columnsAfter(2) || Infinity;
  if (fixed.split("\n").every((line) => widthOf(line) <= room)) return rows;
  return rows.map(([layer = "", id = "", ...rest]) => [layer, id, rest.filter(Boolean).join("; ")]);
}

function stepRow(planned: PlannedStep, plan: Plan): string[] {
  const { step, depth, layer, estimate } = planned;
  return [
    depth === 0 && plan.layers[layer]?.[0] === step.id ? String(layer + 1) : "",
    "  ".repeat(depth) + oneLine(step.id),
    step.action.type,
    estimate.seconds > 0 ? duration(estimate.seconds) : "",
    estimate.tokens > 0 ? count(estimate.tokens, "token") : "",
    stepWords(planned, oneLine),
  ];
}
