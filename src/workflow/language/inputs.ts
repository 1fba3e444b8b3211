import { UserError } from "../../base/errors.js";
import { compareNumbers, isNumeric, writeJson } from "../../base/json.js";
import type { Route } from "./data-file.js";
import type { Input, Json, Workflow } from "./model.js";
import { parseBoolean, parseExactNumber } from "./scalars.js";
import { didYouMean } from "./suggest.js";
import { asText, parseExactJson } from "./values.js";

const WANTED: Record<Input["type"], string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  json: "JSON",
  list: "a list",
};

/** A value for every input: the given one, else baton.yaml's default, else the workflow's, else null if optional. */
export function bindInputs(
  workflow: Workflow,
  given: Record<string, Json>,
  defaults: Record<string, Json> = {},
): Record<string, Json> {
  const names = new Set(workflow.inputs.map(({ name }) => name));
  const unknown = Object.keys(given).find((name) => !names.has(name));
  if (unknown !== undefined) {
    const hint = names.size > 0 ? didYouMean(unknown, names) : "It takes no inputs.";
    throw new UserError(`${workflow.name} has no input "${unknown}"`, hint);
  }

  const missing: Input[] = [];
  const bound = workflow.inputs.map((input): [string, Json] => {
    const value = chosenValue(input, given, defaults);
    if (value === null) {
      if (input.required) missing.push(input);
      return [input.name, null];
    }
    const result = fitInput(input, value);
    if ("fault" in result) throw new UserError(result.fault, result.fix);
    return [input.name, result.value];
  });
  if (missing.length > 0) {
    const listed = missing.map(({ name, description }) => `"${name}"${description ? ` (${description})` : ""}`);
    throw new UserError(
      `${workflow.name} needs the input${missing.length > 1 ? "s" : ""} ${listed.join(", ")}`,
      `Add ${missing.map(({ name }) => `--input ${name}=...`).join(" ")}`,
    );
  }
  return Object.fromEntries(bound);
}

/** Whether a place in a file of inputs holds text. A number input reads its own from that. */
export function isInputText({ inputs }: Workflow, [name, ...inside]: Route): boolean {
  const isJson = inputs.some((input) => input.name === name && input.type === "json");
  return !isJson && inside.every((key) => typeof key === "number");
}

export function chosenValue(
  input: Input,
  given: Record<string, Json | undefined>,
  defaults: Record<string, Json>,
): Json {
  return valueIn(given, input) ?? valueIn(defaults, input) ?? input.default ?? null;
}

/** A form's empty field is no value, unless the input is free text. */
function valueIn(values: Record<string, Json | undefined>, input: Input): Json | undefined {
  const value = Object.hasOwn(values, input.name) ? values[input.name] : undefined;
  return value === "" && (input.type !== "string" || input.options) ? undefined : value;
}

/** The value in the input's own type, or why it does not fit. */
export function fitInput(input: Input, value: Json): { value: Json } | { fault: string; fix: string } {
  const typed = convert(input.type, value);
  const shown = writeJson(value).slice(0, 80);
  if (typed === undefined) {
    const example = { string: "text", number: "3", boolean: "true", json: '{"a": 1}', list: '["a", "b"]' }[input.type];
    return {
      fault: `the input "${input.name}" must be ${WANTED[input.type]}, not ${shown}`,
      fix: `Give a value such as ${example}.`,
    };
  }
  if (isNumeric(typed) && input.options?.some((option) => isNumeric(option) && compareNumbers(option, typed) === 0))
    return { value: typed };
  const options = input.options?.map(asText);
  const chosen = input.type === "list" && Array.isArray(typed) ? typed : [typed];
  const stray = options && chosen.map(asText).find((choice) => !options.includes(choice));
  if (options === undefined || stray === undefined) return { value: typed };
  return {
    fault: `the input "${input.name}" must be one of ${options.join(", ")}, not "${stray.slice(0, 80)}"`,
    fix: didYouMean(stray, options),
  };
}

function convert(type: Input["type"], value: Json): Json | undefined {
  switch (type) {
    case "string":
      return asText(value);
    case "number":
      return isNumeric(value) ? value : parseExactNumber(asText(value));
    case "boolean":
      return parseBoolean(asText(value));
    case "json":
      if (typeof value !== "string") return value;
      // Text that only looks like the start of JSON is a slip. Other text is a JSON string already.
      return /^\s*[[{]/.test(value) ? parseExactJson(value) : (parseExactJson(value) ?? value);
    case "list":
      if (typeof value !== "string") return Array.isArray(value) ? value : [value];
      if (value.trimStart().startsWith("[")) return parseExactJson(value);
      return value.split(value.trim().includes("\n") ? "\n" : ",").flatMap((item) => item.trim() || []);
  }
}
