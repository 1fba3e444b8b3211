import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Json } from "../../../workflow/language/model.js";
import { readText } from "../../../workflow/project/files.js";
import { APIS, KEYS } from "../../../workflow/team/catalog.js";
import { failure } from "../../steps/context.js";
import {
  type Call,
  mayRead,
  NO_TOKENS,
  openAiEffort,
  recordRefusal,
  recordText,
  recordToolCall,
  recordToolResult,
} from "../call.js";
import type { Fault } from "../faults.js";
import { CALL_WITHIN_MS } from "../mcp/tool-server.js";
import { keysIn, upstreamAt } from "../proxy/upstream.js";
import {
  type CodexUsage,
  codexTokens,
  findSessionFile,
  refusalsIn,
  SUCCEEDED,
  sandboxFailureIn,
  sessionOutputs,
  sessionPlace,
  sessionTotals,
} from "./codex-session.js";
import { restoreLines } from "./conversation.js";
import { type Driver, flagEach, type Launch, outsideFolders, type Session } from "./driver.js";
import { refuseHiddenServer, writableHome } from "./home.js";
import { projectFiles, readSettings, textsIn } from "./settings.js";

interface Item {
  type: string;
  status?: string;
  text?: string;
  command?: string;
  aggregated_output?: string;
  exit_code?: number | null;
  changes?: { path: string }[];
  query?: string;
  server?: string;
  tool?: string;
  arguments?: Json;
  result?: { content?: { text?: string }[] } | null;
  error?: { message?: string } | null;
}

type Event =
  | { type: "thread.started"; thread_id: string }
  | { type: "item.started" | "item.completed"; item?: Item }
  | { type: "error"; message?: string }
  | { type: "turn.completed"; usage?: CodexUsage }
  | { type: "turn.failed"; error?: { message?: string } };

export const codex: Driver<Event> = {
  login: {
    variable: "CODEX_HOME",
    folder: ".codex",
    file: "auth.json",
    hosts: ["chatgpt.com", "auth.openai.com", "api.openai.com"],
  },
  upstream(call, home) {
    const { baseUrl } = call.backend;
    const keys = keysIn(call, KEYS.codex);
    // OPENAI_API_KEY may be set for another program, and must not replace a login.
    const key =
      keys.CODEX_API_KEY ?? (baseUrl || !existsSync(join(home, "auth.json")) ? keys.OPENAI_API_KEY : undefined);
    const { model_provider = "openai", openai_base_url } = readSettings(join(home, "config.toml"));
    const isInArguments = call.backend.args.some((arg) => /model_provider|^--oss$/.test(arg));
    if (!baseUrl && model_provider !== "openai" && !isInArguments) refuseHiddenServer(call, "model_provider");
    if (!baseUrl && (!key || model_provider !== "openai")) return undefined;
    const [own] = textsIn(baseUrl, openai_base_url, call.env.OPENAI_BASE_URL);
    return upstreamAt(own, APIS.openai.url, key ? { CODEX_API_KEY: key } : {});
  },
  start,
};

function start(call: Call, launch: Launch): Session<Event> {
  const { backend, context } = call;
  const ruled = homeWithProjectRules(call, launch);
  const home = ruled ?? launch.home;
  // Codex refuses to keep its helpers under the temporary folder.
  const temporary = join(launch.folder, "tmp");
  mkdirSync(temporary);
  let thread: string | undefined;
  const resumed = call.earlier && restoreLines(call.earlier, (_, name) => sessionPlace(home, name));
  const part = { file: resumed?.path, from: resumed?.text.length ?? 0 };
  let lastText = "";
  let completed: { usage?: CodexUsage } | undefined;
  let fault: Fault | undefined;
  let printed: string[] = [];

  const recorded = () => {
    part.file ??= thread && findSessionFile(home, thread);
    return sessionTotals(part);
  };
  const onItem = (item: Item, done: boolean) => {
    if (item.type === "agent_message" && done) {
      lastText = item.text ?? "";
      recordText(call, lastText);
    }
    const input = item.command ?? item.query ?? item.tool ?? item.changes?.map(({ path }) => path).join(" ");
    if (input === undefined) return;
    // What was said before a tool call is no answer.
    if (!done || item.changes) lastText = "";
    const lent = item.server && (item.error?.message ?? item.result?.content?.map(({ text }) => text).join("\n"));
    if (done) recordToolResult(call, lent ?? item.aggregated_output ?? item.status ?? "");
    else if (item.server) recordToolCall(call, `mcp__${item.server}__${item.tool}`, item.arguments);
    else recordToolCall(call, item.type, input);
    if (done && item.command) printed = item.exit_code === 0 ? [SUCCEEDED] : [...printed, item.aggregated_output ?? ""];
    launch.goingOn(recorded() ?? { calls: 1 });
  };

  return {
    args: [
      ...["exec", "--json", "--skip-git-repo-check"],
      ...flagEach("-m", call.model),
      ...(context.sandboxed ? ["-s", "danger-full-access"] : sandboxArgs(call)),
      ...toolArgs(call),
      // A rule in the user's or the project's files can let a command out of the sandbox.
      ...(ruled || call.toolsets.includes("terminal") ? [] : ["--ignore-rules"]),
      ...flagEach("--disable", "multi_agent", "apps", "unbounded_connection_retries"),
      ...(backend.projectHooks ? [] : ["--disable", "hooks"]),
      ...flagEach("-c", 'approval_policy="never"', `shell_environment_policy.exclude=${JSON.stringify(KEYS.codex)}`),
      ...providerArgs(launch.proxy),
      ...flagEach("-c", call.effort && `model_reasoning_effort="${openAiEffort(call)}"`, ...serverSettings(launch)),
      // Without -C its commands would run in the folder that the conversation began in.
      ...(resumed ? ["-C", context.cwd, "resume", resumed.id, "-"] : []),
    ],
    env: {
      BATON_GATEWAY_TOKEN: launch.gateway?.token,
      TMPDIR: temporary,
      CODEX_HOME: ruled ?? (existsSync(home) ? home : undefined),
    },
    onEvent(event) {
      if (event.type === "thread.started") thread = event.thread_id;
      if (event.type === "turn.completed") completed = event;
      if (event.type === "turn.failed") fault = faultIn(event.error?.message);
      // After trouble with a WebSocket, Codex goes on over HTTP.
      if (event.type === "error" && !/websocket/i.test(event.message ?? "")) launch.retrying(faultIn(event.message));
      if ("item" in event && event.item) onItem(event.item, event.type === "item.completed");
    },
    isDone: () => completed !== undefined || fault !== undefined,
    conversation: () => (thread === undefined ? undefined : { id: thread, paths: [part.file] }),
    end() {
      const totals = recorded() ?? { calls: 1, tokens: fault && NO_TOKENS };
      const outputs = sessionOutputs(part);
      for (const refusal of refusalsIn(outputs)) recordRefusal(call, "sandbox", refusal);
      // Its own total includes a conversation's earlier calls.
      if (completed?.usage && !resumed) totals.tokens = codexTokens(completed.usage);
      const reason = context.sandboxed ? undefined : sandboxFailureIn([...outputs, ...printed]);
      const unstarted = reason
        ? failure(`Codex's own sandbox did not start, so it could run no command: ${reason}`, false)
        : undefined;
      return { answer: completed && lastText, fault, failure: unstarted, totals };
    },
  };
}

