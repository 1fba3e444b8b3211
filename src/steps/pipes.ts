import { execFileSync } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, UserError } from "../errors.js";

const BATCH = 12;
/** Descriptors that only name an idle pipe. */
const idle: number[] = [];
/** Linux's O_PATH: a handle on a file that is neither a reader nor a writer of it. */
const O_PATH = 0o10000000;

/**
 * Node's own "pipes" are sockets, and Linux cannot reopen a socket, so `echo x > /dev/stderr` would fail in a step.
 * These are real pipes. Making them takes a process, so they are made in batches and used again.
 */
export function openPipe(): { reader: Socket; writer: number } {
  const handle = idle.pop() ?? makePipes();
  const path = `/proc/self/fd/${handle}`;
  const reader = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  // One that a background process still writes to is not used again.
  reader.once("close", () => (reader.readableEnded ? idle.push(handle) : closeSync(handle)));
  return { reader, writer: openSync(path, constants.O_WRONLY) };
}

/** A pipe for one line to a child: no stream is made for it, which would cost more than the line. */
export function openSignalPipe(): { reader: number; writer: number; release(): void } {
  const handle = idle.pop() ?? makePipes();
  const path = `/proc/self/fd/${handle}`;
  // Opened for both, it waits for no reader, and a write to it cannot fail for want of one.
  const writer = openSync(path, constants.O_RDWR);
  return { writer, reader: openSync(path, constants.O_RDONLY), release: () => idle.push(handle) };
}

function makePipes(): number {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  try {
    const first = join(folder, "pipe");
    const rest = Array.from({ length: BATCH - 1 }, (_, index) => `${first}${index}`);
    execFileSync("mkfifo", [first, ...rest]);
    idle.push(...rest.map((path) => openSync(path, O_PATH)));
    return openSync(first, O_PATH);
  } catch (cause) {
    throw new UserError(`cannot make a step's pipes with mkfifo: ${messageOf(cause)}`, "Put coreutils on PATH.", {
      cause,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
