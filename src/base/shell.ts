// A step's bash, from when it is started until it has exited.
import { type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import type { Readable } from "node:stream";
import { codeOf, messageOf, UserError } from "./errors.js";
import { type Pipe, takePipe } from "./pipes.js";
import type { ProcessSpec } from "./process-spec.js";
import { endGroup } from "./processes.js";

/** The script waits for a line on descriptor 3, so it never runs unless its group is on record. */
const WAIT_FOR_RECORD = "read -r -u 3 _ || exit; exec 3<&-; ";
const SHELL_OPTIONS = ["--noprofile", "--norc", "-eo", "pipefail", "-c"];

export interface Shell {
  group: number;
  stdout: Readable | null;
  stderr: Readable | null;
  /** Lets the script act, or not. Gives its exit code: 128 plus the signal's number, if one ended it. */
  run(mayAct: boolean): Promise<number>;
  /** Ends the script and all that it started. */
  end(): Promise<void>;
}

export function shellArguments({ script, name = "bash", args = [] }: ProcessSpec): string[] {
  return [...SHELL_OPTIONS, script, name, ...args];
}

/** Starts bash in a session of its own, away from the terminal and its Ctrl-C. */
export async function spawnShell(spec: ProcessSpec): Promise<Shell> {
  const { script, cwd, env } = spec;
  const pipes = process.platform === "linux" ? [takePipe(), takePipe()] : [];
  const [out, err] = pipes;
  const input = spec.stdin === undefined ? "ignore" : "pipe";
  const stdio: StdioOptions = [input, out?.writer ?? "pipe", err?.writer ?? "pipe", "pipe"];
  try {
    const words = shellArguments({ ...spec, script: WAIT_FOR_RECORD + script });
    const child = spawn("bash", words, { cwd, env, detached: true, stdio });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    const control = child.stdio[3] as Socket;
    const [stdout, stderr] = [out ? readerOf(out) : child.stdout, err ? readerOf(err) : child.stderr];
    // A program may exit without reading its input.
    for (const stream of [child.stdin, stdout, stderr, control]) stream?.on("error", () => {});
    const exited = new Promise<number>((resolve) => {
      child.once("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    });
    const run = (mayAct: boolean) => {
      control.end(mayAct ? "\n" : "").resume();
      if (typeof spec.stdin === "object" && child.stdin) spec.stdin.pipe(child.stdin);
      else child.stdin?.end(spec.stdin);
      return exited;
    };
    const group = child.pid;
    return { group, stdout, stderr, run, end: () => endGroup(group) };
  } catch (cause) {
    for (const { reader } of pipes) closeSync(reader);
    throw cannotStart(cause, cwd);
  } finally {
    for (const { writer } of pipes) closeSync(writer);
  }
}

export function readerOf({ reader }: Pipe): Readable {
  return new Socket({ fd: reader, writable: false });
}

export function cannotStart(cause: unknown, cwd: string): UserError {
  const reasons: Record<string, string> = {
    E2BIG: "the command, or a value in its `env`, is larger than the system allows (128 KiB on Linux)",
    ENOENT: `bash is not on PATH, or the folder ${cwd} is gone`,
    ERR_INVALID_ARG_VALUE: "it holds a NUL character, which bash cannot hold",
  };
  const reason = reasons[codeOf(cause) ?? ""] ?? messageOf(cause);
  return new UserError(`cannot start the command: ${reason}`, undefined, { cause });
}
