// Builds lib/, which the tests run: the CLI and the action, each as one file. It checks no types.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { build } from "esbuild";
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

/** Node reads a file several times faster if it is all ASCII. esbuild escapes strings, but not regular expressions. */
const ascii = (code) =>
  code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

rmSync("lib", { recursive: true, force: true });
for (const { path, text } of outputFiles) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, ascii(text));
}
writeFileSync("lib/package.json", '{ "type": "commonjs" }\n');
