// The one interface behind which every back end sits.

import type { Environment } from "../../base/process-spec.js";
import { oneLine } from "../../base/text/plain.js";
import type { Outcome } from "../../engine/task.js";
import type { Toolset } from "../../workflow/language/model.js";
import type { Backend } from "../../workflow/team/choice.js";
import type { StepContext } from "../steps/context.js";

/** One brief for one back end. */
export interface Call {
  backend: Backend;
  model?: string;
  brief: string;
  toolsets: Toolset[];
  /** The folder that holds the values which the brief gives by path, if it gives any. */
  valuesFolder?: string;
  /** The step's declared outputs, as absolute paths. They may lie outside the workspace. */
  outputs: string[];
  /** The environment for the back end's process and its commands, without any key. */
  env: Environment;
  context: StepContext;
  /** The lines kept for `baton logs`. */
  transcript: string[];
}

export type Answer = Pick<Outcome, "output" | "error" | "stderr" | "exitCode" | "cut">;

export type Ask = (call: Call) => Promise<Answer>;

/** Tokens in and out. Cache reads are not counted. */
export interface Tokens {
  input: number;
  output: number;
}

const PROGRESS_WIDTH = 200;
const RESULT_KEPT = 4000;

/** Reports usage. A `price` in baton.yaml beats the back end's own figure, which is a guess for an unknown model. */
export function spend(call: Call, apiCalls: number, tokens: Tokens | undefined, cost?: number): void {
  const { price } = call.backend;
  const priced = price && tokens && (tokens.input * price.input + tokens.output * price.output) / 1e6;
  call.context.spend({ apiCalls, tokens: tokens ? tokens.input + tokens.output : null, cost: priced ?? cost ?? null });
}

/** A request that the server refused, or never got, is a call that used no tokens. */
export function spendFailedRequest(call: Call): void {
  spend(call, 1, { input: 0, output: 0 });
}

export function recordText(call: Call, text: string): void {
  if (text.trim() === "") return;
  call.transcript.push(`[model] ${text}`);
  call.context.progress(brief(text));
}

export function recordToolCall(call: Call, tool: string, input: unknown): void {
  const line = `${tool} ${typeof input === "string" ? input : JSON.stringify(input ?? {})}`;
  call.transcript.push(`[tool] ${line}`);
  call.context.progress(brief(line));
}

export function recordToolResult(call: Call, result: string): void {
  const rest = result.length - RESULT_KEPT;
  call.transcript.push(`[result] ${result.slice(0, RESULT_KEPT)}${rest > 0 ? ` [${rest} more characters]` : ""}`);
}

export function recordRefusal(call: Call, tool: string, reason = "it is not in the step's toolsets"): void {
  call.transcript.push(`[refused] ${tool}: ${reason}`);
  call.context.note(`refused tool call ${brief(`${tool}: ${reason}`)}`);
}

function brief(text: string): string {
  return oneLine(text.slice(0, PROGRESS_WIDTH));
}

/** Whoever may edit files may read them. */
export function mayRead(toolsets: Toolset[]): boolean {
  return toolsets.includes("read") || toolsets.includes("file");
}

/** The names that a back end has for the tools in the step's toolsets. */
export function toolNames({ toolsets }: Call, names: Record<Toolset, string[]>): string[] {
  const granted = new Set<Toolset>(mayRead(toolsets) ? ["read", ...toolsets] : toolsets);
  return [...granted].flatMap((toolset) => names[toolset]);
}
