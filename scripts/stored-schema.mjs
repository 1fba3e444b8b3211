// For the shapes of stored formats, which are compiled ahead so that no command pays for starting ajv.
import { writeFileSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";

export const text = { type: "string" };
export const amount = { type: "integer", minimum: 0 };
export const list = (items, minItems = 0) => ({ type: "array", items, minItems });

/** Unknown fields are allowed: a later Baton may add some without changing the format's version. */
export const record = (required, optional = {}) => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

/** Writes src/generated/<module>.ts, which exports a validator for each schema. */
export function writeValidators(module, schemas, shared = {}) {
  const options = { allowUnionTypes: true, inlineRefs: false, code: { source: true, esm: true } };
  const ajv = new Ajv({ schemas: { ...shared, ...schemas }, ...options });
  const code = standalone(ajv, Object.fromEntries(Object.keys(schemas).map((id) => [id, id])));
  writeFileSync(`src/generated/${module}.ts`, `// @ts-nocheck\n${code}\n`);
}
