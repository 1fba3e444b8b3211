// Peak memory of `baton detect` over 200 MB of transcripts: node bench/detect-memory.mjs (after npm run compile).
import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, realpathSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const CLI = resolve(import.meta.dirname, "../lib/cli/main.js");
const BYTES = 200e6;
const PRINT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

const dir = realpathSync(mkdtempSync(join(tmpdir(), "baton-bench-")));
let seed = 1;
const below = (limit) => {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
};
const word = () =>
  below(5000)
    .toString(26)
    .replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
const sentence = (words) => Array.from({ length: words }, word).join(" ");

/** One Claude Code request with its tool calls, each answered with `resultBytes` of output. */
function turn(index, calls, resultBytes) {
  const timestamp = new Date(Date.now() - below(29 * 86_400) * 1000).toISOString();
  const row = (type, content) =>
    JSON.stringify({ type, sessionId: `s${index}`, cwd: dir, timestamp, message: { content } });
  const rows = [row("user", sentence(20))];
  for (let call = 0; call < calls; call++) {
    rows.push(
      row("assistant", [{ type: "tool_use", name: "Bash", input: { command: `make t${below(60)} ${sentence(4)}` } }]),
    );
    rows.push(row("user", [{ type: "tool_result", content: "x".repeat(resultBytes) }]));
  }
  return `${rows.join("\n")}\n`;
}

const SHAPES = {
  "usual: 8 calls a request, 4 kB results": (index) => turn(index, 8, 4000),
  "dense: 8 calls a request, empty results": (index) => turn(index, 8, 0),
  "requests alone": (index) => turn(index, 0, 0),
  "rows of 10 MB": (index) => turn(index, 1, 10e6),
  "one row of 200 MB": (index) => turn(index, 1, BYTES),
};

try {
  for (const [name, write] of Object.entries(SHAPES)) {
    const path = join(dir, "transcript.jsonl");
    const file = openSync(path, "w");
    for (let index = 0, size = 0; size < BYTES; index++) size += writeSync(file, write(index));
    closeSync(file);
    const started = performance.now();
    const args = ["--import", PRINT_PEAK, CLI, "detect", "30", "--transcript", path, "--json"];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: dir,
      env: { HOME: dir },
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(stderr);
    const { read, truncated } = JSON.parse(stdout);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    console.log(
      `${name}: ${Math.round((Number(stderr) * 1024) / 1e6)} MB, ${seconds} s, ${read.claude} requests${truncated ? " (the newest)" : ""}`,
    );
  }
} finally {
  rmSync(dir, { recursive: true });
}
