import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../../workflow/language/model.js";
import { recordRefusal, recordText, recordToolCall, recordToolResult, toolNames } from "./call.js";
import { type Driver, flagEach, outsideFolders } from "./cli.js";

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

export const gemini: Driver<Event> = (call, watch) => {
  const { backend, context } = call;
  const tools = toolNames(call, TOOLS);
  const policy = join(context.scratch(), "policy.toml");
  writeFileSync(policy, policyFor(tools));
  const requested = new Map<string, string>();
  // Gemini reports no calls: one is counted for each batch of tool calls, and one for the answer.
  let batches = 0;
  let inBatch = false;
  let text = "";
  let status: number | undefined;
  let result: Result | undefined;

  return {
    args: [
      ...["-o", "stream-json", "--skip-trust", "--policy", policy],
      ...flagEach("-m", call.model),
      ...flagEach("--include-directories", ...outsideFolders(call)),
      // An empty list would mean every server.
      ...["--allowed-mcp-server-names", "none"],
    ],
    env: {
      // This decides whether the checkout's settings are loaded, before `--skip-trust` lets the session go ahead.
      GEMINI_CLI_TRUST_WORKSPACE: String(backend.projectHooks),
      ...(backend.baseUrl && { GOOGLE_GEMINI_BASE_URL: backend.baseUrl }),
    },
    keyVariable: "GEMINI_API_KEY",
    onEvent(event) {
      if (event.type === "result") result = event;
      if (event.type === "message" && event.role === "assistant") text += event.content ?? "";
      if (event.type === "tool_use") {
        recordText(call, text);
        text = "";
        requested.set(event.tool_id, event.tool_name);
        recordToolCall(call, event.tool_name, event.parameters);
        if (!inBatch) watch.goingOn({ calls: ++batches });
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
      // Its result leaves the HTTP status out.
      status = Number(/ApiError: .*?"code": ?(\d{3})/.exec(line)?.[1]) || status;
      if (/^Attempt \d+ failed/.test(line)) watch.retrying({ message: line.replace(/^Attempt.*backoff\.* /, "") });
    },
    end() {
      recordText(call, text);
      const { input_tokens = 0, cached = 0, output_tokens = 0, total_tokens = 0 } = result?.stats ?? {};
      // Thinking is in the total, and not in the output.
      const output = Math.max(output_tokens, total_tokens - input_tokens);
      const totals = {
        calls: inBatch ? batches : batches + 1,
        tokens: result?.stats && { input: input_tokens - cached, output },
      };
      if (result?.status === "success") return { answer: text, totals };
      return { fault: result?.error && { message: result.error.message ?? "", status }, totals };
    },
  };
};

function policyFor(tools: string[]): string {
  const rule = (tool: string, decision: string, priority: number) =>
    `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\nallowRedirection = true\n`;
  return [rule("*", "deny", 998), ...tools.map((tool) => rule(tool, "allow", 999))].join("\n");
}
