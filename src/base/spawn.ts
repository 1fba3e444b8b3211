import { spawn } from "node:child_process";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { Capture, lineSplitter } from "./capture.js";
import type { ProcessResult, ProcessSpec } from "./process-spec.js";
import { type Shell, spawnShell } from "./shell.js";

/** How long a step that has exited may still be heard through a process that it left in the background. */
const LINGER_MS = 250;
const MOST_UNPRINTED = 256 * 1024;
const BACKLOG_POLL_MS = 1;

/** Runs a bash script in a process group of its own. `onStart` gets the group's id before the script acts. */
export async function runProcess(
  spec: ProcessSpec,
  onStart?: (group: number) => void,
  startShell: (spec: ProcessSpec) => Shell | Promise<Shell> = spawnShell,
): Promise<ProcessResult> {
  const shell = await startShell(spec);
  const streams = [listen(shell.stdout, "stdout", spec), listen(shell.stderr, "stderr", spec)] as const;
  let ending: Promise<void> | undefined;
  const end = () => {
    ending ??= shell.end();
  };
  try {
    onStart?.(shell.group);
  } catch (error) {
    await shell.run(false);
    throw error;
  }
  spec.signal?.addEventListener("abort", end, { once: true });
  const exitCode = await shell.run(!spec.signal?.aborted);
  spec.signal?.removeEventListener("abort", end);
  await ending;
  const [out, err] = await Promise.all([streams[0](), streams[1]()]);
  return {
    exitCode,
    stdout: out.text(),
    stderr: err.text(),
    cut: out.cut,
    notUtf8: out.notUtf8 || err.notUtf8 || undefined,
  };
}

/** Starts collecting a stream. Call the result once the process has exited. */
function listen(stream: Readable | null, name: "stdout" | "stderr", spec: ProcessSpec): () => Promise<Capture> {
  const { onLine, onChunk } = spec;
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
    onChunk?.(chunk, name);
    if (onChunk) keepPace();
  };
  stream?.on("data", onData);
  return async () => {
    hasExited = true;
    if (onChunk) keepPace();
    if (stream && !stream.readableEnded) {
      await new Promise<void>((resolve) => {
        // After the timer, one more turn of the event loop reads what a busy process left in the pipe.
        const timer = setTimeout(() => setImmediate(resolve), LINGER_MS);
        stream.once("end", () => {
          clearTimeout(timer);
          resolve();
        });
      });
    }
    stream?.off("data", onData);
    if (stream instanceof Socket && !stream.readableEnded && !stream.destroyed) drainElsewhere(stream);
    lines?.end();
    return capture;
  };
}

/**
 * A background process still holds this pipe. With nobody reading, it would block; with the pipe closed, its next line
 * would kill it. A daemon outlives Baton, so `cat` reads on for as long as there is a writer.
 */
function drainElsewhere(pipe: Socket): void {
  const { PATH } = process.env;
  const reader = spawn("cat", { cwd: "/", env: { PATH }, detached: true, stdio: [pipe, "ignore", "ignore"] });
  reader.on("error", () => {}).unref();
  pipe.destroy();
}

/** Output is passed on to be printed. A slow reader of it holds the step back, or it would pile up in memory. */
function isBacklogged(): boolean {
  return process.stdout.writableLength + process.stderr.writableLength > MOST_UNPRINTED;
}
