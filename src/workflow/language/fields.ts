// Checks each field that a reference reads against what its step is known to give, and marks the optional ones.
import { type Form, listForm, loosened, objectForm, schemaForm, unknownForm } from "./forms.js";
import type { Json, Reference, Step, Workflow } from "./model.js";
import { quoted, type Range, type Source } from "./source.js";
import { didYouMean } from "./suggest.js";
import { type Visit, walk } from "./tree.js";

export interface FieldRead {
  reference: Reference & { kind: "step" | "item" };
  /** The id of the step whose output is read, or whose item. */
  owner: string;
  at: () => Range;
}

function closedSchema(required: string[], optional: string[] = [], inner: Record<string, Json> = {}): Json {
  const properties = Object.fromEntries([...required, ...optional].map((name) => [name, inner[name] ?? {}]));
  return { type: "object", additionalProperties: false, required, properties };
}

const ISSUE_FIELDS = "issue_id page_or_module severity tags suggested_fix blocker owner_role source_reviewers".split(
  " ",
);
const ISSUE_EXTRAS = ["summary", "file", "line", "end_line", "suggestion"];
const REVIEW = { type: "array", items: closedSchema(ISSUE_FIELDS, ISSUE_EXTRAS) };
const TRACKED = {
  type: "array",
  items: closedSchema([...ISSUE_FIELDS, "status", "first_round", "reported_by"], [...ISSUE_EXTRAS, "fixed_round"]),
};
const MERGED_REVIEWS = closedSchema(["approved", "round", "issues", "fixed", "reviewers"], [], {
  issues: TRACKED,
  fixed: TRACKED,
  reviewers: { type: "array", items: closedSchema(["step"], ["fault"]) },
});

export function checkFields(source: Source, steps: Step[], reads: FieldRead[]): void {
  if (reads.length === 0) return;
  const visits = ownVisits(steps);
  for (const { reference, owner, at } of reads) {
    const visit = visits.get(owner);
    if (!visit) continue;
    let form = reference.kind === "item" ? itemForm(visit, visits) : outputForm(visit.step);
    for (const [index, name] of reference.path.entries()) {
      const field = form(name);
      if ("fault" in field) {
        const holder = [reference.kind === "item" ? "item" : `${owner}.output`, ...reference.path.slice(0, index)];
        report(source, at(), holder.join("."), name, field);
        break;
      }
      if (field.optional) reference.optional = [...(reference.optional ?? []), index];
      form = field.form;
    }
  }
}

function report(source: Source, at: Range, holder: string, name: string, field: { fault: string; known: string[] }) {
  const choices = field.known.length > 0 ? didYouMean(name, field.known) : `Write {{${holder}}}.`;
  if (field.fault === "ruled-out") source.error(at, "unknown-field", `${holder} has no field ${quoted(name)}`, choices);
  else source.warn(at, "unlisted-field", `the schema of ${holder} does not list ${quoted(name)}`, choices);
}

/** The steps of one file, by id. */
function ownVisits(steps: Step[]): Map<string, Visit> {
  const isOwn = ({ step, parents }: Visit) =>
    parents.every(
      (parent, index) => parent.action.type !== "workflow" || parent.standIn === (parents[index + 1] ?? step),
    );
  return new Map([...walk(steps)].filter(isOwn).map((visit) => [visit.step.id, visit]));
}

function outputForm(step: Step): Form {
  const single = singleForm(step);
  const form = step.forEach ? listForm(single) : single;
  // A stand-in's output, a degraded one and that of a container's fallback need not have the step's own form.
  const mayDiffer = step.standIn || step.degrade || (step.fallbacks.length > 0 && !step.output.schema);
  return mayDiffer ? loosened(form) : form;
}

function singleForm({ action, output }: Step): Form {
  if (action.type === "merge_reviews") return schemaForm(MERGED_REVIEWS);
  if (output.schema) return schemaForm(output.schema === "review" ? REVIEW : output.schema);
  if (action.type === "parallel" && action.steps.length > 0)
    return objectForm(new Map(action.steps.map((child) => [child.id, () => outputForm(child)])));
  if (action.type === "workflow" && action.workflow.outputs.length > 0) return declaredForm(action.workflow);
  // The last step speaks for these, unless it is skipped.
  const last = action.type === "workflow" ? action.workflow.steps.at(-1) : "steps" in action && action.steps.at(-1);
  return last ? loosened(outputForm(last)) : unknownForm;
}

function declaredForm({ outputs, steps }: Workflow): Form {
  const formOf = ([only, ...more]: (string | Reference)[]) =>
    typeof only === "object" && more.length === 0 ? referenceForm(only, [], ownVisits(steps)) : unknownForm;
  return objectForm(new Map(outputs.map(({ name, value }) => [name, () => formOf(value.parts)])));
}

function itemForm({ step, parents }: Visit, visits: Map<string, Visit>): Form {
  const items = step.forEach?.items;
  return !items || Array.isArray(items) ? unknownForm : inside(referenceForm(items, parents, visits), "0");
}

/** `around` are the steps that hold the reader. From outside a `for_each`, a step in it gives a list. */
function referenceForm(reference: Reference, around: Step[], visits: Map<string, Visit>): Form {
  const target = reference.kind === "step" && reference.field === "output" && visits.get(reference.step);
  if (!target) return unknownForm;
  const form = reference.path.reduce(inside, outputForm(target.step));
  return target.parents.some((parent) => parent.forEach && !around.includes(parent)) ? listForm(form) : form;
}

function inside(form: Form, name: string): Form {
  const field = form(name);
  return "form" in field ? field.form : unknownForm;
}
