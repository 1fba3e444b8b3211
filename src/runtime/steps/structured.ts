import type { ErrorObject, ValidateFunction } from "ajv";
import { messageOf, UserError } from "../../base/errors.js";
import { withPlainNumbers } from "../../base/json.js";
import { parseValue, splitBareValue, splitFences } from "../../workflow/language/embedded.js";
import type { Json, OutputSpec } from "../../workflow/language/model.js";
import { asText, parseExactJson } from "../../workflow/language/values.js";
import { readReview } from "./review.js";

export type Structured = { data: Json; blockers?: number } | { fault: string };

const FAULTS_SHOWN = 5;
const validators = new Map<string, ValidateFunction>();

/** The value in an answer, checked against a schema. With no schema any JSON will do. */
export async function readStructured(text: string, schema: OutputSpec["schema"]): Promise<Structured> {
  if (schema === "review") {
    const review = readReview(text);
    if ("fault" in review) return review;
    return { data: review.issues, blockers: review.issues.filter(({ blocker }) => blocker).length };
  }
  const validate = schema && (await validatorFor(schema));
  let fault: string | undefined;
  for (const data of valuesIn(text, schema !== undefined)) {
    if (data === undefined) continue;
    if (!validate || validate(withPlainNumbers(data))) return { data };
    fault ??= `the answer does not fit the schema: ${validate.errors?.slice(0, FAULTS_SHOWN).map(describe).join("; ")}`;
  }
  return { fault: fault ?? "the answer is not valid JSON" };
}

/** The likeliest reading first. "Sorry: I cannot" is valid YAML, so unfenced YAML needs a schema to vouch for it. */
function* valuesIn(text: string, bareYaml: boolean): Generator<Json | undefined> {
  const whole = parseExactJson(text);
  if (whole !== undefined) return yield whole;
  const { blocks, prose } = splitFences(text);
  for (const block of blocks.toReversed()) {
    yield parseValue(block);
    // What comes before the last JSON is a draft or an example, however well it fits.
    if (/^\s*[[{]/.test(block)) return;
  }
  yield parseExactJson(splitBareValue(prose)?.block ?? "");
  yield parseExactJson(prose.slice(prose.search(/[[{]/), Math.max(prose.lastIndexOf("}"), prose.lastIndexOf("]")) + 1));
  if (bareYaml || /^(- |\w+:.*\n\s*(\w+:|- ))/.test(text)) yield parseValue(text);
}

/** Throws if the schema itself is wrong, which no answer can mend. */
export async function validatorFor(schema: { [key: string]: Json }): Promise<ValidateFunction> {
  const key = JSON.stringify(schema);
  const known = validators.get(key);
  if (known) return known;
  // With `$async`, ajv would return a promise, and every answer would seem to fit.
  const { $schema = null, $async: _, ...rules } = schema;
  const older = /draft-0|2019/.test(asText($schema)) || Array.isArray(rules.items);
  const Ajv = (await import("./schema-drafts.js"))[older ? "Ajv2019" : "Ajv2020"];
  try {
    const options = { strict: false, allErrors: true, validateFormats: false, ownProperties: true };
    const validate = new Ajv(options).compile(Object(withPlainNumbers(rules)));
    validators.set(key, validate);
    return validate;
  } catch (cause) {
    throw new UserError(`output.schema is not a valid JSON Schema: ${messageOf(cause)}`, undefined, { cause });
  }
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  return `${instancePath || "the value"} ${message}${detail === undefined ? "" : ` (${JSON.stringify(detail)})`}`;
}
