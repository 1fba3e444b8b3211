import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../../base/process-spec.js";
import type { Json } from "../../../workflow/language/model.js";
import { KEYS } from "../../../workflow/team/catalog.js";
import {
  type Call,
  isLent,
  NO_TOKENS,
  recordRefusal,
  recordText,
  recordToolCall,
  recordToolResult,
  toolNames,
} from "../call.js";
import { serverEntries } from "../mcp/cli-settings.js";
import { CALL_WITHIN_MS } from "../mcp/tool-server.js";
import { keysIn, upstreamAt } from "../proxy/upstream.js";
import { findRecord, restoreLines } from "./conversation.js";
import { type Driver, flagEach, type Launch, outsideFolders, type Session } from "./driver.js";
import { policyFor } from "./gemini-policy.js";
import { writableHome } from "./home.js";
import { readSettings, type Table, tableAt } from "./settings.js";

interface Result {
  type: "result";
  status?: string;
  error?: { message?: string };
  stats?: { input_tokens?: number; output_tokens?: number; total_tokens?: number; cached?: number };
}

type Event =
  | Result
  | { type: "init"; session_id?: string }
  | { type: "error"; message?: string }
  | { type: "message"; role?: string; content?: string }
  | { type: "tool_use"; tool_name: string; tool_id: string; parameters?: Json }
  | { type: "tool_result"; tool_id: string; output?: string; error?: { type?: string; message?: string } };

const TOOLS = {
  read: ["read_file", "read_many_files", "list_directory", "glob", "grep_search"],
  file: ["write_file", "replace"],
  terminal: ["run_shell_command"],
  web: ["web_fetch", "google_web_search"],
};

const SETTINGS = ".gemini/settings.json";
const BY_KEY = "gemini-api-key";
/** Gemini 2.5 takes a number of tokens, and Gemini 3 a level. Every model of a family has these. */
const THINKING = {
  low: { thinkingBudget: 1024, thinkingLevel: "LOW" },
  medium: { thinkingBudget: 8192, thinkingLevel: "HIGH" },
  high: { thinkingBudget: 16_384, thinkingLevel: "HIGH" },
  max: { thinkingBudget: 24_576, thinkingLevel: "HIGH" },
};

