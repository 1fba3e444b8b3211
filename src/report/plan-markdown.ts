import { count, duration, number } from "../base/text/amounts.js";
import { clip, code, details, fence, inline, markdownTable, sections } from "../base/text/markdown.js";
import type { Plan } from "../workflow/plan/plan.js";
import { mermaidBlock } from "./mermaid.js";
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

const MOST_ROWS = 100;

const quote = (text: string) => code(clip(text, 200));

/** The plan for a comment or a job's summary. It has no headings, so it can stand under any. */
export function planMarkdown(plan: Plan): string {
  const estimates = estimateRows(plan).map(([label = "", likely, most = "", budget = "", over]) => [
    label,
    over ? `**${likely}** ⚠️ over` : `${likely}`,
    most,
    budget,
  ]);
  const steps = plan.steps.map((planned) => [
    planned.depth === 0 ? String(planned.layer + 1) : "",
    quote(planned.path),
    planned.step.action.type,
    duration(planned.estimate.seconds),
    number(planned.estimate.tokens),
    stepWords(planned, quote),
  ]);
  const resources = plan.suggestedResources && fence(resourcesBlock(plan.suggestedResources), "yaml");
  const gates = plan.gates.map((gate) => `${quote(gate.step)}: ${gateWords(gate, quote)}`);
  const jobs = plan.jobs.map((job) => `${quote(job.id)}: ${jobWords(job, quote)}`);
  return sections(
    inline(plan.workflow.description),
    mermaidBlock(plan.workflow),
    `**Critical path:** ${some(plan.criticalPath, quote, " → ")}`,
    `**Estimate**, ${basisWords(plan)}`,
    markdownTable(["", "Likely", "All retries", "Budget"], estimates),
    resources && `Over budget: a run may pause. For 20% to spare, write:\n${resources}`,
    list("Gates", gates),
    list("Actions jobs", jobs),
    list("Notes", noteSentences(plan, quote)),
    details(
      `${count(steps.length, "step")} in ${count(plan.layers.length, "layer")}`,
      sections(markdownTable(["Layer", "Step", "Type", "Time", "Tokens", ""], steps.slice(0, MOST_ROWS)), rest(steps)),
    ),
  );
}

function rest(rows: unknown[]): string {
  return rows.length > MOST_ROWS ? `And ${number(rows.length - MOST_ROWS)} more.` : "";
}

function list(title: string, entries: string[]): string {
  const bullets = entries.slice(0, MOST_ROWS).map((entry) => `- ${entry}`);
  return entries.length > 0 ? sections(`**${title}**`, bullets.join("\n"), rest(entries)) : "";
}
