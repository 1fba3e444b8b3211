// GitHub's own description of its API. It keeps the stand-in honest, and fills in the fields that no test cares about.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";

const path = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
const description = JSON.parse(readFileSync(path, "utf8"));
// The description leaves out how an admin's bypass is logged. This is what users report.
description.components.schemas["environment-approvals"].properties.state.enum.push("skipped");
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });
const validators = new Map();

const follow = (node) =>
  node?.$ref
    ? node.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], description)
    : node;
const jsonSchema = (holder) => follow(holder)?.content?.["application/json"]?.schema;

/** `route` is as GitHub's documentation writes it: `GET /repos/{owner}/{repo}`. */
export function operation(route) {
  const [method, template] = route.split(" ");
  const found = description.paths[template]?.[method.toLowerCase()];
  if (!found) throw new Error(`GitHub has no route ${route}`);
  return {
    usualStatus: Number(Object.keys(found.responses).find((status) => status.startsWith("2"))),
    knows: (status) => status in found.responses,
    parameters: (found.parameters ?? []).map((parameter) => follow(parameter).name),
    request: jsonSchema(found.requestBody),
    response: (status) => jsonSchema(found.responses[status]),
  };
}

/** What is wrong with `value`, if anything. */
export function mismatch(schema, value) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(standalone(schema)));
  const validate = validators.get(schema);
  return validate(value) ? undefined : ajv.errorsText(validate.errors);
}

/** A schema with only the components that it uses, and without the OpenAPI keywords that ajv refuses. */
function standalone(schema) {
  const schemas = {};
  const copy = (node) => {
    if (Array.isArray(node)) return node.map(copy);
    if (typeof node !== "object" || node === null) return node;
    const name = node.$ref?.split("/").at(-1);
    if (name && !(name in schemas)) {
      schemas[name] = {};
      schemas[name] = copy(follow(node));
    }
    const { discriminator, example, examples, ...rest } = node;
    const result = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, copy(value)]));
    if (typeof result.nullable !== "boolean" || (result.type && !result.enum)) return result;
    const { nullable, ...inner } = result;
    return nullable ? { anyOf: [{ type: "null" }, inner] } : inner;
  };
  return { ...copy(schema), components: { schemas } };
}

const BLANKS = { string: "", integer: 0, number: 0, boolean: false, array: [] };

/** `value` with a blank in each required field that it leaves out. A field that GitHub does not have throws. */
export function complete(reference, value, where = "reply") {
  const schema = follow(reference);
  if (value === null || (value === undefined && schema.nullable)) return null;
  if (schema.allOf) {
    const parts = schema.allOf.map(follow);
    const properties = Object.assign({}, ...parts.map((part) => part.properties));
    return complete(
      { type: "object", properties, required: parts.flatMap((part) => part.required ?? []) },
      value,
      where,
    );
  }
  const choices = (schema.oneOf ?? schema.anyOf)?.map(follow);
  if (choices && !schema.properties) {
    const type = Array.isArray(value) ? "array" : typeof value;
    const fits = ({ properties, ...choice }) =>
      choice.type === type && (!properties || Object.keys(value).every((key) => key in properties));
    return complete(choices.find(fits) ?? choices[0], value, where);
  }
  if (Array.isArray(value)) return value.map((item) => complete(schema.items, item, `${where}[]`));
  if (!schema.properties) return value ?? schema.enum?.[0] ?? BLANKS[schema.type] ?? {};
  const given = Object.keys(value ?? {}).filter((key) => value[key] !== undefined);
  const fields = [...new Set([...(schema.required ?? []), ...given])].map((key) => {
    if (schema.properties[key]) return [key, complete(schema.properties[key], value?.[key], `${where}.${key}`)];
    if (schema.additionalProperties || !given.includes(key)) return [key, value?.[key] ?? ""];
    throw new Error(`GitHub has no field ${where}.${key}`);
  });
  return Object.fromEntries(fields);
}
