// Peak memory of `baton detect` over 200 MB of transcripts, in several shapes.
import assert from "node:assert";
import { closeSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { memoryLine, weighed } from "../measure.mjs";

const BYTES = 200e6;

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
function turn(cwd, index, calls, resultBytes) {
  const timestamp = new Date(Date.now() - below(29 * 86_400) * 1000).toISOString();
  const row = (type, content) => JSON.stringify({ type, sessionId: `s${index}`, cwd, timestamp, message: { content } });
  const rows = [row("user", sentence(20))];
  for (let call = 0; call < calls; call++) {
    rows.push(
      row("assistant", [{ type: "tool_use", name: "Bash", input: { command: `make t${below(60)} ${sentence(4)}` } }]),
    );
    rows.push(row("user", [{ type: "tool_result", content: "x".repeat(resultBytes) }]));
  }
  return `${rows.join("\n")}\n`;
}

/** Calls to a request, and bytes to a result. */
const SHAPES = {
  "8 calls a request, with 4 kB results": [8, 4000],
  "8 calls a request, with empty results": [8, 0],
  "requests alone": [0, 0],
  "rows of 10 MB": [1, 10e6],
  "one row": [1, BYTES],
};

export async function detect({ folder, baton }) {
  const lines = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const path = join(folder, "transcript.jsonl");
    const file = openSync(path, "w");
    for (let index = 0, size = 0; size < BYTES; index++) size += writeSync(file, turn(folder, index, ...shape));
    closeSync(file);
    const result = await weighed(folder, baton("detect", "30", "--transcript", path, "--json"));
    assert(JSON.parse(result.stdout).read.claude > 0);
    lines.push(memoryLine(`\`detect\` on 200 MB: ${name}`, 300, result));
  }
  return lines;
}
