// The shapes of the registry's stored formats.
import { amount, list, record, text, writeValidators } from "../stored-schema.mjs";

const name = { type: "string", pattern: "^[a-z0-9][a-z0-9-]{0,63}$" };
const login = { type: "string", pattern: "\\S" };
const sha256 = { type: "string", pattern: "^[0-9a-f]{64}$" };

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
          { owner: text, co_owners: list(text), builtin: { type: "boolean" }, issue: amount },
        ),
      ),
    },
    { builtins: { type: "boolean" } },
  ),
  isOwnerFile: record({ owner: login }, { co_owners: list(login) }),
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

writeValidators("registry-formats", schemas);
