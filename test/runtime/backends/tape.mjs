#!/usr/bin/env node
// Stands where an agent CLI would. With TAPE_RECORD it runs that program and records it; without, it plays that back.
// The CLI's requests are on the tape too, and are sent to Baton's model proxy again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text as textOf } from "node:stream/consumers";

const { TAPE, TAPE_RECORD, TAPE_SERVER, TAPE_CLIS = "<clis>", HOME } = process.env;
const args = process.argv.slice(2);
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
const usageFile = after("--usage-output-file");
const settingsFile = after("--policy") ?? after("--settings");
const scratchFile = usageFile ?? settingsFile;
const { ANTHROPIC_BASE_URL, GOOGLE_GEMINI_BASE_URL, COPILOT_PROVIDER_BASE_URL, OPENCODE_CONFIG_CONTENT } = process.env;
const addresses = [
  ANTHROPIC_BASE_URL,
  GOOGLE_GEMINI_BASE_URL,
  COPILOT_PROVIDER_BASE_URL,
  OPENCODE_CONFIG_CONTENT,
  args,
];
const [proxy] = /http:\/\/127\.0\.0\.1:\d+/.exec(addresses.join(" "));
const placeholder = Object.values(process.env).find((value) => value.startsWith("baton-placeholder-"));
const codexHome = process.env.CODEX_HOME ?? join(HOME, ".codex");
const places = Object.entries({
  "<scratch>": scratchFile ? dirname(scratchFile) : "<scratch>",
  "<repo>": process.cwd(),
  "<codex>": codexHome,
  "<home>": HOME,
  "<proxy>": proxy,
  "<key>": placeholder,
  "<clis>": TAPE_CLIS,
  "<server>": TAPE_SERVER,
});
const scrub = (text) => places.reduce((rest, [name, value]) => rest.replaceAll(value, name), text);
const restore = (text) => places.reduce((rest, [name, value]) => rest.replaceAll(name, value), text);

/** What decides how a CLI behaves. If Baton changes it, the recording no longer says what the CLI would do. */
const invocation = [
  ...args,
  ...(settingsFile ? [readFileSync(settingsFile, "utf8")] : []),
  ...["OPENCODE_CONFIG_CONTENT", "GEMINI_CLI_TRUST_WORKSPACE"].flatMap((name) => process.env[name] ?? []),
].map((text) => scrub(text).replace(/^--session-id=.*/, "--session-id=<id>"));

const counter = join(HOME, `takes-${basename(dirname(TAPE))}`);
const index = existsSync(counter) ? Number(readFileSync(counter, "utf8")) : 0;
writeFileSync(counter, String(index + 1));
const takes = existsSync(TAPE) && !(TAPE_RECORD && index === 0) ? JSON.parse(readFileSync(TAPE, "utf8")) : [];
const stopped = once(process, "SIGTERM");

await (TAPE_RECORD ? record() : play(takes[index]));

async function record() {
  const take = { invocation, lines: [], files: {}, exitCode: 143 };
  const tap = await tapInto(take);
  const tapped = (text) => text.replaceAll(proxy, tap);
  if (settingsFile) writeFileSync(settingsFile, tapped(readFileSync(settingsFile, "utf8")));
  const env = Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name, tapped(value)]));
  const child = spawn(TAPE_RECORD, args.map(tapped), { env, stdio: ["inherit", "pipe", "pipe"] });
  // Lists of the CLI's own skills and commands, and its stack traces, are long and say nothing to Baton.
  const noise = /"subtype":"init"|"type":"session\.(skills|mcp_servers)_loaded"|^\s+at /;
  for (const stream of ["stdout", "stderr"]) {
    createInterface(child[stream]).on("line", (line) => {
      process[stream].write(`${line}\n`);
      if (!noise.test(line)) take.lines.push([stream, scrub(line.replaceAll(tap, proxy))]);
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

/** A server between the CLI and the proxy. It keeps each request, less the CLI's own long instructions. */
async function tapInto(take) {
  const server = createServer(async (request, response) => {
    const body = await textOf(request);
    const isKey = ([name]) => /^(authorization|x-api-key|x-goog-api-key|content-type)$/.test(name);
    const sent = { method: request.method, headers: Object.fromEntries(Object.entries(request.headers).filter(isKey)) };
    const shorten = (key, value) =>
      /^(system|systemInstruction|instructions|tools|client_metadata)$/.test(key)
        ? undefined
        : typeof value === "string"
          ? scrub(value).slice(-500)
          : value;
    const kept = { ...sent, body: body ? JSON.stringify(JSON.parse(body), shorten) : undefined };
    take.lines.push(["request", scrub(JSON.stringify([request.url, kept]))]);
    const reply = await fetch(proxy + request.url, { ...sent, body: body || undefined });
    response.writeHead(reply.status, { "content-type": reply.headers.get("content-type") }).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  server.on("connection", (socket) => socket.unref());
  return `http://127.0.0.1:${server.address().port}`;
}

function wasWritten(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs > performance.timeOrigin;
}

function save(take) {
  const sessions = join(codexHome, "sessions");
  const written = existsSync(sessions)
    ? readdirSync(sessions, { recursive: true }).map((name) => join(sessions, name))
    : [];
  for (const path of [
    ...["made.txt", "sum.js"].map((name) => join(process.cwd(), name)).filter(wasWritten),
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
    if (stream === "request") {
      const [path, request] = JSON.parse(restore(line));
      await (await fetch(proxy + path, request)).text();
    } else if (stream !== "SIGTERM") process[stream].write(`${restore(line)}\n`);
    else {
      spawn(join(process.cwd(), "nap"), { stdio: "ignore" });
      await stopped;
    }
  }
  process.exitCode = take.exitCode;
}
