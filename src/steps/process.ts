import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { codeOf, messageOf, UserError } from "../errors.js";
import { endGroup } from "../system/processes.js";
import { Capture, lineSplitter } from "./capture.js";
import type { ProcessResult, ProcessSpec } from "./context.js";
import { openPipe, openSignalPipe } from "./pipes.js";

/** The script waits for a line on descriptor 3, so it never runs unless its group is on record. */
const WAIT_FOR_RECORD = "read -r -u 3 _ || exit; exec 3<&-; ";
/** How long a step that has exited may still be heard through a process that it left in the background. */
const LINGER_MS = 250;
const MOST_UNPRINTED = 256 * 1024;
const BACKLOG_POLL_MS = 1;

/** Runs a bash script in a process group of its own. `onStart` gets the group's id before the script acts. */
export async function runProcess(spec: ProcessSpec, onStart?: (group: number) => void): Promise<ProcessResult> {
  const { child, group, stdout, stderr, answer } = await start(spec);
  const streams = [listen(stdout, "stdout", spec), listen(stderr, "stderr", spec)] as const;
  let ending: Promise<void> | undefined;
  const end = () => {
    ending ??= endGroup(group);
  };
  const exited = new Promise<number>((resolve) => {
    child.once("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
  let mayAct = false;
  try {
    onStart?.(group);
    mayAct = !spec.signal?.aborted;
  } finally {
    answer(mayAct ? "\n" : "");
  }
  // A program may exit without reading its input.
  child.stdin?.on("error", ignore).end(spec.stdin);
  spec.signal?.addEventListener("abort", end, { once: true });
  const exitCode = await exited;
  spec.signal?.removeEventListener("abort", end);
  await ending;
  const [out, err] = await Promise.all([streams[0](), streams[1]()]);
  return { exitCode, stdout: out.text(), stderr: err.text(), cut: out.cut };
}

async function start(spec: ProcessSpec) {
  const pipes = process.platform === "linux" ? ([openPipe(), openPipe(), openSignalPipe()] as const) : undefined;
  const script = WAIT_FOR_RECORD + spec.script;
  const args = ["--noprofile", "--norc", "-eo", "pipefail", "-c", script, spec.name ?? "bash", ...(spec.args ?? [])];
  try {
    const child = spawn("bash", args, {
      cwd: spec.cwd,
      env: spec.env,
      detached: true,
      stdio: [
        spec.stdin === undefined ? "ignore" : "pipe",
        pipes?.[0].writer ?? "pipe",
        pipes?.[1].writer ?? "pipe",
        pipes?.[2].reader ?? "pipe",
      ],
    });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    if (pipes) child.once("exit", pipes[2].release);
    return {
      child,
      group: child.pid,
      stdout: pipes?.[0].reader ?? child.stdout,
      stderr: pipes?.[1].reader ?? child.stderr,
      /** Writes to descriptor 3, and closes it. */
      answer(text: string) {
        const socket = child.stdio[3];
        if (socket instanceof Socket) socket.on("error", ignore).end(text).resume();
        if (!pipes) return;
        writeSync(pipes[2].writer, text);
        closeSync(pipes[2].writer);
      },
    };
  } catch (error) {
    pipes?.[0].reader.destroy();
    pipes?.[1].reader.destroy();
    if (pipes) closeSync(pipes[2].writer);
    throw cannotStart(error, spec);
  } finally {
    if (pipes) for (const childsEnd of [pipes[0].writer, pipes[1].writer, pipes[2].reader]) closeSync(childsEnd);
  }
}

function cannotStart(cause: unknown, spec: ProcessSpec): UserError {
  const reasons: Record<string, string> = {
    E2BIG: "the command, or a value in its `env`, is larger than the system allows (128 KiB on Linux)",
    ENOENT: `bash is not on PATH, or the folder ${spec.cwd} is gone`,
  };
  return new UserError(`cannot start the command: ${reasons[codeOf(cause) ?? ""] ?? messageOf(cause)}`, undefined, {
    cause,
  });
}

/** Starts collecting a stream. Call the result once the process has exited. */
function listen(stream: Readable | null, name: "stdout" | "stderr", { onLine }: ProcessSpec): () => Promise<Capture> {
  const capture = new Capture();
  const lines = onLine && lineSplitter((line) => onLine(line, name));
  let hasExited = false;
  const keepPace = () => {
    if (hasExited || !isBacklogged()) return void stream?.resume();
    stream?.pause();
    setTimeout(keepPace, BACKLOG_POLL_MS);
  };
  const onData = (chunk: Buffer) => {
    capture.add(chunk);
    lines?.add(chunk);
    if (lines) keepPace();
  };
  stream?.on("data", onData).on("error", ignore);
  return async () => {
    hasExited = true;
    if (lines) keepPace();
    if (stream && !stream.readableEnded) {
      await new Promise<void>((resolve) => {
        // After the timer, one more turn of the event loop reads what a busy process left in the pipe.
        const timer = setTimeout(() => setImmediate(resolve), LINGER_MS);
        stream.once("end", () => {
          clearTimeout(timer);
          resolve();
        });
      });
      // Keep draining, or a background process would block on a full pipe.
      stream.off("data", onData).resume();
      if (stream instanceof Socket) stream.unref();
    }
    lines?.end();
    return capture;
  };
}

/** Lines are passed on to be printed. A slow reader of them holds the step back, or they would pile up in memory. */
function isBacklogged(): boolean {
  return process.stdout.writableLength + process.stderr.writableLength > MOST_UNPRINTED;
}

function ignore(): void {}
