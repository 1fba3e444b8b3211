import { join } from "node:path";
import { UserError } from "../../../base/errors.js";
import type { Json } from "../../../workflow/language/model.js";
import { APIS } from "../../../workflow/team/catalog.js";
import { keyFor } from "../../../workflow/team/choice.js";
import { Endings } from "../answer.js";
import {
  type Call,
  combineTokens,
  NO_TOKENS,
  openAiEffort,
  recordRefusal,
  recordText,
  recordToolCall,
  recordToolResult,
  toolNames,
} from "../call.js";
import type { Fault } from "../faults.js";
import { serverEntries } from "../mcp/cli-settings.js";
import { CALL_WITHIN_MS } from "../mcp/tool-server.js";
import { keysIn } from "../proxy/upstream.js";
import { writeRecord } from "./conversation.js";
import { type Driver, flagEach, type Launch, outsideFolders, type Session } from "./driver.js";
import { refuseHiddenServer } from "./home.js";
import { permissionsFor } from "./opencode-permissions.js";
import { readSettings, type Table, tableAt, textsIn } from "./settings.js";

interface Event {
  type: string;
  sessionID?: string;
  part?: {
    text?: string;
    tool?: string;
    state?: { input?: { [key: string]: Json }; output?: string; error?: string };
    reason?: string;
    tokens?: { input?: number; output?: number; reasoning?: number; cache?: { read?: number; write?: number } };
    cost?: number;
  };
  error?: { name?: string; data?: { message?: string; statusCode?: number } };
}

/** The names of permissions: `edit` covers every tool that writes. */
const TOOLS = {
  read: ["read", "glob", "grep", "list"],
  file: ["edit"],
  terminal: ["bash"],
  web: ["webfetch", "websearch"],
};

const NAME = "baton";

/** The providers that the proxy can stand in for, by opencode's names for them. */
const PROVIDERS = [
  { id: "opencode", variable: "OPENCODE_API_KEY", url: "https://opencode.ai/zen/v1" },
  { id: "anthropic", variable: "ANTHROPIC_API_KEY", url: `${APIS.anthropic.url}/v1` },
  { id: "openai", variable: "OPENAI_API_KEY", url: APIS.openai.url },
  { id: "google", variable: "GEMINI_API_KEY", url: "https://generativelanguage.googleapis.com/v1beta" },
  { id: "openrouter", variable: "OPENROUTER_API_KEY", url: "https://openrouter.ai/api/v1" },
];

export const opencode: Driver<Event> = {
  login: {
    variable: "XDG_DATA_HOME",
    folder: ".local/share",
    file: "opencode/auth.json",
    hosts: [...PROVIDERS.map(({ url }) => new URL(url).host), "chatgpt.com", "auth.openai.com", "*.githubcopilot.com"],
  },
  upstream(call) {
    const { backend, context } = call;
    if (backend.baseUrl) {
      const key = keyFor(backend, context.credentials)?.value;
      return { url: backend.baseUrl, keys: key ? { BATON_MODEL_KEY: key } : ({} as Record<string, string>) };
    }
    const provider = providerOf(call);
    return provider && { url: provider.url, keys: keysIn(call, [provider.variable]) };
  },
  start,
};

/** The provider that the model's name begins with or, with no model, the first that has a key. */
function providerOf(call: Call) {
  const personal = personalConfig(call);
  const named = (call.model ?? (call.context.sandboxed ? undefined : textsIn(personal.model)[0]))?.split("/")[0];
  // `api_key_env` does not say whose key it holds.
  if (call.backend.apiKeyEnv && !named) return undefined;
  const provider = PROVIDERS.find(({ id, variable }) => (named ?? id) === id && keysIn(call, [variable])[variable]);
  const [own] = textsIn(tableAt(personal, "provider", provider?.id ?? "", "options").baseURL);
  if (own) refuseHiddenServer(call, "baseURL");
  return own ? undefined : provider;
}

/** The person's own settings, which opencode does not see in a sandbox. */
function personalConfig(call: Call): Table {
  const env = call.context.sandboxed ? call.context.credentials : call.env;
  const folder = join(env.XDG_CONFIG_HOME || join(env.HOME ?? "", ".config"), "opencode");
  return { ...readSettings(join(folder, "opencode.json")), ...readSettings(join(folder, "opencode.jsonc")) };
}

