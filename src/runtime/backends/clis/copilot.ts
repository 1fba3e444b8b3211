import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Environment } from "../../../base/process-spec.js";
import type { Json } from "../../../workflow/language/model.js";
import { parseJson } from "../../../workflow/language/values.js";
import { readTextIfPresent } from "../../../workflow/project/files.js";
import { KEYS } from "../../../workflow/team/catalog.js";
import {
  type Call,
  combineTokens,
  isLent,
  NO_TOKENS,
  recordRefusal,
  recordText,
  recordToolCall,
  recordToolResult,
  sumTokens,
  toolNames,
} from "../call.js";
import type { Fault } from "../faults.js";
import { serverEntries } from "../mcp/cli-settings.js";
import { CALL_WITHIN_MS } from "../mcp/tool-server.js";
import type { Totals } from "../meter.js";
import { keysIn } from "../proxy/upstream.js";
import { restoreLines, writeRecord } from "./conversation.js";
import { type Driver, flagEach, type Launch, outsideFolders, type Session } from "./driver.js";
import { projectFiles, readSettings, textsIn } from "./settings.js";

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

const PROVIDER_KEY = "COPILOT_PROVIDER_API_KEY";
/** The CLI's mode for another provider, which is how it is pointed at the proxy, has no default model. */
const DEFAULT_MODEL = "claude-sonnet-4.6";

export const copilot: Driver<Event> = {
  login: {
    variable: "COPILOT_HOME",
    folder: ".copilot",
    file: "config.json",
    isReadOnly: true,
    hosts: ["api.github.com", "*.githubcopilot.com"],
  },
  upstream(call) {
    const own = providerUrl(call);
    if (own) return { url: own, keys: keysIn(call, [PROVIDER_KEY]) };
    const token = keysIn(call, ["COPILOT_GITHUB_TOKEN"]).COPILOT_GITHUB_TOKEN;
    if (!token) return undefined;
    const host = call.env.COPILOT_GH_HOST ?? call.env.GH_HOST ?? call.env.GITHUB_SERVER_URL ?? "";
    const tenant = /([\w-]+\.ghe\.com)\/?$/.exec(host)?.[1];
    return {
      url: call.env.COPILOT_API_URL ?? (tenant ? `https://copilot-api.${tenant}` : "https://api.githubcopilot.com"),
      keys: { [PROVIDER_KEY]: token },
      headers: { "copilot-integration-id": "copilot-developer-cli" },
    };
  },
  start,
};

function providerUrl({ backend, env }: Call): string | undefined {
  return backend.baseUrl ?? (env.COPILOT_PROVIDER_BASE_URL || undefined);
}

function providerMode(call: Call, { proxy }: Launch): Environment {
  if (!proxy) return {};
  if (providerUrl(call)) return { COPILOT_PROVIDER_BASE_URL: proxy.url };
  const model = call.model ?? call.env.COPILOT_MODEL ?? DEFAULT_MODEL;
  return {
    COPILOT_PROVIDER_BASE_URL: proxy.url,
    COPILOT_MODEL: model,
    // GitHub serves OpenAI's newer models over the Responses API only.
    COPILOT_PROVIDER_WIRE_API: /^gpt-([5-9]|\d\d)/.test(model) ? "responses" : "completions",
  };
}

