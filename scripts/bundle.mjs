// Bundles tsc's modules into dist/: the CLI in chunks that load when a command needs them, and the action as one file.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import ncc from "@vercel/ncc";
import { transform } from "esbuild";
import { ascii } from "./ascii.mjs";

process.chdir(`${import.meta.dirname}/..`);
const LOAD_CHUNK = 'require("./" + __nccwpck_require__.u(chunkId))';

/** Gives each file's text by its name. */
async function bundle(entry) {
  // Node starts CommonJS sooner than ES modules. ncc would minify only the entry.
  const options = { esm: false, cache: false, quiet: true, license: "licenses.txt", filterAssetBase: resolve("none") };
  const { code, assets } = await ncc(resolve(entry), options);
  const files = Object.entries(assets).map(([name, { source }]) => [name, String(source)]);
  return { ...Object.fromEntries(files), "index.js": code, "package.json": '{ "type": "commonjs" }\n' };
}

/** ncc makes a chunk for each `import()`, a library's too. Here each becomes a function in the entry. */
function inOneFile({ "index.js": entry, ...others }) {
  const files = Object.entries(others);
  const chunks = files.flatMap(([name, code]) =>
    name.endsWith(".js") ? `${JSON.stringify(name)}(exports) {\n${code}\nreturn exports; }` : [],
  );
  if (!entry.includes(LOAD_CHUNK)) throw new Error(`ncc no longer loads chunks with ${LOAD_CHUNK}`);
  const code = entry.replace(LOAD_CHUNK, "__chunks__[__nccwpck_require__.u(chunkId)]({})");
  return {
    ...Object.fromEntries(files.filter(([name]) => !name.endsWith(".js"))),
    "index.js": `const __chunks__ = {${chunks.join(",\n")}};\n${code}`,
  };
}

/**
 * V8 parses an arrow function twice: to find its end, and when it is called. A function in parentheses is compiled at
 * once, and every module of a chunk that is loaded is called.
 */
function compiledOnce(code) {
  return code.replace(/^\/\*\*\*\/ \((\([^()]*\)) => \{$/gm, "/***/ (function$1 {");
}

async function write(folder, files) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, source] of Object.entries(files)) {
    const minify = { minify: true, legalComments: "none", target: "node20", lineLimit: 500 };
    const content = name.endsWith(".js") ? ascii((await transform(compiledOnce(source), minify)).code) : source;
    writeFileSync(join(folder, name), content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

// ncc uses one core, so a second process makes the action meanwhile.
if (process.argv[2] === "action") {
  await write("dist/action", inOneFile(await bundle("build/modules/action/main.js")));
} else {
  const action = once(fork(import.meta.filename, ["action"]), "exit");
  await write("dist/cli", await bundle("build/modules/cli/start.js"));
  const [code] = await action;
  process.exitCode = code ?? 1;
}
