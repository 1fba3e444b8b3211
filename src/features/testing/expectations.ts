// How a run differs from what a case expects of it.

import { resolve } from "node:path";
import { writeJson } from "../../base/json.js";
import { type RunJson, runJson, type StepJson } from "../../report/run-json.js";
import type { Run } from "../../runtime/journal/run.js";
import { isSameJson } from "../../workflow/language/comparisons.js";
import type { Json } from "../../workflow/language/model.js";
import { asText, isRecord, parseExactJson } from "../../workflow/language/values.js";
import { readTextIfPresent } from "../../workflow/project/files.js";
import type { Expectations } from "./case-file.js";

const SHOWN = 300;
const show = (value: Json | undefined) => (value === undefined ? "nothing" : writeJson(value).slice(0, SHOWN));

export function differences(run: Run, expect: Expectations): string[] {
  const json = runJson(run);
  const waiting = json.waiting.map(({ step }) => step);
  return [
    ...statusFault(json, expect),
    ...pathFault(run, expect.path),
    ...Object.entries(expect.steps).flatMap(([id, wanted]) => stepFaults(json, id, wanted)),
    ...Object.entries(expect.outputs).flatMap(([name, wanted]) =>
      compare(`the output ${name}`, json.outputs[name], wanted),
    ),
    ...(expect.waiting ? compare("what waits", waiting.sort(), expect.waiting.toSorted()) : []),
    ...Object.entries(expect.files).flatMap(([path, wanted]) =>
      compare(`the file ${path}`, readTextIfPresent(resolve(run.workspace, path)), wanted),
    ),
  ];
}

function statusFault({ status, reason, waiting }: RunJson, expect: Expectations): string[] {
  const wanted = expect.status ?? (expect.waiting?.length ? status : "success");
  const why =
    reason ?? waiting.map(({ step, kind, prompt }) => `${step} (${kind}): ${prompt.slice(0, SHOWN)}`).join("; ");
  return status === wanted ? [] : [`the run should be ${wanted}, and is ${status}${why && `: ${why}`}`];
}

function pathFault({ journal, state }: Run, wanted: string[]): string[] {
  const taken = journal.events.flatMap((event) => {
    const isStep =
      event.type === "attempted" ||
      (event.type === "asked" && (event.kind === "approve" || event.kind === "user_input"));
    return (isStep && state.instances.get(event.key)) || [];
  });
  let from = 0;
  for (const [index, name] of wanted.entries()) {
    from = taken.findIndex(({ step, path }, at) => at >= from && (step.id === name || path === name)) + 1;
    if (from > 0) continue;
    return [
      `${name} should have acted${index > 0 ? ` after ${wanted[index - 1]}` : ""}; the path was: ${taken.map(({ step }) => step.id).join(", ")}`,
    ];
  }
  return [];
}

function stepFaults({ steps }: RunJson, id: string, wanted: Record<string, Json>): string[] {
  const step: StepJson | undefined = Object.hasOwn(steps, id)
    ? steps[id]
    : Object.values(steps).find(({ path }) => path === id);
  if (!step) return [`there is no step ${id}`];
  const { status, output, attempts, iterations, via = null } = step;
  const actual: Record<string, Json> = { status, output, attempts, iterations, via };
  return Object.entries(wanted).flatMap(([key, value]) =>
    key === "output_contains"
      ? compare(`the output of ${id}`, output, { contains: value })
      : compare(`the ${key} of ${id}`, actual[key], value),
  );
}

/** `{contains: text}` asks for a part, or for each of a list of parts. */
function compare(what: string, actual: Json | undefined, wanted: Json): string[] {
  const text = actual === undefined ? undefined : asText(actual);
  if (isRecord(wanted) && Object.keys(wanted).join() === "contains") {
    const missing = [wanted.contains ?? ""].flat().filter((part) => !text?.includes(asText(part)));
    return missing.map((part) => `${what} should contain ${show(part)}, and is ${show(actual)}`);
  }
  if (wanted === null)
    return actual === undefined || actual === null ? [] : [`${what} should be nothing, and is ${show(actual)}`];
  const isSame =
    text !== undefined && (text.trimEnd() === asText(wanted).trimEnd() || isSameJson(parseExactJson(text), wanted));
  return isSame ? [] : [`${what} should be ${show(wanted)}, and is ${show(actual)}`];
}
