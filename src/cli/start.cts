#!/usr/bin/env node
// Starts the bundled CLI. Compiling is a third of a short command's time, so the code that V8 compiled for a command
// is kept for its next use. Node 20 has no such cache of its own.
import fs = require("node:fs");
import path = require("node:path");
import vm = require("node:vm");

/** A digest of the bundle's files, which scripts/bundle.mjs fills in. V8 itself compares only their lengths. */
declare const BUNDLE_DIGEST: string;
const WRONG_USAGE = 2;
/** Tuning slows the start, so it is kept to the commands that most often run many steps. */
const TUNED_COMMANDS = ["run", "resume"];

const command = process.argv[2] ?? "";
const uncached: { script: vm.Script; file: string }[] = [];
const folder = cacheFolder();

/** Each command has its own, because V8 compiles only the functions that are called. */
function cacheFolder(): string | undefined {
  const { XDG_CACHE_HOME, HOME, NODE_DISABLE_COMPILE_CACHE } = process.env;
  const root = XDG_CACHE_HOME || (HOME && path.join(HOME, ".cache"));
  if (NODE_DISABLE_COMPILE_CACHE || !root || !path.isAbsolute(root) || !/^[a-z-]+$/.test(command)) return undefined;
  return path.join(root, "baton", "code", `${BUNDLE_DIGEST}-${process.version}-${process.arch}`, command);
}

function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  const filename = path.join(__dirname, name);
  const file = folder && path.join(folder, name);
  const cachedData = file ? readOwn(file) : undefined;
  const source = `(function (exports, module, require, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  if (file && (!cachedData || script.cachedDataRejected)) uncached.push({ script, file });
  const loaded = { exports: {} };
  script.runInThisContext()(loaded.exports, loaded, load, __dirname);
  return loaded.exports;
}

/** It is code, so under sudo another user's is not run. */
function readOwn(file: string): Buffer | undefined {
  try {
    return fs.statSync(file).uid === process.geteuid?.() ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

function save(exitCode: number): void {
  if (!folder || uncached.length === 0 || exitCode === WRONG_USAGE) return;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const { script, file } of uncached) {
      fs.writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { flush: true });
      fs.renameSync(`${file}.${process.pid}`, file);
    }
  } catch {
    // With no cache the next start is only slower.
  }
}

/**
 * Node 20 optimises a function far sooner than later versions do, on cores that the steps could use. Cached code fits
 * only the flags that it was compiled under, so Node's own modules load before the change, and Baton's after it.
 */
function optimiseLater(): void {
  for (const name of ["child_process", "crypto", "net", "os"]) require(`node:${name}`);
  require("node:v8").setFlagsFromString("--interrupt-budget=1500000");
}

if (process.version.startsWith("v20.") && TUNED_COMMANDS.includes(command)) optimiseLater();
process.once("exit", save);
load("./main.js");
