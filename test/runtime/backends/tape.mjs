#!/usr/bin/env node
// Stands where an agent CLI would. With TAPE_RECORD it runs that program and records it; without, it plays that back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

const { TAPE, TAPE_RECORD, TAPE_SERVER, TAPE_CLIS = "<clis>", HOME } = process.env;
const args = process.argv.slice(2);
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const usageFile = after("--usage-output-file");
const scratchFile = usageFile ?? after("--policy");
const places = Object.entries({
  "<scratch>": scratchFile ? dirname(scratchFile) : "<scratch>",
  "<repo>": process.cwd(),
  "<home>": HOME,
  "<clis>": TAPE_CLIS,
  "<server>": TAPE_SERVER,
});
const scrub = (text) => places.reduce((rest, [name, value]) => rest.replaceAll(value, name), text);
const restore = (text) => places.reduce((rest, [name, value]) => rest.replaceAll(name, value), text);

/** What decides how a CLI behaves. If Baton changes it, the recording no longer says what the CLI would do. */
const invocation = [
  ...args,
  ...(after("--policy") ? [readFileSync(after("--policy"), "utf8")] : []),
  ...["OPENCODE_CONFIG_CONTENT", "GEMINI_CLI_TRUST_WORKSPACE"].flatMap((name) => process.env[name] ?? []),
].map(scrub);

const counter = join(HOME, "takes");
const index = existsSync(counter) ? Number(readFileSync(counter, "utf8")) : 0;
writeFileSync(counter, String(index + 1));
const takes = existsSync(TAPE) && !(TAPE_RECORD && index === 0) ? JSON.parse(readFileSync(TAPE, "utf8")) : [];
const stopped = once(process, "SIGTERM");

await (TAPE_RECORD ? record() : play(takes[index]));

async function record() {
  const take = { invocation, lines: [], files: {}, exitCode: 143 };
  const child = spawn(TAPE_RECORD, args, { stdio: ["inherit", "pipe", "pipe"] });
  // Lists of the CLI's own skills and commands, and its stack traces, are long and say nothing to Baton.
  const noise = /"subtype":"init"|"type":"session\.(skills|mcp_servers)_loaded"|^\s+at /;
  for (const stream of ["stdout", "stderr"]) {
    createInterface(child[stream]).on("line", (line) => {
      process[stream].write(`${line}\n`);
      if (!noise.test(line)) take.lines.push([stream, scrub(line)]);
    });
  }
  stopped.then(() => {
    take.lines.push(["SIGTERM"]);
    // A CLI that is slow to end is killed, and this program with it.
    save(take);
  });
  take.exitCode = (await once(child, "close"))[0] ?? take.exitCode;
  save(take);
  process.exitCode = take.exitCode;
}

function save(take) {
  const sessions = join(HOME, ".codex/sessions");
  const written = existsSync(sessions)
    ? readdirSync(sessions, { recursive: true }).map((name) => join(sessions, name))
    : [];
  for (const path of [
    join(process.cwd(), "made.txt"),
    usageFile,
    ...written.filter((name) => name.endsWith(".jsonl")),
  ]) {
    if (!path || !existsSync(path)) continue;
    const lines = readFileSync(path, "utf8").split("\n");
    const kept = path.endsWith(".jsonl")
      ? lines.filter((line) => /"(token_usage_record|\w+_call_output)"/.test(line))
      : lines;
    take.files[scrub(path)] = scrub(kept.join("\n"));
  }
  mkdirSync(dirname(TAPE), { recursive: true });
  writeFileSync(TAPE, `${JSON.stringify([...takes, take], null, 1)}\n`);
}

async function play(take) {
  if (JSON.stringify(take?.invocation) !== JSON.stringify(invocation)) {
    console.error(`not as recorded: ${JSON.stringify(invocation)}; record again with BATON_RECORD=1 npm run test:live`);
    process.exit(127);
  }
  for (const [path, text] of Object.entries(take.files)) {
    mkdirSync(dirname(restore(path)), { recursive: true });
    writeFileSync(restore(path), restore(text));
  }
  for (const [stream, line] of take.lines) {
    if (stream !== "SIGTERM") process[stream].write(`${restore(line)}\n`);
    else {
      spawn(join(process.cwd(), "nap"), { stdio: "ignore" });
      await stopped;
    }
  }
  process.exitCode = take.exitCode;
}