/** Codex names every HTTP status but 400, for which it prints the bare response. */
function faultIn(message = ""): Fault {
  if (message.startsWith("{")) return { message, status: 400 };
  return { message: message.replace(/^Reconnecting\S* \S+ \((.*)\)$/s, "$1") };
}

/** Codex has no allow-list, and reads files through its shell: the sandbox is what holds it. */
function sandboxArgs(call: Call): string[] {
  const { toolsets, context } = call;
  const [terminal, web] = [toolsets.includes("terminal"), toolsets.includes("web")];
  const writes = terminal || toolsets.includes("file");
  const writable = writes ? [...outsideFolders(call), ...(terminal ? gitFolders(context.cwd) : [])] : [];
  return [
    ...["-s", writes ? "workspace-write" : "read-only"],
    ...flagEach("--add-dir", ...writable),
    // The sandbox puts an empty .git in each writable folder, which would make all of /tmp look like a repository.
    ...["-c", "sandbox_workspace_write.exclude_slash_tmp=true"],
    ...["-c", `sandbox_workspace_write.network_access=${web}`],
  ];
}

function toolArgs({ toolsets }: Call): string[] {
  return [
    ...(toolsets.includes("terminal") || mayRead(toolsets) ? [] : flagEach("--disable", "shell_tool", "view_image")),
    ...(toolsets.includes("web") ? [] : ["-c", 'web_search="disabled"']),
  ];
}

/** Stands in for `prefix_rule`, to leave out the rules that allow: they let a command out of Codex's sandbox. */
const DENYING_RULE = `def denying_rule(pattern, decision = "allow", **rest):
    if decision != "allow":
        prefix_rule(pattern = pattern, decision = decision, **rest)
`;

/**
 * Codex reads a project's rules only if it trusts all of the project's settings. So they go into a home folder of
 * this call's own, which links to everything else in the real one.
 */
function homeWithProjectRules(call: Call, launch: Launch): string | undefined {
  const files = projectFiles(call, ".codex/rules/*.rules");
  if (files.length === 0) return undefined;
  const home = writableHome(launch, "", (name) => name !== "rules");
  writableHome(launch, "rules", () => call.toolsets.includes("terminal"));
  for (const [index, file] of files.entries()) {
    const rules = readText(file).replace(/\bprefix_rule\b/g, "denying_rule");
    writeFileSync(join(home, "rules", `baton-project-${index}.rules`), DENYING_RULE + rules);
  }
  return home;
}

/** The sandbox keeps these read-only unless they are named, and then the agent could not commit. */
function gitFolders(workspace: string): string[] {
  const dotGit = join(workspace, ".git");
  const stats = statSync(dotGit, { throwIfNoEntry: false });
  if (!stats?.isFile()) return stats ? [dotGit] : [];
  const own = resolve(workspace, readFileSync(dotGit, "utf8").replace("gitdir:", "").trim());
  const pointer = join(own, "commondir");
  return existsSync(pointer) ? [own, resolve(own, readFileSync(pointer, "utf8").trim())] : [own];
}

function serverSettings({ gateway }: Launch): string[] {
  const rest = [
    'bearer_token_env_var="BATON_GATEWAY_TOKEN"',
    'default_tools_approval_mode="approve"',
    `required=true,tool_timeout_sec=${CALL_WITHIN_MS / 1000}`,
  ];
  return Object.entries(gateway?.urls ?? {}).map(
    ([name, url]) => `mcp_servers.${name}={url="${url}",${rest.join(",")}}`,
  );
}

function providerArgs(proxy: Launch["proxy"]): string[] {
  if (!proxy) return [];
  const key = proxy.placeholders.CODEX_API_KEY ? ',env_key="CODEX_API_KEY"' : "";
  const provider = `{name="baton",base_url="${proxy.url}",wire_api="responses"${key}}`;
  return flagEach("-c", "model_provider=baton", `model_providers.baton=${provider}`);
}
