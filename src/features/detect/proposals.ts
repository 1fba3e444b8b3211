// From activities to proposed workflow files.
import { Document, isSeq, visit } from "yaml";
import { oneLine } from "../../base/text/plain.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { BUILTIN, WORKFLOWS_FOLDER } from "../../workflow/language/paths.js";
import { asText } from "../../workflow/language/values.js";
import { budgetOf, suggestedResources } from "../../workflow/plan/budget.js";
import { planWorkflow } from "../../workflow/plan/plan.js";
import type { Project } from "../../workflow/project/project.js";
import { listWorkflows } from "../../workflow/project/workflows.js";
import type { Candidate } from "../../workflow/triggers/candidates.js";
import { type Activity, groupBy, type Habit, type Source } from "./activity.js";
import { repeatedSequences } from "./sequences.js";
import { repeatedTasks } from "./tasks.js";
import { rhythmOf } from "./times.js";
import { literal, Names } from "./variables.js";

export interface Proposal {
  name: string;
  mode: Habit["mode"];
  confidence: number;
  summary: string;
  schedule?: string;
  timezone?: string;
  occurrences: number;
  /** The latest occurrences, oldest first. */
  evidence: { source: Source; id: string; at: string; text: string }[];
  /** From the top of the repository. */
  path: string;
  yaml: string;
}

const MOST_EVIDENCE = 10;
const MOST_PROPOSALS = 20;

/** Best first. `activities` are oldest first. Each proposal has been loaded once, so it is valid. */
export function proposalsFrom(activities: Activity[], project: Project, known: Candidate[]): Proposal[] {
  const repeated = [...repeatedTasks(activities), ...repeatedSequences(activities)];
  const habits = [
    ...repeated.map((habit) => withRhythm(habit) ?? habit),
    ...manualRuns(activities, known).flatMap((habit) => withRhythm(habit) ?? []),
  ];
  // A draft never takes a built-in's name, as it would then stand in for it.
  const taken = new Set(listWorkflows(project).flatMap(({ name, builtin }) => (builtin ? name : [])));
  return habits
    .sort((one, other) => other.confidence - one.confidence)
    .slice(0, MOST_PROPOSALS)
    .flatMap((habit) => {
      let { name } = habit;
      for (let suffix = 2; taken.has(name); suffix++) name = `${habit.name}-${suffix}`;
      taken.add(name);
      return proposalOf({ ...habit, name }, project) ?? [];
    });
}

function withRhythm(habit: Habit): Habit | undefined {
  const rhythm = rhythmOf(habit.occurrences);
  if (!rhythm) return undefined;
  const { schedule, words, onTime, confidence } = rhythm;
  const summary = `${habit.summary}, ${words}`;
  return { ...habit, mode: "time_pattern", summary, schedule, occurrences: onTime, confidence };
}

/** The runs of each workflow that has no schedule yet. The draft calls it, so the user's file is never edited. */
function manualRuns(activities: Activity[], known: Candidate[]): Habit[] {
  const runs = activities.filter(({ source }) => source === "run");
  return groupBy(runs, ({ text }) => text).flatMap((occurrences) => {
    const found = known.find(({ workflow }) => workflow.name === occurrences[0]?.text);
    if (!found || (found.listening && found.workflow.triggers.some(({ type }) => type === "cron"))) return [];
    const { workflow, entry } = found;
    const names = new Names();
    const given = inputsToPass(workflow, occurrences, names);
    const uses = entry.startsWith(BUILTIN) ? entry : entry.slice(WORKFLOWS_FOLDER.length + 1);
    const step = { id: names.unique("run", "-"), type: "workflow", uses, ...(given ? { with: given } : {}) };
    const draft = { inputs: names.inputs, steps: [step] };
    const name = `${workflow.name.slice(0, 50)}-scheduled`;
    return { mode: "time_pattern", name, summary: `Run ${workflow.name}`, occurrences, confidence: 0, draft } as const;
  });
}

/** Those that the runs did not leave at their default. One that held a secret has to be given anew. */
function inputsToPass(workflow: Workflow, runs: Activity[], names: Names): Record<string, string> | undefined {
  const entries = workflow.inputs.flatMap(({ name, default: preset = null }) => {
    const values = runs.map(
      ({ inputs = {} }) => (Object.hasOwn(inputs, name) ? inputs[name] : undefined) ?? asText(preset),
    );
    const latest = values.at(-1) ?? "";
    if (values.every((value) => value === asText(preset))) return [];
    const isFixed = values.every((value) => value === latest) && !latest.includes("‹");
    return [[name, isFixed ? literal(latest) : names.reference(values, name)]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function proposalOf(habit: Habit, project: Project): Proposal | undefined {
  const { name, mode, summary, schedule, occurrences, draft } = habit;
  const timezone = schedule && new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const path = `${WORKFLOWS_FOLDER}/${name}.yaml`;
  const yamlWith = (resources: Record<string, number>) =>
    render({
      name,
      description: shorten(summary, 200),
      tags: ["detected"],
      ...(schedule ? { trigger: { type: "cron", schedule, ...(timezone ? { timezone } : {}) } } : {}),
      ...(Object.keys(resources).length > 0 ? { resources } : {}),
      ...(draft.inputs.length > 0 ? { inputs: draft.inputs } : {}),
      steps: draft.steps,
    });
  const { workflow } = loadWorkflow(path, (file) => (file === path ? yamlWith({}) : project.read(file)));
  // A value may have varied where a reference is not allowed, such as in bash arithmetic.
  if (!workflow) return undefined;
  const { estimate } = planWorkflow(workflow, project.settings);
  return {
    name,
    mode,
    confidence: Number(habit.confidence.toFixed(2)),
    summary: shorten(summary, 200),
    schedule,
    timezone,
    occurrences: occurrences.length,
    evidence: occurrences
      .slice(-MOST_EVIDENCE)
      .map(({ source, id, at, text }) => ({ source, id, at: new Date(at).toISOString(), text: shorten(text, 120) })),
    path,
    yaml: yamlWith(suggestedResources(estimate, budgetOf(workflow, project), workflow)),
  };
}

function shorten(text: string, length: number): string {
  const line = oneLine(text);
  return line.length > length ? `${line.slice(0, length).replace(/\p{Cs}$/u, "")}…` : line;
}

/** As a person would write it: lists of words on one line, and long lines unbroken. */
function render(file: { [key: string]: Json }): string {
  const document = new Document(file, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, { key, value }) {
      if (isSeq(value) && !["inputs", "steps"].includes(String(key))) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false }).replace(/^(?=inputs:|steps:)/gm, "\n");
}
