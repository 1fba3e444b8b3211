// Builds lib/, which the tests run: the CLI and the action, each as one file. It checks no types.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";
import { ascii } from "./ascii.mjs";
import "./generate.mjs";

const { outputFiles } = await build({
  entryPoints: ["src/cli/main.ts", "src/action/main.ts"],
  outdir: "lib",
  write: false,
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  legalComments: "none",
});

rmSync("lib", { recursive: true, force: true });
for (const { path, text } of outputFiles) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, ascii(text));
}
writeFileSync("lib/package.json", '{ "type": "commonjs" }\n');