function start(call: Call, launch: Launch): Session<Event> {
  const { backend } = call;
  // A database of the call's own holds just this conversation.
  const database = join(launch.folder, "opencode.db");
  for (const [name, content] of Object.entries(call.earlier?.files ?? {}))
    writeRecord(join(launch.folder, name), Buffer.from(content, "base64"));
  const mcp = launch.gateway && {
    mcp: serverEntries(launch.gateway, { type: "remote", oauth: false, timeout: CALL_WITHIN_MS }),
  };
  let id = call.earlier?.id;
  const endings = new Endings();
  let calls = 0;
  let tokens = NO_TOKENS;
  let cost = 0;
  let texts: string[] = [];
  let usedTool = false;
  let answer: string | undefined;
  let fault: Fault | undefined;
  // opencode says 0 for a model whose price it does not know.
  const totals = () => ({ calls, tokens, cost: cost > 0 ? cost : undefined });

  return {
    args: [
      ...["run", "--format", "json", "--title", NAME, "--agent", NAME, "--print-logs", "--log-level", "ERROR"],
      ...flagEach("-m", backend.baseUrl ? `${NAME}/${call.model}` : call.model),
      ...flagEach("--variant", call.model?.startsWith("openai/") ? openAiEffort(call) : call.effort),
      ...flagEach("--session", id),
      ...(backend.projectHooks ? [] : ["--pure"]),
    ],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ ...configFor(call), ...providerConfig(call, launch), ...mcp }),
      OPENCODE_DB: database,
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      ...(!backend.projectHooks && { OPENCODE_DISABLE_PROJECT_CONFIG: "1" }),
    },
    onEvent({ type, part = {}, error, sessionID }) {
      id ??= sessionID;
      if (type === "error")
        fault = { message: error?.data?.message ?? error?.name ?? "", status: error?.data?.statusCode };
      if (type === "step_start") [texts, answer, usedTool] = [[], undefined, false];
      if (type === "text") {
        texts.push(part.text ?? "");
        recordText(call, part.text ?? "");
      }
      if (type === "tool_use") {
        usedTool = true;
        recordToolUse(call, part);
      }
      if (type !== "step_finish") return;
      const { input = 0, output = 0, reasoning = 0, cache } = part.tokens ?? {};
      calls++;
      tokens = combineTokens(tokens, {
        input,
        output: output + reasoning,
        cacheRead: cache?.read,
        cacheWrite: cache?.write,
      });
      cost += part.cost ?? 0;
      endings.add({ ending: part.reason, callsTools: usedTool || part.reason === "tool-calls" });
      if (endings.callsTools) launch.goingOn(totals());
      else answer = texts.join("\n");
    },
    // It prints no event while it retries, only a line in its log.
    onStderr(line) {
      if (line.includes("stream error")) launch.retrying({ message: /error\.error="(.*)"/.exec(line)?.[1] ?? line });
    },
    isDone: () => answer !== undefined,
    conversation: () =>
      id === undefined ? undefined : { id, paths: [database, `${database}-wal`], isTiedToWorkspace: true },
    end: () => ({ answer, fault, failure: answer === undefined ? undefined : endings.unfinished(), totals: totals() }),
  };
}

function recordToolUse(call: Call, { tool = "tool", state = {} }: NonNullable<Event["part"]>): void {
  recordToolCall(call, tool, state.input);
  if (tool === "invalid" || /unavailable tool/.test(state.error ?? "")) {
    recordRefusal(call, String(state.input?.tool ?? tool));
  } else if (/permission|rule which prevents/.test(state.error ?? "")) recordRefusal(call, tool, state.error);
  else recordToolResult(call, state.output ?? state.error ?? "");
}

function configFor(call: Call): Table {
  const { backend, context } = call;
  const outside = outsideFolders(call).map((folder) => [join(folder, "*"), "allow"]);
  const permission = {
    "*": "deny",
    ...permissionsFor(call, toolNames(call, TOOLS)),
    external_directory: { "*": "deny", ...Object.fromEntries(outside) },
  };
  return {
    agent: { [NAME]: { mode: "primary", permission } },
    // Without the project's settings, this is how its AGENTS.md is still read.
    instructions: backend.projectHooks ? [] : [join(context.cwd, "AGENTS.md")],
  };
}

function providerConfig(call: Call, { proxy }: Launch): Table {
  if (!proxy) return {};
  const { backend, model } = call;
  const [variable] = Object.keys(proxy.placeholders);
  const options = { baseURL: proxy.url, ...(variable && { apiKey: `{env:${variable}}` }) };
  const id = backend.baseUrl ? undefined : providerOf(call)?.id;
  if (id) return { enabled_providers: [id], provider: { [id]: { options } } };
  if (!model) throw new UserError(`back end "${backend.name}" has a base_url and no model`, "Set its `model`.");
  const reasoningEffort = openAiEffort(call);
  const settings: Table = reasoningEffort ? { options: { reasoningEffort } } : {};
  return { provider: { [NAME]: { npm: "@ai-sdk/openai-compatible", options, models: { [model]: settings } } } };
}
