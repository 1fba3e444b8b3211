// What Baton must know of an agent CLI to run it.
import { dirname } from "node:path";
import { makeFolder } from "../../../base/folders.js";
import { isInside } from "../../../base/paths.js";
import type { Environment } from "../../../base/process-spec.js";
import type { Answer, Call } from "../call.js";
import type { Fault } from "../faults.js";
import type { Gateway } from "../mcp/gateway.js";
import type { Totals } from "../meter.js";
import type { Upstream } from "../proxy/upstream.js";
import type { ConversationFiles } from "./conversation.js";

/** `Event` is the part of the CLI's output that Baton reads. */
export interface Driver<Event> {
  login: Login;
  /** Nothing where the CLI must sign in by itself. `home` is the folder of the person's own settings for it. */
  upstream(call: Call, home: string): Upstream | undefined;
  start(call: Call, launch: Launch): Session<Event>;
}

export interface Login {
  /** The variable that moves the CLI's folder, and where in HOME that is without it. */
  variable: string;
  folder: string;
  /** The login, in that folder. */
  file: string;
  /** The file also holds settings, so a step may not change it. */
  isReadOnly?: boolean;
  /** What the CLI talks to when it signs in by itself. */
  hosts: string[];
}

export interface Launch {
  /** The model proxy's address, and the placeholder for each key. Absent with a login. */
  proxy?: { url: string; placeholders: Record<string, string> };
  /** Where it finds the step's tool servers, if there are any. */
  gateway?: Gateway;
  /** The folder of the CLI's settings: the person's own or, in a sandbox, an empty one. */
  home: string;
  /** An empty folder for this one call. */
  folder: string;
  /** Usage so far. Tell it when the model goes on to tools: a spent budget should not cost a finished answer. */
  goingOn(totals: Totals): void;
  /** A request failed, and the CLI means to try it again. */
  retrying(fault: Fault): void;
}

export interface Session<Event> {
  args: string[];
  env: Environment;
  onEvent(event: Event): void;
  onStderr?(line: string): void;
  /** Whether the CLI has said its last, so that it has only to exit. */
  isDone(): boolean;
  end(): Ending;
  /** Call it after `end`. */
  conversation(): ConversationFiles | undefined;
}

export interface Ending {
  /** Only after an ending that is known to be whole. */
  answer?: string;
  fault?: Fault;
  /** A failure that is not the server's, already in words. */
  failure?: Answer;
  totals: Totals;
}

/** The folders outside the workspace that a CLI must be let into. They are made, as a CLI refuses a missing one. */
export function outsideFolders({ outputs, valuesFolder, context }: Call): string[] {
  const folders = outputs.filter((path) => !isInside(path, context.cwd)).map((path) => dirname(path));
  for (const folder of folders) makeFolder(folder);
  return [...new Set([...folders, ...(context.sharedFolders ?? []), ...(valuesFolder ? [valuesFolder] : [])])];
}

/** `--flag value` for each value that there is. */
export function flagEach(flag: string, ...values: (string | undefined)[]): string[] {
  return values.flatMap((value) => (value === undefined ? [] : [flag, value]));
}
