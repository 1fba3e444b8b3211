// The shapes of the registry's stored formats, compiled ahead so that no command pays for starting ajv.
// Unknown fields are allowed: a later Baton may add some without changing `format`.
import { writeFileSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";

const text = { type: "string" };
const amount = { type: "integer", minimum: 0 };
const name = { type: "string", pattern: "^[a-z0-9][a-z0-9-]{0,63}$" };
const sha256 = { type: "string", pattern: "^[0-9a-f]{64}$" };
const list = (items, minItems = 0) => ({ type: "array", items, minItems });
const record = (required, optional = {}) => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const schemas = {
  isIndex: record(
    {
      workflows: list(
        record(
          {
            name,
            version: text,
            description: text,
            tags: list(text),
            commands: list(text),
            powers: list(text),
            rating: { type: ["number", "null"], minimum: 1, maximum: 5 },
            ratings: amount,
            installs: amount,
            versions: list(record({ version: text, sha256: text }, { files: list(text, 1) }), 1),
          },
          { owner: text, builtin: { type: "boolean" }, issue: amount },
        ),
      ),
    },
    { builtins: { type: "boolean" } },
  ),
  isOwnerFile: record({ owner: { type: "string", pattern: "\\S" } }),
  isLock: record({
    packages: {
      type: "object",
      propertyNames: name,
      additionalProperties: record(
        { sha256, files: { type: "object", additionalProperties: sha256 } },
        { version: text, registry: text },
      ),
    },
  }),
  isManifest: record({
    name,
    versions: list(
      record(
        { name, sha256, path: text, files: list(text, 1) },
        { version: text, commit: text, author: text, date: text, message: text },
      ),
      1,
    ),
  }),
};

const ajv = new Ajv({ schemas, allowUnionTypes: true, code: { source: true, esm: true } });
const code = standalone(ajv, Object.fromEntries(Object.keys(schemas).map((id) => [id, id])));
writeFileSync("src/generated/registry-formats.ts", `// @ts-nocheck\n${code}\n`);
