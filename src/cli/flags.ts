// Turns the text of flags into values.

import { UsageError, UserError } from "../base/errors.js";
import { readJson } from "../base/json.js";
import { parseDataFile } from "../workflow/language/data-file.js";
import { parseDuration } from "../workflow/language/duration.js";
import { isInputText } from "../workflow/language/inputs.js";
import type { Budget, Json, Workflow } from "../workflow/language/model.js";
import { parseNumber } from "../workflow/language/scalars.js";
import { isRecord } from "../workflow/language/values.js";
import { readText } from "../workflow/project/files.js";

export interface BudgetFlags {
  maxTokens?: string;
  maxTime?: string;
  maxApiCalls?: string;
  maxCost?: string;
}

export function numberFlag(
  flag: string,
  text: string | undefined,
  { least = 0, whole = true } = {},
): number | undefined {
  if (text === undefined) return undefined;
  const value = parseNumber(text);
  if (value !== undefined && value >= least && (!whole || Number.isInteger(value))) return value;
  throw new UsageError(`${flag} takes ${whole ? "a whole number" : "a number"} of at least ${least}, not "${text}"`);
}

export function durationFlag(flag: string, text: string | undefined): number | undefined {
  const seconds = text === undefined ? undefined : parseDuration(text);
  if (text !== undefined && seconds === undefined)
    throw new UsageError(`${flag} takes seconds, or a time such as 10m, 2h or 30d, not "${text}"`);
  return seconds;
}

export function budgetFrom(flags: BudgetFlags): Partial<Budget> {
  const budget = {
    tokens: numberFlag("--max-tokens", flags.maxTokens),
    seconds: durationFlag("--max-time", flags.maxTime),
    apiCalls: numberFlag("--max-api-calls", flags.maxApiCalls),
    cost: numberFlag("--max-cost", flags.maxCost, { whole: false }),
  };
  return Object.fromEntries(Object.entries(budget).filter(([, limit]) => limit !== undefined));
}

/** `document` is a JSON object, `@` and the path of a JSON or YAML file, or the text of the workflow's first input. Each `name=value` beats it. */
export function inputsFrom(
  document: string | undefined,
  pairs: string[] = [],
  workflow?: Workflow,
): Record<string, Json> {
  const named = pairs.map((pair) => {
    const at = pair.indexOf("=");
    if (at < 1) throw new UsageError(`--input takes name=value, not "${pair}"`);
    return [pair.slice(0, at), pair.slice(at + 1)];
  });
  return { ...parseInputs(document, workflow), ...Object.fromEntries(named) };
}

function parseInputs(document = "{}", workflow?: Workflow): Record<string, Json> {
  const hint = `For example: '{"topic": "news"}', or --input topic=news`;
  const [first] = workflow?.inputs ?? [];
  // A slip in JSON, a path or `name=value` must not start a run with that as its text.
  if (first && !/^\s*\{|^@(\S*|.*\.(json|ya?ml))$|^[\w-]+=/.test(document)) return { [first.name]: document };
  let value: unknown;
  try {
    value = document.startsWith("@")
      ? parseDataFile(
          document.slice(1),
          readText(document.slice(1)),
          workflow && ((route) => isInputText(workflow, route)),
        )
      : readJson(document);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (/^[\w-]+=/.test(document))
      throw new UserError("the inputs are not valid JSON", `For one input, put --input before ${document}`);
    throw new UserError(`the inputs are not valid JSON: ${error.message}`, hint);
  }
  if (!isRecord(value)) throw new UserError("the inputs must be a JSON object", hint);
  return value;
}
