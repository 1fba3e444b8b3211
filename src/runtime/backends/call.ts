// The one interface behind which every back end sits.

import type { Environment } from "../../base/process-spec.js";
import { oneLine } from "../../base/text/plain.js";
import type { Outcome } from "../../engine/task.js";
import type { Effort, Toolset } from "../../workflow/language/model.js";
import type { Backend } from "../../workflow/team/choice.js";
import type { StepContext } from "../steps/context.js";
import type { ToolServer } from "./mcp/tool-server.js";

/** One brief for one back end. */
export interface Call {
  backend: Backend;
  model?: string;
  brief: string;
  toolsets: Toolset[];
  servers: ToolServer[];
  effort?: Effort;
  maxTurns?: number;
  idleTimeout?: number;
  /** Tells `idleTimeout` that the back end is at work, or that it is to wait for some seconds. */
  alive?(seconds?: number): void;
  /** The conversation that the brief continues. */
  earlier?: ConversationState;
  /** Takes the conversation as it stands when the call ends, with an answer or without. */
  keep?(state: ConversationState): void;
  /** The folder that holds the values which the brief gives by path, if it gives any. */
  valuesFolder?: string;
  /** The step's declared outputs, as absolute paths. They may lie outside the workspace. */
  outputs: string[];
  /** The step's output is a file, so its answer may be empty. */
  answersInFile?: boolean;
  /** The environment for the back end's process and its commands, without any key. */
  env: Environment;
  context: StepContext;
}

/** A conversation, in the form that its back end keeps it in. */
export interface ConversationState {
  id: string;
  /** In base64, by name. */
  files: Record<string, string>;
  /** The only folder in which it can go on. */
  workspace?: string;
}

export type Answer = Pick<Outcome, "output" | "error" | "stderr" | "exitCode" | "cut">;

export type Ask = (call: Call) => Promise<Answer>;

export interface Tokens {
  /** Those neither read from the cache nor written to it. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, which costs more. */
  cacheWriteHour: number;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0 };

/** Kind by kind; by default, the sum. */
export function combineTokens(a: Tokens, b: Partial<Tokens>, combine = (x: number, y: number) => x + y): Tokens {
  const combined = { ...a };
  for (const kind of Object.keys(NO_TOKENS) as (keyof Tokens)[]) combined[kind] = combine(a[kind], b[kind] ?? 0);
  return combined;
}

export function sumTokens(parts: Partial<Tokens>[]): Tokens {
  return parts.reduce<Tokens>((sum, part) => combineTokens(sum, part), NO_TOKENS);
}

const LONGEST_NOTE = 200;

export function recordText({ context }: Call, text: string): void {
  if (text.trim() !== "") context.emit({ kind: "text", text });
}

export function recordToolCall({ context }: Call, tool: string, input: unknown): void {
  context.emit({ kind: "tool", tool, text: typeof input === "string" ? input : JSON.stringify(input ?? {}) });
}

export function recordToolResult({ context }: Call, text: string): void {
  context.emit({ kind: "result", text });
}

export function recordRefusal({ context }: Call, tool: string, reason = "it is not in the step's toolsets"): void {
  context.emit({ kind: "refused", by: "toolset", what: tool, text: reason });
  context.note(`refused tool call ${oneLine(context.redact(`${tool}: ${reason}`).slice(0, LONGEST_NOTE))}`);
}

/** Whoever may edit files may read them. */
export function mayRead(toolsets: Toolset[]): boolean {
  return toolsets.includes("read") || toolsets.includes("file");
}

/** The names that a back end has for the tools in the step's toolsets. */
export function toolNames({ toolsets }: Call, names: Record<Exclude<Toolset, "github">, string[]>): string[] {
  const granted = new Set<Toolset>(mayRead(toolsets) ? ["read", ...toolsets] : toolsets);
  return [...granted].flatMap((toolset) => (toolset === "github" ? [] : names[toolset]));
}

/** Whether a CLI's name for a tool is that of one of the step's servers. `prefixOf` gives how such names begin. */
export function isLent({ servers }: Call, tool: string, prefixOf: (server: string) => string): boolean {
  return servers.some(({ name }) => tool.startsWith(prefixOf(name)));
}

/** OpenAI has another word for the most. */
export function openAiEffort({ effort }: Call): string | undefined {
  return effort === "max" ? "xhigh" : effort;
}
