// Codex prints usage only after a turn that succeeds, and never its calls or refusals. Its session file has them all.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../../workflow/language/model.js";
import { asText, parseJson } from "../../workflow/language/values.js";
import type { Tokens } from "./call.js";
import { addTokens, NO_TOKENS, type Totals } from "./meter.js";

export interface CodexUsage {
  input_tokens?: number;
  cached_input_tokens?: number;
  output_tokens?: number;
}

const BLOCKED = /read-only file system|operation not permitted|^patch rejected|^unsupported (custom tool )?call/i;

export function codexTokens({ input_tokens = 0, cached_input_tokens = 0, output_tokens = 0 }: CodexUsage): Tokens {
  return { input: input_tokens - cached_input_tokens, output: output_tokens };
}

export function findSessionFile(home: string, thread: string): string | undefined {
  const folder = join(home, "sessions");
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const file = files.find((name) => name.endsWith(`${thread}.jsonl`));
  return file && join(folder, file);
}

interface Row {
  type?: string;
  payload?: { type?: string; usage?: CodexUsage; output?: Json };
}

/** The file's format is Codex's own affair, so finding nothing in it is not an error. */
function rowsOf(file: string | undefined, word: string): Row[] {
  const lines = file && existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.flatMap((line) => (line.includes(word) && (parseJson(line) as Row | undefined)) || []);
}

export function sessionTotals(file: string | undefined): Totals | undefined {
  const calls = rowsOf(file, "token_usage_record").flatMap(({ type, payload }) =>
    type === "token_usage_record" && payload?.usage ? [codexTokens(payload.usage)] : [],
  );
  return calls.length > 0 ? { calls: calls.length, tokens: calls.reduce(addTokens, NO_TOKENS) } : undefined;
}

/** What the model was told each time the sandbox stopped it. */
export function sessionRefusals(file: string | undefined): string[] {
  return rowsOf(file, "call_output").flatMap(({ payload }) => {
    const output = payload?.type?.endsWith("call_output") ? asText(payload.output ?? null) : "";
    if (output.includes("Process exited with code 0")) return [];
    return output.split("\n").find((line) => BLOCKED.test(line)) ?? [];
  });
}
