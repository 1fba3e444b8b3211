import type { Readable } from "node:stream";

export type Environment = Record<string, string | undefined>;

export interface ProcessSpec {
  /** A bash script, run with `-eo pipefail`. To run a program, pass `exec "$@"` and put it first in `args`. */
  script: string;
  args?: string[];
  /** What bash calls itself in its messages. */
  name?: string;
  cwd: string;
  /** The whole environment. */
  env: Environment;
  stdin?: string | Readable;
  /** Ends the whole process group. */
  signal?: AbortSignal;
  /** Each line, as it comes. */
  onLine?: (line: string, stream: "stdout" | "stderr") => void;
  /** The same output, as it is read. */
  onChunk?: (chunk: Buffer, stream: "stdout" | "stderr") => void;
}

export interface ProcessResult {
  /** 128 plus the signal's number, if one ended it. */
  exitCode: number;
  stdout: string;
  stderr: string;
  /** stdout passed the size limit and kept only its head and tail. */
  cut: boolean;
  /** A stream had bytes that are not UTF-8, and its text has U+FFFD for them. */
  notUtf8?: boolean;
}
