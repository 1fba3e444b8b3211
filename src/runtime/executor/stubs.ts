// The answers of a rehearsal, as people write them.

import { UserError } from "../../base/errors.js";
import type { Stub } from "../../engine/events.js";
import { holdsApproval } from "../../engine/shape.js";
import type { Route } from "../../workflow/language/data-file.js";
import { isGitHubValue } from "../../workflow/language/github-values.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { parseBoolean, parseNumber } from "../../workflow/language/scalars.js";
import { didYouMean } from "../../workflow/language/suggest.js";
import { preparationsOfParts, walk } from "../../workflow/language/tree.js";
import { asText, isRecord } from "../../workflow/language/values.js";

/** `files` alone does not make a stub, since many a JSON answer has that key. */
const TELLING_KEYS = ["output", "fail", "tokens"];
const KEYS = [...TELLING_KEYS, "files"];

/** Whether a place in a file of stubs holds text, and is not inside a JSON answer. */
export function isStubText([, ...route]: Route): boolean {
  const [key, ...inside] = typeof route[0] === "number" ? route.slice(1) : route;
  return key === undefined || key === "files" || (inside.length === 0 && (key === "output" || key === "fail"));
}

/** `where` names the file in errors. `ignored` are the stubs that would stand for an approval, which none may. */
export function readStubs(
  value: Json,
  workflow: Workflow,
  where: string,
): { stubs: Record<string, Stub[]>; ignored: string[] } {
  if (value !== null && !isRecord(value))
    throw new UserError(`${where} must map step ids to answers`, "For example: review: APPROVED");
  const visits = [...walk(workflow.steps)];
  const steps = new Map([
    ...visits.map(({ step }) => [step.id, step] as const).reverse(),
    ...visits.map(({ path, step }) => [path, step] as const),
  ]);
  const ignored: string[] = [];
  const entries = Object.entries(value ?? {}).map(([id, answers]): [string, Stub[]] => {
    const step = steps.get(id);
    if (
      !step &&
      !isGitHubValue(id) &&
      !(id === "prepare" && (workflow.prepare || preparationsOfParts(workflow).length > 0))
    ) {
      throw new UserError(
        `${where}: ${workflow.name} has no step "${id}"`,
        didYouMean(id, [...steps.keys()], "`baton plan` lists the steps."),
      );
    }
    if (step && holdsApproval(step)) ignored.push(id);
    const list = Array.isArray(answers) && answers.length > 0 ? answers : [answers];
    const stubs = list.map((answer) => stubOf(answer, `${where}: the stub for ${id}`));
    const options = step?.action.type === "user_input" ? step.action.options : [];
    const stray = stubs.find(({ output, fail }) => options.length > 0 && !fail && !options.includes(output));
    if (stray)
      throw new UserError(`${where}: "${stray.output}" is not an option of ${id}`, didYouMean(stray.output, options));
    return [id, stubs];
  });
  return { stubs: Object.fromEntries(entries), ignored };
}

function stubOf(answer: Json, where: string): Stub {
  // A mapping with none of a stub's keys is itself the answer, as JSON.
  if (!isRecord(answer) || !TELLING_KEYS.some((key) => Object.hasOwn(answer, key))) return { output: asText(answer) };
  const stray = Object.keys(answer).find((key) => !KEYS.includes(key));
  if (stray !== undefined) throw new UserError(`${where} has the unknown key "${stray}"`, didYouMean(stray, KEYS));
  const { output = "", fail = null, tokens = null, files } = answer;
  const count = tokens === null ? undefined : parseNumber(asText(tokens));
  if (tokens !== null && !(count !== undefined && count >= 0))
    throw new UserError(`${where} has tokens that are not a number`, "For example: tokens: 1200");
  const fails = fail === null ? false : (parseBoolean(asText(fail)) ?? asText(fail));
  if (files !== undefined && !isRecord(files))
    throw new UserError(`${where} has files that are not a mapping`, "For example: files: {notes.txt: some text}");
  return {
    output: asText(output),
    fail: fails === true ? "its stub says to fail" : fails || undefined,
    tokens: count,
    files: files && Object.fromEntries(Object.entries(files).map(([path, text]) => [path, asText(text)])),
  };
}
