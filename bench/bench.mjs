// npm run bench -- [ROW...] [--workflow FILE] [--cli FILE] [--scale 0.1], after npm run bundle.
// `--scale` shrinks the rows when, fork, sharing, workspace, diff and watch, to try them. See docs/performance.md.
import { existsSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem, type } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { detect } from "./rows/detect.mjs";
import { fork } from "./rows/fork.mjs";
import { github } from "./rows/github.mjs";
import { hugeLog, largeOutputs } from "./rows/output.mjs";
import { search, versions } from "./rows/registry.mjs";
import { confined, proxy } from "./rows/sandbox.mjs";
import { longChain, longForEach, manyRuns, whenOverFanOut, wideFanOut } from "./rows/scale.mjs";
import { sharing } from "./rows/sharing.mjs";
import { spend } from "./rows/spend.mjs";
import { validate } from "./rows/start.mjs";
import { chain, fanOut, growth, uneven } from "./rows/steps.mjs";
import { watch } from "./rows/watch.mjs";
import { hugeDiff, largeRepository } from "./rows/workspace.mjs";
import { BUNDLED_CLI, git, ROOT, refuse, requireCli, scratchDir } from "./scratch.mjs";

const ROWS = new Map([
  ["chain", chain],
  ["fan-out", fanOut],
  ["validate", validate],
  ["uneven", uneven],
  ["long-chain", longChain],
  ["wide-fan-out", wideFanOut],
  ["long-for-each", longForEach],
  ["runs", manyRuns],
  ["when", whenOverFanOut],
  ["fork", fork],
  ["sharing", sharing],
  ["workspace", largeRepository],
  ["diff", hugeDiff],
  ["log", hugeLog],
  ["watch", watch],
  ["outputs", largeOutputs],
  ["growth", growth],
  ["search", search],
  ["versions", versions],
  ["detect", detect],
  ["confined", confined],
  ["proxy", proxy],
  ["spend", spend],
  ["github", github],
]);

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cli: { type: "string", default: BUNDLED_CLI },
    workflow: { type: "string" },
    scale: { type: "string", default: "1" },
  },
});
const unknown = positionals.find((name) => !ROWS.has(name));
if (unknown) refuse(`there is no row "${unknown}". Choose from: ${[...ROWS.keys()].join(", ")}`);
if (options.workflow && !existsSync(options.workflow)) refuse(`there is no file ${options.workflow}`);
if (!(Number(options.scale) > 0)) refuse(`--scale takes a number above 0, not "${options.scale}"`);
const cli = requireCli(options.cli);

const folders = [process.env.BATON_TOOLS, process.env.PATH].flatMap((list) => list?.split(delimiter) ?? []);
const locate = (name) => folders.map((folder) => resolve(folder, name)).find(existsSync);
const tools = { make: locate("make"), task: locate("task"), act: locate("act"), chromium: locate("chromium") };
const bench = {
  tools,
  scale: Number(options.scale),
  baton: (...args) => [process.execPath, cli, ...args],
  workflow: resolve(options.workflow ?? join(ROOT, "test/workflow/formats/fixtures/hermes-bulletin.yaml")),
};

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()},`,
  `Node ${process.versions.node}, ${git(ROOT, ["--version"]).trim().replace(" version", "")}.`,
  `Load at the start: ${loadavg()[0].toFixed(1)}.\n\n| Work | Target | Baton | Peers |\n|---|---|---|---|`,
);
const missed = [];
for (const name of positionals.length > 0 ? positionals : ROWS.keys()) {
  const folder = scratchDir();
  try {
    for (const { work, target, result, peers = [], met } of [await ROWS.get(name)({ ...bench, folder })].flat()) {
      console.log(`| ${work} | ${target} | ${result}${met ? "" : ", **missed**"} | ${peers.join(", ")} |`);
      if (!met) missed.push(work);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
console.log(missed.length > 0 ? `\nMissed: ${missed.join("; ")}.` : "\nEvery target is met.");
for (const [name, path] of Object.entries(tools)) {
  if (!path) console.log(`${name} is left out: it is not on PATH, or in the folder that BATON_TOOLS names.`);
}
process.exitCode = missed.length > 0 ? 1 : 0;