function start(call: Call, launch: Launch): Session<Event> {
  const { backend } = call;
  const project = projectFiles(call, ".github/copilot/settings.json", ".github/copilot/settings.local.json").map(
    readSettings,
  );
  const tools = [...toolNames(call, TOOLS), ...call.servers.map(({ name }) => name)];
  const mcpServers = serverEntries(launch.gateway, { type: "http", tools: ["*"], timeout: CALL_WITHIN_MS });
  const mcpFile = launch.gateway && writeRecord(join(launch.folder, "mcp.json"), JSON.stringify({ mcpServers }));
  const recordOf = (id: string) => join(launch.home, "session-state", id, "events.jsonl");
  // Copilot refuses a session's id beside --trust-folder. The brief then carries the history.
  const keepsSession = !backend.projectHooks;
  const resumed = keepsSession ? call.earlier && restoreLines(call.earlier, recordOf) : undefined;
  const id = resumed?.id ?? randomUUID();
  const usageFile = join(launch.folder, "copilot-usage.json");
  const requested = new Map<string | undefined, string>();
  let calls = 0;
  let lastText = "";
  let succeeded: boolean | undefined;
  let fault: Fault | undefined;

  return {
    args: [
      ...["--output-format", "json", "--no-auto-update", "--no-ask-user", "--disable-builtin-mcps"],
      // An empty list would mean every tool.
      ...[`--available-tools=${tools.join(",") || "none"}`, "--allow-all-tools"],
      ...(call.toolsets.includes("web") ? ["--allow-all-urls"] : []),
      ...textsIn(...project.map(({ deniedUrls }) => deniedUrls)).map((url) => `--deny-url=${url}`),
      ...flagEach("--model", call.model),
      ...flagEach("--reasoning-effort", call.effort),
      ...flagEach("--additional-mcp-config", mcpFile && `@${mcpFile}`),
      ...(resumed ? ["-C", call.context.cwd, `--resume=${id}`] : keepsSession ? [`--session-id=${id}`] : []),
      ...flagEach("--add-dir", ...outsideFolders(call)),
      ...(backend.projectHooks ? ["--trust-folder"] : []),
      ...[`--secret-env-vars=${KEYS.copilot.join(",")}`, "--usage-output-file", usageFile],
    ],
    // "true" here would also trust the checkout's hooks.
    env: { COPILOT_ALLOW_ALL: undefined, ...providerMode(call, launch) },
    onEvent({ type, data, exitCode }) {
      if (type === "result") succeeded = exitCode === 0;
      if (type === "session.error") fault = { message: data?.message ?? "", status: data?.statusCode };
      if (type === "model.call_failure")
        launch.retrying({ message: data?.errorMessage ?? "", status: data?.statusCode });
      if (type === "assistant.message") {
        calls++;
        lastText = data?.content ?? "";
        recordText(call, lastText);
        for (const { toolCallId, name, arguments: input } of data?.toolRequests ?? []) {
          requested.set(toolCallId, name);
          recordToolCall(call, name, input);
          if (!tools.includes(name) && !isLent(call, name, (server) => `${server}-`)) recordRefusal(call, name);
        }
        if (!data?.toolRequests?.length) return;
        // What was said before a tool call is no answer.
        lastText = "";
        launch.goingOn({ calls });
      }
      if (type !== "tool.execution_complete") return;
      const said = data?.result?.content ?? data?.error?.message ?? "";
      if (data?.error?.code === "denied") recordRefusal(call, requested.get(data.toolCallId) ?? "tool", said);
      else recordToolResult(call, said);
    },
    isDone: () => succeeded !== undefined,
    conversation: () => (keepsSession ? { id, paths: [recordOf(id)] } : undefined),
    end: () => ({
      answer: succeeded ? lastText : undefined,
      fault: succeeded ? undefined : fault,
      totals: totalsSince(resumed?.text ?? "", usageFile) ?? { calls },
    }),
  };
}

/** The usage file includes a conversation's earlier calls, as the record's last shutdown event gives them. */
function totalsSince(record: string, usageFile: string): Totals | undefined {
  const now = totalsIn(parseJson(readTextIfPresent(usageFile) ?? "") as UsageFile | undefined);
  const shutdown = record.split("\n").findLast((line) => line.includes('"type":"session.shutdown"'));
  const before = totalsIn((parseJson(shutdown ?? "") as { data?: UsageFile } | undefined)?.data);
  if (!now || !before) return now;
  const tokens = combineTokens(now.tokens ?? NO_TOKENS, before.tokens ?? {}, (all, earlier) => all - earlier);
  return { calls: now.calls - before.calls, tokens };
}

function totalsIn(report: UsageFile | undefined): Totals | undefined {
  if (!report?.modelMetrics) return undefined;
  const models = Object.values(report.modelMetrics);
  const tokens = models.map(({ usage: { inputTokens = 0, cacheReadTokens = 0, outputTokens = 0 } = {} }) => ({
    input: inputTokens - cacheReadTokens,
    output: outputTokens,
    cacheRead: cacheReadTokens,
  }));
  return {
    calls: models.reduce((sum, { requests }) => sum + (requests?.count ?? 0), 0),
    tokens: sumTokens(tokens),
  };
}
