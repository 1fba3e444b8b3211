// Times programs, and words the results.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { environment, scratchDir } from "./scratch.mjs";

const PEAK = join(import.meta.dirname, "peak.cjs");
/** Apart from the repositories, because Baton keeps its worktrees there. */
const HOME = scratchDir();
process.once("exit", () => rmSync(HOME, { recursive: true }));
/** Of each stream. The rest is read and dropped. */
const KEPT_BYTES = 64e6;

/** Gives wall-clock seconds and stdout. Another exit code than `code` throws, so no failure is taken for a result. */
export async function timed(cwd, [program, ...args], { code = 0 } = {}) {
  const began = performance.now();
  const child = spawn(program, args, { cwd, env: environment(HOME), stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const streams = child.stdio.slice(1).map(collect);
  const [exitCode] = await once(child, "close");
  const seconds = (performance.now() - began) / 1000;
  const [stdout, stderr, peak] = streams.map((chunks) => Buffer.concat(chunks).toString());
  if (exitCode !== code) throw new Error(`${args.join(" ")} gave ${exitCode}:\n${(stdout + stderr).slice(-2000)}`);
  return { seconds, stdout, megabytes: Number(peak) / 1e6 };
}

/** The same for a Node program, with its peak memory. */
export function weighed(cwd, [node, ...args], options) {
  return timed(cwd, [node, "--require", PEAK, ...args], options);
}

function collect(stream) {
  const chunks = [];
  let size = 0;
  stream.on("data", (chunk) => {
    size += chunk.length;
    if (size <= KEPT_BYTES) chunks.push(chunk);
  });
  return chunks;
}

/** Calls each contender once a round, so that a change in the machine's load falls on all alike. */
export async function alternate(rounds, contenders) {
  const entries = Object.entries(contenders);
  const results = Object.fromEntries(entries.map(([name]) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, call] of round % 2 ? entries.toReversed() : entries) results[name].push(await call());
  }
  return results;
}

export function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const medianSeconds = (results) => median(results.map(({ seconds }) => seconds));

/** The median of each round's ratio. */
export function medianRatio(results, baselines) {
  return median(results.map(({ seconds }, round) => seconds / baselines[round].seconds));
}

export const times = (ratio) => `${ratio.toFixed(2)}×`;
export const duration = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`);

/** A line of the table for `results.baton` against `results.baseline`. The other results are peers. */
export function ratioLine(work, baselineName, limit, { baton, baseline, ...peers }) {
  const ratio = medianRatio(baton, baseline);
  return {
    work,
    target: `≤ ${limit}× ${baselineName}`,
    result: `${times(ratio)} (${duration(medianSeconds(baton))} against ${duration(medianSeconds(baseline))})`,
    peers: Object.entries(peers).map(([name, results]) => `${name} ${times(medianRatio(results, baseline))}`),
    met: ratio <= limit,
  };
}

export function memoryLine(work, limit, { megabytes, seconds }) {
  return {
    work,
    target: `< ${limit} MB`,
    result: `${Math.round(megabytes)} MB (${duration(seconds)})`,
    met: megabytes < limit,
  };
}
