import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../errors.js";
import type { Json } from "../../language/model.js";
import { isRecord, parseJson } from "../../language/values.js";
import { readTextIfPresent } from "../../project/files.js";
import { KEYS } from "../catalog.js";
import { type Call, recordRefusal, recordText, recordToolCall, recordToolResult, toolNames } from "./call.js";
import { type Driver, flagEach, outsideFolders } from "./cli.js";
import { NO_TOKENS } from "./meter.js";

interface Result {
  type: "result";
  status?: string;
  error?: { message?: string };
  stats?: { input_tokens?: number; output_tokens?: number; total_tokens?: number; cached?: number };
}

type Event =
  | Result
  | { type: "message"; role?: string; content?: string }
  | { type: "tool_use"; tool_name: string; tool_id: string; parameters?: Json }
  | { type: "tool_result"; tool_id: string; output?: string; error?: { type?: string; message?: string } };

const TOOLS = {
  read: ["read_file", "read_many_files", "list_directory", "glob", "grep_search"],
  file: ["write_file", "replace"],
  terminal: ["run_shell_command"],
  web: ["web_fetch", "google_web_search"],
};

const SYSTEM_SETTINGS =
  process.platform === "darwin" ? "/Library/Application Support/GeminiCli/settings.json" : "/etc/gemini-cli/settings.json";

export const gemini: Driver<Event> = (call, watch) => {
  const { backend, context } = call;
  const tools = toolNames(call, TOOLS);
  const [policy, settings] = [join(context.scratch(), "policy.toml"), join(context.scratch(), "gemini.json")];
  writeFileSync(policy, policyFor(tools));
  writeFileSync(settings, JSON.stringify(settingsFor(call)));
  const requested = new Map<string, string>();
  // Gemini reports no calls: one is counted for each batch of tool calls, and one for the answer.
  let batches = 0;
  let inBatch = false;
  let text = "";
  let result: Result | undefined;

  return {
    args: [
      ...["-o", "stream-json", "--skip-trust", "--approval-mode", "default", "--policy", policy],
      ...flagEach("-m", call.model),
      ...flagEach("--include-directories", ...outsideFolders(call)),
      // An empty list would mean every server.
      ...["--allowed-mcp-server-names", "none"],
    ],
    env: { GEMINI_CLI_SYSTEM_SETTINGS_PATH: settings, ...(backend.baseUrl && { GOOGLE_GEMINI_BASE_URL: backend.baseUrl }) },
    keyVariable: "GEMINI_API_KEY",
    onEvent(event) {
      if (event.type === "result") result = event;
      if (event.type === "message" && event.role === "assistant") text += event.content ?? "";
      if (event.type === "tool_use") {
        recordText(call, text);
        text = "";
        requested.set(event.tool_id, event.tool_name);
        recordToolCall(call, event.tool_name, event.parameters);
        if (!inBatch) watch.goingOn({ calls: ++batches, tokens: NO_TOKENS });
        inBatch = true;
      }
      if (event.type === "tool_result") {
        inBatch = false;
        const name = requested.get(event.tool_id) ?? "tool";
        if (event.error && !tools.includes(name)) recordRefusal(call, name);
        else if (/policy|workspace/.test(event.error?.type ?? "")) recordRefusal(call, name, event.error?.message);
        else recordToolResult(call, event.output ?? event.error?.message ?? "");
      }
    },
    onStderr(line) {
      if (/^Attempt \d+ failed/.test(line)) watch.retrying({ message: line });
    },
    end() {
      recordText(call, text);
      const { input_tokens = 0, cached = 0, output_tokens = 0, total_tokens = 0 } = result?.stats ?? {};
      // Thinking is in the total, and not in the output.
      const output = Math.max(output_tokens, total_tokens - input_tokens);
      const totals = { calls: batches + 1, tokens: result?.stats && { input: input_tokens - cached, output } };
      if (result?.status === "success") return { answer: text, totals };
      return { fault: result?.error && { message: result.error.message ?? "" }, totals };
    },
  };
};

function policyFor(tools: string[]): string {
  const rule = (tool: string, decision: string, priority: number) =>
    `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\nallowRedirection = true\n`;
  return [rule("*", "deny", 998), ...tools.map((tool) => rule(tool, "allow", 999))].join("\n");
}

/** Only system settings beat the checkout's. The machine's own are kept underneath Baton's. */
function settingsFor({ backend, env }: Call): Json {
  const path = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ?? SYSTEM_SETTINGS;
  const machine = parseJson(readTextIfPresent(path) ?? "{}");
  if (!isRecord(machine)) throw new UserError(`cannot read Gemini's settings in ${path}`, "Keep them as plain JSON.");
  const ownServer = backend.baseUrl ?? env.GOOGLE_GEMINI_BASE_URL;
  return overlay(machine, {
    general: { enableAutoUpdate: false },
    security: {
      environmentVariableRedaction: { blocked: KEYS.gemini },
      ...(ownServer && { auth: { selectedType: "gemini-api-key" } }),
    },
    ...(!backend.projectHooks && { hooksConfig: { enabled: false }, tools: { discoveryCommand: "" } }),
  });
}

function overlay(under: Json | undefined, over: Json): Json {
  if (Array.isArray(under) && Array.isArray(over)) return [...under, ...over];
  if (!isRecord(under) || !isRecord(over)) return over;
  return { ...under, ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, overlay(under[key], value)])) };
}
