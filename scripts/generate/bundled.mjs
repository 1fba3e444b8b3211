// The action is one file, so the built-in workflows, personas and skills are compiled into it.
// Published packages, in workflows/community, are other people's: they run only once they are installed.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

const files = readdirSync("workflows", { recursive: true })
  .filter((path) => !/^community[/\\]/.test(path) && statSync(`workflows/${path}`).isFile())
  .sort()
  .map((path) => [path.replaceAll("\\", "/"), readFileSync(`workflows/${path}`, "utf8")]);

writeFileSync(
  "src/generated/bundled.ts",
  `export const bundledFiles: ReadonlyMap<string, string> = new Map(${JSON.stringify(files)});\n`,
);
