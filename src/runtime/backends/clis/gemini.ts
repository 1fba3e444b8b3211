import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../../base/process-spec.js";
import type { Json } from "../../../workflow/language/model.js";
import { KEYS } from "../../../workflow/team/catalog.js";
import {
  type Call,
  NO_TOKENS,
  recordRefusal,
  recordText,
  recordToolCall,
  recordToolResult,
  toolNames,
} from "../call.js";
import { keysIn, upstreamAt } from "../proxy/upstream.js";
import { type Driver, flagEach, type Launch, outsideFolders, type Session } from "./driver.js";
import { policyFor } from "./gemini-policy.js";
import { writableHome } from "./home.js";
import { readSettings, tableAt } from "./settings.js";

interface Result {
  type: "result";
  status?: string;
  error?: { message?: string };
  stats?: { input_tokens?: number; output_tokens?: number; total_tokens?: number; cached?: number };
}

type Event =
  | Result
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
      ...["--allowed-mcp-server-names", "none"],
    ],
    env: {
      // This decides whether the checkout's settings are loaded, before `--skip-trust` lets the session go ahead.
      GEMINI_CLI_TRUST_WORKSPACE: String(backend.projectHooks),
      ...(launch.proxy && { GOOGLE_GEMINI_BASE_URL: launch.proxy.url }),
      ...(context.sandboxed && { GEMINI_SANDBOX: "false" }),
      ...authSettings(call, launch),
      ...keepingVariables(call, launch),
    },
    onEvent(event) {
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
        if (event.error && !tools.includes(name)) recordRefusal(call, name);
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

/** With another address, or in an empty home folder, Gemini does not work out by itself how to sign in. */
function authSettings({ context, env }: Call, launch: Launch): Environment {
  if (!launch.proxy && (!context.sandboxed || env.GOOGLE_GENAI_USE_VERTEXAI === "true")) return {};
  const settings = readSettings(join(launch.home, SETTINGS));
  const security = {
    ...tableAt(settings, "security"),
    auth: { selectedType: launch.proxy ? BY_KEY : "oauth-personal" },
  };
  const home = writableHome(launch, ".gemini", (name) => name !== "settings.json");
  writeFileSync(join(home, SETTINGS), JSON.stringify({ ...settings, security }));
  return { GEMINI_CLI_HOME: home };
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
