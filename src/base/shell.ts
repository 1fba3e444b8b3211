// A step's bash, from when it is started until it has exited.
import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { codeOf, messageOf, UserError } from "./errors.js";
import type { ProcessSpec } from "./process-spec.js";

/** The script waits for a line on descriptor 3, so it never runs unless its group is on record. */
export const WAIT_FOR_RECORD = "read -r -u 3 _ || exit; exec 3<&-; ";
export const SHELL_OPTIONS = ["--noprofile", "--norc", "-eo", "pipefail", "-c"];

export interface Output {
  stream: Readable | null;
  /** For when the shell has exited: whether all is heard already, though the stream has not ended. */
  isDrained?(): boolean;
}

export interface Shell {
  group: number;
  stdin: Writable | null;
  stdout: Output;
  stderr: Output;
  /** 128 plus the signal's number, if one ended it. */
  exited: Promise<number>;
  /** Lets the script act, or makes the shell exit with nothing done. */
  answer(mayAct: boolean): void;
  /** For when it has exited and been heard out. */
  release?(): void;
}

export async function spawnShell(spec: ProcessSpec): Promise<Shell> {
  const { script, name = "bash", args = [] } = spec;
  const stdio: StdioOptions = [spec.stdin === undefined ? "ignore" : "pipe", "pipe", "pipe", "pipe"];
  const { child, pid, control } = await spawnBash(
    [...SHELL_OPTIONS, WAIT_FOR_RECORD + script, name, ...args],
    spec,
    stdio,
  );
  const [stdout, stderr] = [{ stream: child.stdout }, { stream: child.stderr }];
  const answer = (mayAct: boolean) => control.end(mayAct ? "\n" : "").resume();
  return { group: pid, stdin: child.stdin, stdout, stderr, exited: exitOf(child), answer };
}

/** In a session of its own, away from the terminal and its Ctrl-C. `stdio` must have a "pipe" on 3. */
export async function spawnBash(args: string[], { cwd, env }: Pick<ProcessSpec, "cwd" | "env">, stdio: StdioOptions) {
  try {
    const child = spawn("bash", args, { cwd, env, detached: true, stdio });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    // A program may exit without reading its input.
    for (const stream of child.stdio) stream?.on("error", () => {});
    return { child, pid: child.pid, control: child.stdio[3] as Socket };
  } catch (cause) {
    const reasons: Record<string, string> = {
      E2BIG: TOO_LARGE,
      ENOENT: `bash is not on PATH, or the folder ${cwd} is gone`,
    };
    throw cannotStart(reasons[codeOf(cause) ?? ""] ?? messageOf(cause), cause);
  }
}

export const TOO_LARGE = "the command, or a value in its `env`, is larger than the system allows (128 KiB on Linux)";

export function cannotStart(reason: string, cause?: unknown): UserError {
  return new UserError(`cannot start the command: ${reason}`, undefined, { cause });
}

export function exitOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve) => {
    child.once("exit", (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
}
