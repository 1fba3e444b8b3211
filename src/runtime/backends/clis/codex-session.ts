// Codex prints usage only after a turn that succeeds, and never its calls or refusals. Its session file has them all.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../../../workflow/language/model.js";
import { asText, parseJson } from "../../../workflow/language/values.js";
import { NO_TOKENS, sumTokens, type Tokens } from "../call.js";
import type { Totals } from "../meter.js";

export interface CodexUsage {
  input_tokens?: number;
  cached_input_tokens?: number;
  cache_write_input_tokens?: number;
  output_tokens?: number;
}

const BLOCKED = /read-only file system|operation not permitted|^patch rejected|^unsupported (custom tool )?call/i;

/** What a command is answered with when the sandbox around it could not be set up. */
const NO_SANDBOX =
  /^(bwrap: |sandbox-exec: |.*bubblewrap is unavailable|.*error running landlock|.*Sandbox\(Landlock).*/m;

export function codexTokens(usage: CodexUsage): Tokens {
  const { input_tokens = 0, cached_input_tokens: cacheRead = 0, cache_write_input_tokens: cacheWrite = 0 } = usage;
  return {
    ...NO_TOKENS,
    input: input_tokens - cacheRead - cacheWrite,
    output: usage.output_tokens ?? 0,
    cacheRead,
    cacheWrite,
  };
}

/** Where Codex keeps a session file of this name, which begins with its day. */
export function sessionPlace(home: string, name: string): string {
  return join(home, "sessions", ...(/(\d{4})-(\d\d)-(\d\d)/.exec(name)?.slice(1) ?? []), name);
}

export function findSessionFile(home: string, thread: string): string | undefined {
  const folder = join(home, "sessions");
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const file = files.find((name) => name.endsWith(`${thread}.jsonl`));
  return file && join(folder, file);
}

/** This call's part of a session file: `from` is the length of what a conversation's earlier calls left in it. */
export interface SessionPart {
  file: string | undefined;
  from: number;
}

interface Row {
  type?: string;
  payload?: { type?: string; usage?: CodexUsage; output?: Json };
}

/** The file's format is Codex's own affair, so finding nothing in it is not an error. */
function rowsOf({ file, from }: SessionPart, word: string): Row[] {
  const lines = file && existsSync(file) ? readFileSync(file, "utf8").slice(from).split("\n") : [];
  return lines.flatMap((line) => (line.includes(word) && (parseJson(line) as Row | undefined)) || []);
}

export function sessionTotals(part: SessionPart): Totals | undefined {
  const calls = rowsOf(part, "token_usage_record").flatMap(({ type, payload }) =>
    type === "token_usage_record" && payload?.usage ? [codexTokens(payload.usage)] : [],
  );
  return calls.length > 0 ? { calls: calls.length, tokens: sumTokens(calls) } : undefined;
}

/** What the model was told of each of its tool calls. */
export function sessionOutputs(part: SessionPart): string[] {
  return rowsOf(part, "call_output").flatMap(({ payload }) =>
    payload?.type?.endsWith("call_output") ? [asText(payload.output ?? null)] : [],
  );
}

export const SUCCEEDED = "Process exited with code 0";
const hasSucceeded = (output: string) => output.includes(SUCCEEDED);

/** The line that tells of each time that the sandbox stopped a command. */
export function refusalsIn(outputs: string[]): string[] {
  return outputs.flatMap(
    (output) => (!hasSucceeded(output) && output.split("\n").find((line) => BLOCKED.test(line))) || [],
  );
}

/** Why Codex's own sandbox did not start, if no command could run for that reason. Codex itself goes on to succeed. */
export function sandboxFailureIn(outputs: string[]): string | undefined {
  return outputs.some(hasSucceeded) ? undefined : NO_SANDBOX.exec(outputs.join("\n"))?.[0];
}
