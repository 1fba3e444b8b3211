// Codex prints its usage only when a turn succeeds, and never its number of calls. Its session file has both.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRecord, parseJson } from "../../language/values.js";
import type { Tokens } from "./call.js";
import { addTokens, NO_TOKENS, type Totals } from "./meter.js";

export interface CodexUsage {
  input_tokens?: number;
  cached_input_tokens?: number;
  output_tokens?: number;
}

export function codexTokens({ input_tokens = 0, cached_input_tokens = 0, output_tokens = 0 }: CodexUsage): Tokens {
  return { input: input_tokens - cached_input_tokens, output: output_tokens };
}

export function findSessionFile(home: string, thread: string): string | undefined {
  const folder = join(home, "sessions");
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const file = files.find((name) => name.endsWith(`${thread}.jsonl`));
  return file && join(folder, file);
}

/** The file's format is Codex's own affair, so finding nothing in it is not an error. */
export function sessionTotals(file: string | undefined): Totals | undefined {
  const lines = file && existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  const calls = lines.flatMap((line) => {
    const row = line.includes("token_usage_record") ? parseJson(line) : undefined;
    const payload = isRecord(row) && row.type === "token_usage_record" ? row.payload : undefined;
    return isRecord(payload) && isRecord(payload.usage) ? [codexTokens(payload.usage)] : [];
  });
  return calls.length > 0 ? { calls: calls.length, tokens: calls.reduce(addTokens, NO_TOKENS) } : undefined;
}
