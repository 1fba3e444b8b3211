import type { Socket } from "node:net";
import { messageOf, UserError } from "../../base/errors.js";
import type { Environment, ProcessResult, ProcessSpec } from "../../base/process-spec.js";
import type { Activity } from "../../engine/activity.js";
import type { Outcome, Task, Usage, Work } from "../../engine/task.js";
import type { ToolServer } from "../backends/mcp/tool-server.js";

/** Connections to this port of 127.0.0.1 inside the sandbox are handed to `accept`. */
export interface Service {
  port: number;
  accept(socket: Socket): void;
}

/** What a back end's program needs inside a sandbox. Outside one it has all of this already. */
export interface Needs {
  /** A name on PATH, or a path. */
  program?: string;
  serve?: Service[];
  hosts?: string[];
  /** Absolute paths, seen at the same place. */
  readable?: string[];
  writable?: string[];
  /** It is to run outside the sandbox, as baton.yaml says of an MCP server. */
  unconfined?: boolean;
  /** It holds what the agent must not, so it shares neither the step's scratch folder nor its declared paths. */
  apart?: boolean;
  /** It must run no agent's code, so where there may be any, it gets the project as it was before. */
  untouched?: boolean;
}

/** The sandbox's files and network, for the tools that act from Baton's own process. */
export interface SandboxAccess {
  /** Throws HostRefused for a host that is out of reach. */
  connect(target: { host: string; port: number }): Promise<Socket>;
  readFile(path: string): Promise<Buffer>;
  writeFile(path: string, bytes: Buffer): Promise<void>;
}

/** What a step is given while it runs. */
export interface StepContext {
  run: string;
  /** The workspace. */
  cwd: string;
  /** Folders outside the workspace that it may use as its own, such as `{{run_dir}}`. */
  sharedFolders?: string[];
  /** The project's own checkout. It is the workspace too, unless the run has a worktree. */
  checkout?: string;
  /** What the step's commands may see: no model key, and no secret that the step does not name. */
  env: Environment;
  /** The whole environment, for a back end to take its own key from. */
  credentials: Environment;
  /** Whether `spawn` confines what it starts. */
  sandboxed?: boolean;
  /** Given when `sandboxed`. */
  inside?: SandboxAccess;
  /** Baton's own servers, whose tools a model step is lent beside those of its `mcp`. */
  toolServers?: ToolServer[];
  /** Fires on a timeout, an interrupt or a spent budget. Return soon: the engine knows which it was. */
  signal: AbortSignal;
  /** A folder outside the workspace, removed when the attempt ends. */
  scratch(): string;
  /**
   * Starts a process in a group of its own, which ends with `signal` and cannot outlive the run. With `isShown`, what
   * it prints is the step's activity.
   */
  spawn(spec: ProcessSpec & { needs?: Needs; isShown?: boolean }): Promise<ProcessResult>;
  /** Masks secrets. Call it before cutting a text: half a secret is no longer recognised. */
  redact(text: string): string;
  /** Says what the step is doing, to those who watch and for the record. The event is masked, then cut to size. */
  emit(event: Activity): void;
  /** Adds to the run's usage. Call it as soon as usage is known, also for calls that fail. */
  spend(usage: Usage): void;
  /** The USD that the run may still spend, if it has a limit. */
  costLeft?(): number | undefined;
  /** Keeps a text with the attempt, for `baton logs`. */
  attach(name: "brief", text: string): void;
  /** A remark for the step's report, such as a refused tool call. */
  note(text: string): void;
}

export type Performer<W extends Work> = (task: Task<W>, context: StepContext) => Promise<Outcome>;

export function failure(message: string, retryable: boolean): Outcome {
  return { output: "", error: { message, retryable } };
}

export function failureFrom(error: unknown): Outcome {
  const hint = error instanceof UserError && error.hint ? `. ${error.hint}` : "";
  return failure(messageOf(error) + hint, false);
}
