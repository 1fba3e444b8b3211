// Compiles the key tables to standalone ajv validators, so that no schema is compiled when Baton starts.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { strictSchema } from "../json-schema.mjs";

const TABLES = "src/workflow/language/keys";
const STEP_TYPES = "src/workflow/step-types";
const BUILT = "build/keys";
const TARGET = "src/generated/validators.ts";

const tables = readdirSync(TABLES).map((name) => `${TABLES}/${name}`);
const hash = createHash("sha256");
const stepTypes = readdirSync(STEP_TYPES).map((name) => `${STEP_TYPES}/${name}`);
for (const path of [
  ...tables,
  ...stepTypes,
  "scripts/json-schema.mjs",
  import.meta.filename,
  "node_modules/ajv/package.json",
]) {
  hash.update(readFileSync(path));
}
const header = `// @ts-nocheck\n// Made from ${TABLES} at ${hash.digest("hex")}\n`;

if (!existsSync(TARGET) || !readFileSync(TARGET, "utf8").startsWith(header)) {
  // Node 20 cannot import TypeScript, and the full compile needs this script's output.
  const flags = `--ignoreConfig --noCheck --module nodenext --target es2023 --rootDir src --outDir ${BUILT}`;
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags.split(" "), ...tables], {
    stdio: "inherit",
  });
  const { workflowFile } = await import(`../../${BUILT}/workflow/language/keys/workflow.js`);
  const { settingsFile } = await import(`../../${BUILT}/workflow/language/keys/settings.js`);
  const { Ajv } = await import("ajv");
  const { default: standalone } = await import("ajv/dist/standalone/index.js");

  const ajv = new Ajv({ allErrors: true, messages: false, code: { source: true, esm: true } });
  ajv.addSchema(strictSchema(workflowFile), "workflow").addSchema(strictSchema(settingsFile), "settings");
  const code = standalone(ajv, { validateWorkflow: "workflow", validateSettings: "settings" }).replace(
    'require("ajv/dist/runtime/ucs2length").default',
    "(text) => [...text].length",
  );
  if (code.includes("require(")) throw new Error("the validators need a part of ajv at run time");
  writeFileSync(TARGET, `${header}${code}\n`);
}
