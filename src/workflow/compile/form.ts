// The "Run workflow" form. No field is `required`: a dispatch that continues a run gives the run's id alone.

import { oneLine } from "../../base/text/plain.js";
import type { Input, Json } from "../language/model.js";
import { asText, own } from "../language/values.js";
import { MORE_INPUTS, RUN_INPUT } from "./wiring.js";

const MAX_FIELDS = 25;
const FIELD_NAME = /^(?!__|baton-)[a-z_][\w-]{0,98}$/i;

export function dispatchForm(inputs: Input[], defaults: Record<string, Json>): Record<string, Json> {
  // GitHub ignores the case of a field's name, so of two that differ only in that, one gets a field.
  const byName = new Map(inputs.map((input) => [input.name.toLowerCase(), input]));
  const named = [...byName.values()].filter(({ name }) => FIELD_NAME.test(name));
  const shown = named.length === inputs.length && inputs.length < MAX_FIELDS ? named : named.slice(0, MAX_FIELDS - 2);
  const rest = inputs.filter((input) => !shown.includes(input)).map(({ name }) => name);
  return {
    ...Object.fromEntries(shown.map((input) => [input.name, field(input, own(defaults, input.name) ?? input.default)])),
    ...(rest.length > 0 && { [MORE_INPUTS]: { description: plain(`A JSON object with any of: ${rest.join(", ")}`) } }),
    [RUN_INPUT]: { description: "Continue this run (leave empty to start one)" },
  };
}

/** Text that GitHub will not read as an expression. */
export function plain(text: string): string {
  return oneLine(text).replaceAll("${{", "$ {{");
}

function field(input: Input, preset: Json | undefined): Json {
  const hasPreset = preset !== undefined && preset !== null;
  const isNeeded = input.required && !hasPreset;
  const described = (...notes: string[]) => {
    const all = [...(isNeeded ? ["required"] : []), ...notes].join("; ");
    return { description: plain(`${input.description || input.name}${all && ` (${all})`}`) };
  };
  // A field that is left empty gets its default from the action, so one that the form would spoil is left out.
  const shown = hasPreset && fitsForm(asText(preset)) ? { default: asText(preset) } : undefined;
  const options = input.options && [...new Set(input.options.map(asText))];

  // A menu or a tick box always sends a value, so neither suits an input that may be left out.
  if (options?.every(fitsForm) && (shown ? options.includes(shown.default) : isNeeded)) {
    return { ...described(), type: "choice", options, ...shown };
  }
  if (options) return { ...described(`one of ${options.join(", ")}`), ...shown };
  if (input.type === "boolean" && typeof preset === "boolean")
    return { ...described(), type: "boolean", default: preset };
  if (input.type === "number" && typeof preset === "number") return { ...described(), type: "number", default: preset };
  const hints = { string: [], number: ["a number"], boolean: ["true or false"], json: ["JSON"], list: ["a JSON list"] };
  return { ...described(...hints[input.type]), ...shown };
}

function fitsForm(text: string): boolean {
  return text !== "" && plain(text) === text;
}
