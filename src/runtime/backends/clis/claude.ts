import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Json } from "../../../workflow/language/model.js";
import { asText } from "../../../workflow/language/values.js";
import { APIS, KEYS } from "../../../workflow/team/catalog.js";
import { failure } from "../../steps/context.js";
import { Endings } from "../answer.js";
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
import { serverEntries } from "../mcp/cli-settings.js";
import { latestTokens, tokensOf, type WireUsage } from "../proxy/replies.js";
import { keysIn, upstreamAt, withoutVersion } from "../proxy/upstream.js";
import { findRecord, restoreLines, writeRecord } from "./conversation.js";
import { type Driver, flagEach, type Launch, outsideFolders, type Session } from "./driver.js";
import { refuseHiddenServer } from "./home.js";
import { projectFiles, readSettings, type Table, tableAt, textsIn } from "./settings.js";

interface Block {
  type: string;
  text?: string;
  name?: string;
  input?: Json;
  content?: Json;
}

interface Result {
  type: "result";
  is_error?: boolean;
  subtype?: string;
  result?: string;
  stop_reason?: string | null;
  terminal_reason?: string;
  errors?: string[];
  api_error_status?: number | null;
  total_cost_usd?: number;
  modelUsage?: Record<
    string,
    { inputTokens: number; outputTokens: number; cacheCreationInputTokens?: number; cacheReadInputTokens?: number }
  >;
  permission_denials?: { tool_name: string; tool_input?: Json }[];
}

type Event =
  | Result
  | { type: "system"; subtype?: string; session_id?: string; error?: string; error_status?: number | null }
  | { type: "assistant" | "user"; error?: string; message?: { model?: string; content?: Block[] | string } }
  | {
      type: "stream_event";
      event?: {
        type: string;
        message?: { model?: string; usage?: WireUsage };
        usage?: WireUsage;
        delta?: { stop_reason?: string };
      };
    };

const TOOLS = {
  read: ["Read", "Glob", "Grep"],
  file: ["Edit", "Write", "NotebookEdit"],
  terminal: ["Bash"],
  web: ["WebFetch", "WebSearch"],
};

const CLOUDS = ["BEDROCK", "VERTEX", "FOUNDRY"].map((name) => `CLAUDE_CODE_USE_${name}`);
const isOn = (value: unknown) => /^(1|true)$/i.test(String(value));

