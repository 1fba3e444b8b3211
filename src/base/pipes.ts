// Node's own "pipes" are sockets, and Linux cannot reopen a socket, so `echo x > /dev/stderr` would fail in a step.
// These are real pipes. Making them takes a process, so they are made in batches and used again.
import { execFileSync } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { codeOf, messageOf, UserError } from "./errors.js";
import type { Output } from "./shell.js";

const BATCH = 10;
/** Linux's O_PATH: a handle on a file that is neither a reader nor a writer of it. */
const O_PATH = 0o10000000;
const idle: number[] = [];
/** As large as a pipe. */
const rest = Buffer.allocUnsafe(64 * 1024);

export class Pipe implements Output {
  /** A descriptor that only names the pipe. Opening it through /proc gives either end. */
  readonly handle = idle.pop() ?? makePipes();
  private readonly reader = this.open(constants.O_RDONLY | constants.O_NONBLOCK);
  readonly stream = new Socket({ fd: this.reader, writable: false }).on("error", () => {}).unref();
  /** Keeps the stream from ending between one step and the next. */
  private writer: number | undefined = this.open(constants.O_WRONLY);

  private open(flags: number): number {
    return openSync(`/proc/self/fd/${this.handle}`, flags);
  }

  /** Whether it can serve another step. */
  get isOpen(): boolean {
    return this.writer !== undefined;
  }

  /** It stays open only if it is empty and has no other writer. Otherwise it ends when the last of them does. */
  isDrained(): boolean {
    this.letEnd();
    try {
      const isAtEnd = this.readRest() === 0 || this.readRest() === 0;
      if (isAtEnd && this.stream.readableLength === 0) this.writer = this.open(constants.O_WRONLY);
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
    }
    return this.isOpen;
  }

  private readRest(): number {
    const size = readSync(this.reader, rest);
    if (size > 0) this.stream.push(Buffer.from(rest.subarray(0, size)));
    return size;
  }

  private letEnd(): void {
    if (this.writer !== undefined) closeSync(this.writer);
    this.writer = undefined;
  }

  release(): void {
    if (this.isOpen) this.stream.destroy();
    this.letEnd();
    // One that a background process still writes to is not used again.
    if (this.stream.destroyed) idle.push(this.handle);
    else closeSync(this.handle);
  }
}

function makePipes(): number {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  try {
    const first = join(folder, "pipe");
    const others = Array.from({ length: BATCH - 1 }, (_, index) => `${first}${index}`);
    execFileSync("mkfifo", [first, ...others]);
    idle.push(...others.map((path) => openSync(path, O_PATH)));
    return openSync(first, O_PATH);
  } catch (cause) {
    throw new UserError(`cannot make a step's pipes with mkfifo: ${messageOf(cause)}`, "Put coreutils on PATH.", {
      cause,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
