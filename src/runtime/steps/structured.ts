import type { ErrorObject, ValidateFunction } from "ajv";
import { messageOf, UserError } from "../../base/errors.js";
import { withPlainNumbers } from "../../base/json.js";
import { isSameJson } from "../../workflow/language/comparisons.js";
import type { Json, OutputSpec } from "../../workflow/language/model.js";
import { asText } from "../../workflow/language/values.js";
import { readingsOf } from "./readings.js";
import { readReview } from "./review.js";

export type Structured = { data: Json; blockers?: number } | { fault: string };

const FAULTS_SHOWN = 5;
const NOT_JSON = "the answer is not valid JSON";
const SEVERAL = "the answer holds several values, and it is not clear which is meant; give the one value alone";
const validators = new Map<string, ValidateFunction>();

/** The value in an answer, checked against a schema. With no schema any JSON will do. */
export async function readStructured(text: string, schema: OutputSpec["schema"]): Promise<Structured> {
  if (schema === "review") {
    const review = readReview(text);
    if ("fault" in review) return review;
    return { data: review.issues, blockers: review.issues.filter(({ blocker }) => blocker).length };
  }
  const validate = schema && (await validatorFor(schema));
  const fitting: Json[] = [];
  let fault: string | undefined;
  for (const { data, isFirm } of readingsOf(text, schema)) {
    if (data === undefined) return { fault: NOT_JSON };
    if (!validate || validate(withPlainNumbers(data))) {
      fitting.push(data);
      continue;
    }
    const misfit = `the answer does not fit the schema: ${validate.errors?.slice(0, FAULTS_SHOWN).map(describe).join("; ")}`;
    if (isFirm) return { fault: misfit };
    fault ??= misfit;
  }
  const [data] = fitting;
  if (data === undefined) return { fault: fault ?? NOT_JSON };
  return fitting.every((other) => isSameJson(data, other)) ? { data } : { fault: SEVERAL };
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
