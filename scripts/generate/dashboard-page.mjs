// Bundles the dashboard's page into two strings, which `baton dashboard` puts in its HTML.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const PAGE = "src/features/dashboard/page";
const LIBRARIES = ["preact", "@dagrejs/dagre"];

const { outputFiles } = await build({
  entryPoints: [`${PAGE}/main.tsx`, `${PAGE}/styles/main.css`],
  outdir: "build/page",
  write: false,
  bundle: true,
  minify: true,
  target: "es2023",
  legalComments: "none",
});
const [script, style] = outputFiles.map(({ text }) => text);

// Every written page is a copy of the libraries, so it carries their licences.
const licences = LIBRARIES.map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
const notice = `/*\n${licences.join("\n").replaceAll("\r", "")}*/\n`;
if (/<(!--|\/?script)/i.test(script))
  throw new Error("the page's script holds text that would upset a <script> element");

const constant = (name, text) => `export const ${name}: string = ${JSON.stringify(text)};\n`;
writeFileSync(
  "src/generated/dashboard-page.ts",
  constant("PAGE_SCRIPT", script + notice) + constant("PAGE_STYLE", style),
);
