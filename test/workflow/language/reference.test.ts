// What is made from the key tables. `npx vitest run test/workflow/language -u` writes it again.
import { readdirSync, readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { editorSchema } from "../../../scripts/json-schema.mjs";
import { settingsFile } from "../../../src/workflow/language/keys/settings.js";
import { describe } from "../../../src/workflow/language/keys/shape.js";
import { workflowFile } from "../../../src/workflow/language/keys/workflow.js";
import { ROOT } from "../../support/scratch.js";

const SCHEMAS = {
  workflow: editorSchema(workflowFile, "Baton workflow"),
  settings: editorSchema(settingsFile, "Baton settings (baton.yaml)"),
};

test.each(Object.entries(SCHEMAS))("schema/%s.schema.json matches its table", async (name, schema) => {
  expect(new Ajv().validateSchema(schema)).toBe(true);
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(`../../../schema/${name}.schema.json`);
});

test("an editor accepts the built-ins and the other spellings, and marks a wrong key", () => {
  const accepts = new Ajv({ strict: false }).compile(SCHEMAS.workflow);
  const builtins = readdirSync(`${ROOT}/workflows`).filter((name) => /^[^.]+\.yaml$/.test(name));
  const older = `{name: w, version: 1.0, trigger: /go, x-a: 1, nodes: [{id: a, type: bash, depends: b, timeout: 5m,
    config: {command: x}, retry: {max: 1, on_fail: skip}}]}`;
  for (const text of [older, ...builtins.map((name) => readFileSync(`${ROOT}/workflows/${name}`, "utf8"))]) {
    expect(accepts(parse(text)) || accepts.errors).toBe(true);
  }
  expect(accepts(parse(older.replace("command", "comand")))).toBe(false);
});

const ticked = (words) => words.map((word) => `\`${word}\``).join(", ");

/** The record that a key's value is, or is a list or mapping of. */
function recordIn(shape) {
  if (shape.kind === "step") return shape.shape();
  if (shape.kind === "list" || shape.kind === "map") return recordIn(shape.item ?? shape.value);
  return shape.kind === "record" ? shape : undefined;
}

const titleOf = ({ noun }) =>
  noun === "baton.yaml" ? noun : noun.replace(/^(?:an? )?(.)/, (_, first) => first.toUpperCase());

function valueInWords(shape) {
  if (shape.kind === "choice") return ticked(shape.values);
  if (shape.kind === "duration") return "time";
  if (shape.kind === "list") return `list of ${valueInWords(shape.item)}`;
  if (shape.kind === "map") return shape.value.kind === "any" ? "mapping" : `names to ${valueInWords(shape.value)}`;
  if (shape.kind === "either") return `${valueInWords(shape.first)}, or ${valueInWords(shape.second)}`;
  const record = recordIn(shape);
  return record
    ? `[${titleOf(record).toLowerCase()}](#${titleOf(record).toLowerCase().replace(" ", "-")})`
    : describe(shape).replace(/^a /, "");
}

function row([name, { shape, about, also, required, only, default: usual }], everyType) {
  const others = everyType.filter((type) => !only?.includes(type));
  const notes = [
    required && "Required.",
    about,
    only && others.length > 0 && (others.length < only.length ? `Not for ${ticked(others)}.` : `For ${ticked(only)}.`),
    also && `Also spelt ${ticked(also)}.`,
  ];
  return `| \`${name}\` | ${valueInWords(shape)} | ${usual ?? ""} | ${notes.filter(Boolean).join(" ")} |`;
}

function sections(record, seen, level) {
  if (seen.has(record)) return [];
  seen.add(record);
  const keys = Object.entries(record.keys);
  const table = ["| Key | Value | Default | Meaning |", "|---|---|---|---|"];
  const types = record.keys.type?.shape.values ?? [];
  const names = ticked(Object.keys(record.keys));
  const body =
    {
      Permissions: `Each of these is \`read\`, \`write\` or \`none\`: ${names}.`,
      Fallback: `A fallback is written like a [step](#step) of one of these types: ${ticked(types)}.\n\nIt takes the keys ${names}.`,
    }[titleOf(record)] ?? [...table, ...keys.map((key) => row(key, types))].join("\n");
  const inner = keys.flatMap(([, { shape }]) => recordIn(shape) ?? []);
  return [`${level} ${titleOf(record)}`, body, ...inner.flatMap((next) => sections(next, seen, "###"))];
}

test("docs/keys.md matches the tables", async () => {
  const seen = new Set();
  const page = [
    "# Keys",
    "<!-- Made from src/workflow/language/keys by `npx vitest run test/workflow/language -u`. -->",
    `Every key of a workflow file and of baton.yaml. [The language](language.md) shows how they fit together. A time is
seconds or a duration such as \`5m\` or \`1h30m\`. One value may stand where a list is expected. Keys that start with
\`x-\` are ignored, and any other unknown key is an error.`,
    ...[workflowFile, settingsFile].flatMap((file) => sections(file, seen, "##")),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot("../../../docs/keys.md");
});