const FROM_ROOT = /^(Read|Glob|Grep|Write|\w*Edit)\(\/(?!\/)/;

export const claude: Driver<Event> = {
  login: {
    variable: "CLAUDE_CONFIG_DIR",
    folder: ".claude",
    file: ".credentials.json",
    hosts: ["api.anthropic.com", "console.anthropic.com", "platform.claude.com", "claude.ai"],
  },
  upstream(call, home) {
    // Claude Code lets its settings file override the environment.
    const personal = tableAt(readSettings(join(home, "settings.json")), "env");
    const env = { ...call.env, ...personal };
    const cloud = CLOUDS.find((name) => isOn(env[name]));
    if (cloud && (isOn(call.env[cloud]) || !call.context.sandboxed)) return undefined;
    if (cloud && !call.backend.baseUrl) refuseHiddenServer(call, cloud);
    const [own] = textsIn(call.backend.baseUrl, env.ANTHROPIC_BASE_URL);
    const upstream = upstreamAt(own && withoutVersion(own), APIS.anthropic.url, keysFor(call, personal));
    return upstream && { ...upstream, takesLogin: Object.keys(upstream.keys).length === 0 };
  },
  start,
};

/** A key in the settings goes with the server named there, which must not get the login or another key in its place. */
function keysFor(call: Call, personal: Table): Record<string, string> {
  const { baseUrl, apiKeyEnv, env } = call.backend;
  const isChosen = baseUrl || apiKeyEnv || KEYS.claude.some((name) => env[name]);
  const kept = KEYS.claude.flatMap((name) => textsIn(personal[name] || undefined).map((key) => [name, key.trim()]));
  return isChosen || kept.length === 0 ? keysIn(call, KEYS.claude) : Object.fromEntries(kept);
}

function start(call: Call, launch: Launch): Session<Event> {
  const { backend } = call;
  const proxied = launch.proxy && { ANTHROPIC_BASE_URL: launch.proxy.url, ...launch.proxy.placeholders };
  const resumed = call.earlier && restoreLines(call.earlier, (id) => join(launch.folder, `${id}.jsonl`));
  // Its own limit also holds for a model that Baton has no price for. It counts a conversation's earlier calls too.
  const costLeft = backend.price || resumed ? undefined : call.context.costLeft?.();
  const tools = toolNames(call, TOOLS);
  // File tools are left to `acceptEdits`, which keeps them inside the workspace and the added folders.
  const approved = [
    ...toolNames(call, { ...TOOLS, read: [], file: [] }),
    ...call.servers.map(({ name }) => `mcp__${name}`),
  ];
  const mcpServers = serverEntries(launch.gateway, { type: "http" });
  let id: string | undefined;
  let calls = 0;
  let finished = NO_TOKENS;
  let current = NO_TOKENS;
  let model: string | undefined;
  let isNotice = false;
  const endings = new Endings();
  let result: Result | undefined;

  const onBlock = (block: Block) => {
    if (block.type === "text") recordText(call, block.text ?? "");
    if (block.type === "tool_result") recordToolResult(call, asText(block.content ?? null));
    if (block.type !== "tool_use" || !block.name) return;
    recordToolCall(call, block.name, block.input);
    if (!tools.includes(block.name) && !isLent(call, block.name, (server) => `mcp__${server}__`))
      recordRefusal(call, block.name);
  };

  return {
    args: [
      ...["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
      ...["--permission-mode", "acceptEdits", "--tools", tools.join(",")],
      ...flagEach("--allowedTools", approved.join(",") || undefined),
      ...flagEach("--model", call.model),
      ...flagEach("--add-dir", call.context.cwd, ...outsideFolders(call)),
      ...(backend.projectHooks ? [] : ["--setting-sources", "user"]),
      ...["--settings", settingsFile(call, launch.folder, proxied ?? {})],
      ...flagEach("--max-budget-usd", costLeft ? costLeft.toFixed(6) : undefined),
      ...flagEach("--effort", call.effort),
      ...flagEach(
        "--mcp-config",
        launch.gateway && writeRecord(join(launch.folder, "mcp.json"), JSON.stringify({ mcpServers })),
      ),
      "--strict-mcp-config",
      ...(resumed ? ["--resume", resumed.path, "--fork-session"] : []),
    ],
    env: {
      DISABLE_AUTOUPDATER: "1",
      // Or an "@path" in anyone's text would attach that file, whatever the toolsets.
      CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
      // Without the project's settings, this is how its CLAUDE.md is still read.
      CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1",
      ...proxied,
    },
    onEvent(event) {
      if (event.type === "result") result = event;
      if (event.type === "system") id = event.session_id ?? id;
      if (event.type === "system" && event.subtype === "api_retry") {
        const status = event.error_status ?? undefined;
        launch.retrying({ status, message: status ? (event.error ?? "") : "connection error" });
      }
      if ((event.type === "assistant" || event.type === "user") && Array.isArray(event.message?.content)) {
        event.message.content.forEach(onBlock);
      }
      // Claude Code words its own notices, such as an API error, as if the model had said them.
      if (event.type === "assistant") isNotice = Boolean(event.error) || event.message?.model === "<synthetic>";
      const part = event.type === "stream_event" ? event.event : undefined;
      if (part?.type === "message_start") {
        calls++;
        [result, model] = [undefined, part.message?.model];
        current = tokensOf(part.message?.usage ?? {});
      }
      if (part?.type === "message_delta") {
        finished = combineTokens(finished, latestTokens(current, tokensOf(part.usage ?? {})));
        current = NO_TOKENS;
        const ending = part.delta?.stop_reason;
        endings.add({ ending, callsTools: ending === "tool_use" });
        if (ending === "tool_use") launch.goingOn({ calls, model, tokens: finished });
      }
    },
    isDone: () => result !== undefined,
    conversation() {
      const record = findRecord(join(launch.home, "projects"), "", (name) => name === `${id}.jsonl`);
      return id === undefined ? undefined : { id, paths: [record] };
    },
    end() {
      if (!result) return { totals: { calls, model, tokens: combineTokens(finished, current) } };
      for (const { tool_name, tool_input } of result.permission_denials ?? []) {
        recordRefusal(call, tool_name, `no permission for ${asText(tool_input ?? null)}`);
      }
      const tokens = sumTokens(
        Object.values(result.modelUsage ?? {}).map((used) => ({
          input: used.inputTokens,
          output: used.outputTokens,
          cacheRead: used.cacheReadInputTokens,
          cacheWrite: used.cacheCreationInputTokens,
        })),
      );
      // Its own totals include a conversation's earlier calls.
      const totals = resumed
        ? { calls, model, tokens: finished }
        : { calls, model, tokens, cost: result.total_cost_usd };
      const { is_error, subtype = "success", stop_reason, terminal_reason = "completed" } = result;
      // An API error has the subtype "success".
      if (is_error || isNotice || subtype !== "success") {
        const message = result.result ?? result.errors?.join("; ") ?? subtype;
        return { fault: { message, status: result.api_error_status ?? undefined }, totals };
      }
      if (stop_reason) endings.add({ ending: stop_reason, callsTools: stop_reason === "tool_use" });
      const stopped =
        terminal_reason === "completed" ? undefined : failure(`claude stopped early: ${terminal_reason}`, true);
      return { answer: result.result, failure: endings.unfinished() ?? stopped, totals };
    },
  };
}

/** `--setting-sources user` drops the project's hooks, and with them its rules. This puts the rules back. */
function settingsFile(call: Call, folder: string, env: Table): string {
  const project = projectFiles(call, ".claude/settings.json", ".claude/settings.local.json").map(readSettings);
  // One slash starts a path at the project's root, but in this file at the file's own folder. Two make it absolute.
  const anchored = (rule: string) => rule.replace(FROM_ROOT, (_, tool) => `${tool}(/${call.context.cwd}/`);
  const rules = (kind: string) =>
    textsIn(...project.map((settings) => tableAt(settings, "permissions")[kind])).map(anchored);
  const own = project.map((settings) => tableAt(settings, "sandbox")).findLast(({ enabled }) => enabled === true);
  const sandbox = call.context.sandboxed ? { enabled: false } : { ...own, failIfUnavailable: true };
  const file = join(folder, "settings.json");
  writeFileSync(file, JSON.stringify({ permissions: { deny: rules("deny"), ask: rules("ask") }, sandbox, env }));
  return file;
}
