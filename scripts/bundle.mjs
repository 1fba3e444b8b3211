// Bundles lib/ into dist/: the CLI in chunks that load when a command needs them, and the action as one file.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import ncc from "@vercel/ncc";
import { transform } from "esbuild";

process.chdir(`${import.meta.dirname}/..`);
const STAGE = "build/eager";

async function bundle(entry, folder) {
  // Node starts CommonJS sooner than ES modules. ncc would minify only the entry.
  const options = {
    esm: false,
    cache: false,
    quiet: true,
    license: "licenses.txt",
    filterAssetBase: resolve(STAGE, "none"),
  };
  const { code, assets } = await ncc(resolve(entry), options);
  mkdirSync(folder, { recursive: true });
  const files = {
    ...Object.fromEntries(Object.entries(assets).map(([name, { source }]) => [name, source])),
    "index.js": code,
  };
  for (const [name, source] of Object.entries(files)) {
    const minify = { minify: true, legalComments: "none", target: "node20", lineLimit: 500 };
    const content = name.endsWith(".js") ? (await transform(String(source), minify)).code : source;
    writeFileSync(join(folder, name), content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
  }
  writeFileSync(join(folder, "package.json"), '{ "type": "commonjs" }\n');
  return Object.keys(files);
}

/** A copy of lib/ whose `import()` calls make no chunks. */
function stageEagerly() {
  rmSync(STAGE, { recursive: true, force: true });
  cpSync("lib", STAGE, { recursive: true });
  for (const name of readdirSync(STAGE, { recursive: true }).filter((path) => path.endsWith(".js"))) {
    const path = join(STAGE, name);
    writeFileSync(
      path,
      readFileSync(path, "utf8").replace(/\bimport\((?="[^"]+"\))/g, 'import(/* webpackMode: "eager" */ '),
    );
  }
}

rmSync("dist", { recursive: true, force: true });
await bundle("lib/cli/main.js", "dist/cli");
stageEagerly();
const scripts = (await bundle(`${STAGE}/action/main.js`, "dist/action")).filter((name) => name.endsWith(".js"));
if (scripts.length > 1) throw new Error(`the action must be one file, and is ${scripts.join(", ")}`);
