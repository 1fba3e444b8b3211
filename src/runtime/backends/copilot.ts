import { join } from "node:path";
import type { Json } from "../../workflow/language/model.js";
import { parseJson } from "../../workflow/language/values.js";
import { readTextIfPresent } from "../../workflow/project/files.js";
import { KEYS } from "../../workflow/team/catalog.js";
import { recordRefusal, recordText, recordToolCall, recordToolResult, toolNames } from "./call.js";
import { type Driver, flagEach, outsideFolders } from "./cli.js";
import type { Fault } from "./faults.js";
import { addTokens, NO_TOKENS, type Totals } from "./meter.js";

interface Event {
  type: string;
  exitCode?: number;
  data?: {
    content?: string;
    toolRequests?: { toolCallId: string; name: string; arguments?: Json }[];
    toolCallId?: string;
    result?: { content?: string };
    error?: { message?: string; code?: string };
    message?: string;
    errorMessage?: string;
    statusCode?: number;
  };
}

interface UsageFile {
  modelMetrics?: Record<
    string,
    { requests?: { count?: number }; usage?: { inputTokens?: number; outputTokens?: number; cacheReadTokens?: number } }
  >;
}

const TOOLS = {
  read: ["view", "grep", "rg", "glob"],
  file: ["create", "edit", "apply_patch"],
  terminal: ["bash", "read_bash", "write_bash", "stop_bash", "list_bash"],
  web: ["web_fetch", "web_search"],
};

export const copilot: Driver<Event> = (call, watch) => {
  const { backend, context } = call;
  const tools = toolNames(call, TOOLS);
  const usageFile = join(context.scratch(), "copilot-usage.json");
  const requested = new Map<string | undefined, string>();
  let calls = 0;
  let lastText = "";
  let succeeded = false;
  let fault: Fault | undefined;

  return {
    args: [
      ...["--output-format", "json", "--no-auto-update", "--no-ask-user", "--disable-builtin-mcps"],
      // An empty list would mean every tool.
      ...[`--available-tools=${tools.join(",") || "none"}`, "--allow-all-tools"],
      ...(call.toolsets.includes("web") ? ["--allow-all-urls"] : []),
      ...flagEach("--model", call.model),
      ...flagEach("--add-dir", ...outsideFolders(call)),
      ...(backend.projectHooks ? ["--trust-folder"] : []),
      ...[`--secret-env-vars=${KEYS.copilot.join(",")}`, "--usage-output-file", usageFile],
    ],
    // "true" here would also trust the checkout's hooks.
    env: { COPILOT_ALLOW_ALL: undefined, ...(backend.baseUrl && { COPILOT_PROVIDER_BASE_URL: backend.baseUrl }) },
    keyVariable: backend.baseUrl ? "COPILOT_PROVIDER_API_KEY" : "COPILOT_GITHUB_TOKEN",
    onEvent({ type, data, exitCode }) {
      if (type === "result") succeeded = exitCode === 0;
      if (type === "session.error") fault = { message: data?.message ?? "", status: data?.statusCode };
      if (type === "model.call_failure")
        watch.retrying({ message: data?.errorMessage ?? "", status: data?.statusCode });
      if (type === "assistant.message") {
        calls++;
        lastText = data?.content ?? "";
        recordText(call, lastText);
        for (const { toolCallId, name, arguments: input } of data?.toolRequests ?? []) {
          requested.set(toolCallId, name);
          recordToolCall(call, name, input);
          if (!tools.includes(name)) recordRefusal(call, name);
        }
        if (data?.toolRequests?.length) watch.goingOn({ calls });
      }
      if (type !== "tool.execution_complete") return;
      const said = data?.result?.content ?? data?.error?.message ?? "";
      if (data?.error?.code === "denied") recordRefusal(call, requested.get(data.toolCallId) ?? "tool", said);
      else recordToolResult(call, said);
    },
    end: () => ({
      answer: succeeded ? lastText : undefined,
      fault: succeeded ? undefined : fault,
      totals: totalsIn(usageFile) ?? { calls },
    }),
  };
};

function totalsIn(usageFile: string): Totals | undefined {
  const report = parseJson(readTextIfPresent(usageFile) ?? "") as UsageFile | undefined;
  if (!report?.modelMetrics) return undefined;
  const models = Object.values(report.modelMetrics);
  const tokens = models.map(({ usage: { inputTokens = 0, cacheReadTokens = 0, outputTokens = 0 } = {} }) => ({
    input: inputTokens - cacheReadTokens,
    output: outputTokens,
  }));
  return {
    calls: models.reduce((sum, { requests }) => sum + (requests?.count ?? 0), 0),
    tokens: tokens.reduce(addTokens, NO_TOKENS),
  };
}
