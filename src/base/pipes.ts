// Node's own "pipes" are sockets, and Linux cannot reopen a socket, so `echo x > /dev/stderr` would fail in a step.
// These are real pipes. Making them takes a process, so they are made in batches, which grow.
import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, UserError } from "./errors.js";

/** The descriptors of a pipe's two ends. Whoever takes the pipe closes both. */
export interface Pipe {
  reader: number;
  writer: number;
}

const LARGEST_BATCH = 64;
const unused: Pipe[] = [];
let batch = 8;

export function takePipe(): Pipe {
  const pipe = unused.pop();
  if (pipe) return pipe;
  makePipes();
  return takePipe();
}

function makePipes(): void {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  const paths = Array.from({ length: batch }, (_, index) => join(folder, String(index)));
  batch = Math.min(2 * batch, LARGEST_BATCH);
  try {
    execFileSync("mkfifo", paths);
    for (const path of paths) {
      // Opening one end waits for the other, unless it is the reader and does not block.
      const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      unused.push({ reader, writer: openSync(path, constants.O_WRONLY) });
      unlinkSync(path);
    }
  } catch (cause) {
    throw new UserError(`cannot make a step's pipes with mkfifo: ${messageOf(cause)}`, "Put coreutils on PATH.", {
      cause,
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