export const gemini: Driver<Event> = {
  login: {
    variable: "GEMINI_CLI_HOME",
    folder: "",
    file: ".gemini/oauth_creds.json",
    hosts: ["cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "www.googleapis.com", "aiplatform.googleapis.com"],
  },
  upstream(call, home) {
    const { baseUrl } = call.backend;
    const { selectedType = BY_KEY } = tableAt(readSettings(join(home, SETTINGS)), "security", "auth");
    const usesOther =
      call.env.GOOGLE_GENAI_USE_VERTEXAI === "true" || (selectedType !== BY_KEY && !call.context.sandboxed);
    if (usesOther && !baseUrl) return undefined;
    const [key] = Object.values(keysIn(call, KEYS.gemini));
    const own = baseUrl ?? call.env.GOOGLE_GEMINI_BASE_URL;
    return upstreamAt(own, "https://generativelanguage.googleapis.com", key ? { GEMINI_API_KEY: key } : {});
  },
  start,
};

function start(call: Call, launch: Launch): Session<Event> {
  const { backend, context } = call;
  const tools = toolNames(call, TOOLS);
  const policy = join(launch.folder, "policy.toml");
  writeFileSync(policy, policyFor(call, tools));
  const home = homeWithSettings(call, launch);
  const resumed = call.earlier && restoreLines(call.earlier, (_, name) => join(launch.folder, name), withLastTurn);
  const servers = call.servers.map(({ name }) => name);
  let id: string | undefined;
  const requested = new Map<string, string>();
  // Gemini reports no calls: one is counted for each batch of tool calls, and one for the answer.
  let batches = 0;
  let inBatch = false;
  let text = "";
  let status: number | undefined;
  let result: Result | undefined;
  let notice: string | undefined;

  return {
    args: [
      ...["-o", "stream-json", "--skip-trust", "--policy", policy],
      ...flagEach("-m", call.model),
      ...flagEach("--include-directories", ...outsideFolders(call)),
      // An empty list would mean every server.
      ...["--allowed-mcp-server-names", servers.join(",") || "none"],
      ...flagEach("--session-file", resumed?.path),
    ],
    env: {
      // This decides whether the checkout's settings are loaded, before `--skip-trust` lets the session go ahead.
      GEMINI_CLI_TRUST_WORKSPACE: String(backend.projectHooks),
      ...(launch.proxy && { GOOGLE_GEMINI_BASE_URL: launch.proxy.url }),
      ...(context.sandboxed && { GEMINI_SANDBOX: "false" }),
      ...(home && { GEMINI_CLI_HOME: home }),
      ...keepingVariables(call, launch),
    },
    onEvent(event) {
      if (event.type === "init") id = event.session_id;
      if (event.type === "result") result = event;
      // After a loop or too many turns it says so, stops, and reports success.
      if (event.type === "error") notice = event.message;
      if (event.type === "message" && event.role === "assistant")
        [text, notice] = [text + (event.content ?? ""), undefined];
      if (event.type === "tool_use") {
        recordText(call, text);
        text = "";
        requested.set(event.tool_id, event.tool_name);
        recordToolCall(call, event.tool_name, event.parameters);
        if (!inBatch) launch.goingOn({ calls: ++batches });
        inBatch = true;
      }
      if (event.type === "tool_result") {
        inBatch = false;
        const name = requested.get(event.tool_id) ?? "tool";
        if (event.error && !tools.includes(name) && !isLent(call, name, (server) => `mcp_${server}_`))
          recordRefusal(call, name);
        else if (/policy|workspace/.test(event.error?.type ?? "")) recordRefusal(call, name, event.error?.message);
        else recordToolResult(call, event.output ?? event.error?.message ?? "");
      }
    },
    onStderr(line) {
      // Its result leaves the HTTP status out.
      status = Number(/ApiError: .*?"code": ?(\d{3})/.exec(line)?.[1]) || status;
      if (/^Attempt \d+ failed/.test(line)) launch.retrying({ message: line.replace(/^Attempt.*backoff\.* /, "") });
    },
    isDone: () => result !== undefined,
    conversation() {
      const isOwn = (name: string) => name.endsWith(`-${id?.slice(0, 8)}.jsonl`);
      const record = findRecord(join(home ?? launch.home, ".gemini/tmp"), "chats", isOwn);
      return id === undefined ? undefined : { id, paths: [record] };
    },
    end() {
      recordText(call, text);
      const { input_tokens = 0, cached = 0, output_tokens = 0, total_tokens = 0 } = result?.stats ?? {};
      // Thinking is in the total, and not in the output.
      const output = Math.max(output_tokens, total_tokens - input_tokens);
      const totals = {
        calls: inBatch ? batches : batches + 1,
        tokens: result?.stats && { ...NO_TOKENS, input: input_tokens - cached, output, cacheRead: cached },
      };
      if (notice && !result?.error) return { fault: { message: notice }, totals };
      if (result?.status === "success") return { answer: text, totals };
      return { fault: result?.error && { message: result.error.message ?? "", status }, totals };
    },
  };
}

/** When it is stopped, Gemini ends its record by taking back the whole turn, with every tool call in it. */
export function withLastTurn(record: string): string {
  const lines = record.split("\n");
  const lastMessage = lines.findLastIndex((line) => line !== "" && !line.startsWith('{"$'));
  const rewind = lines.findIndex((line, index) => index > lastMessage && line.startsWith('{"$rewindTo"'));
  return rewind < 0 ? record : `${lines.slice(0, rewind).join("\n")}\n`;
}

/** A home folder of this call's own, if it needs settings that no flag gives. */
function homeWithSettings({ context, env, effort }: Call, launch: Launch): string | undefined {
  // With another address, or in an empty home folder, Gemini does not work out by itself how to sign in.
  const needsAuth = launch.proxy || (context.sandboxed && env.GOOGLE_GENAI_USE_VERTEXAI !== "true");
  if (!needsAuth && !launch.gateway && !effort) return undefined;
  const settings = readSettings(join(launch.home, SETTINGS));
  const auth = { selectedType: launch.proxy ? BY_KEY : "oauth-personal" };
  if (needsAuth) settings.security = { ...tableAt(settings, "security"), auth };
  if (launch.gateway) settings.mcpServers = serverEntries(launch.gateway, { type: "http", timeout: CALL_WITHIN_MS });
  if (effort) {
    const { thinkingBudget, thinkingLevel } = THINKING[effort];
    const override = (model: string, thinkingConfig: Table) => ({
      match: { model },
      modelConfig: { generateContentConfig: { thinkingConfig } },
    });
    const customOverrides = [override("chat-base-2.5", { thinkingBudget }), override("chat-base-3", { thinkingLevel })];
    settings.modelConfigs = { ...tableAt(settings, "modelConfigs"), customOverrides };
  }
  const home = writableHome(launch, ".gemini", (name) => name !== "settings.json");
  writeFileSync(join(home, SETTINGS), JSON.stringify(settings));
  return home;
}

/** Where it sees GITHUB_SHA, Gemini strips nearly every variable from its commands. So only its commands get that one. */
function keepingVariables({ env }: Call, { folder }: Launch): Environment {
  const surface = env.SURFACE === "Github" && { SURFACE: undefined };
  if (!env.GITHUB_SHA) return { ...surface };
  const file = join(folder, "bash-env");
  const lines = [
    '[ -z "$GEMINI_CLI" ] || export GITHUB_SHA="$BATON_GITHUB_SHA"',
    '[ -z "$BATON_BASH_ENV" ] || . "$BATON_BASH_ENV"',
  ];
  writeFileSync(file, `${lines.join("\n")}\n`);
  return {
    ...surface,
    GITHUB_SHA: undefined,
    BATON_GITHUB_SHA: env.GITHUB_SHA,
    BASH_ENV: file,
    BATON_BASH_ENV: env.BASH_ENV,
  };
}
