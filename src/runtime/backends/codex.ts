import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { KEYS } from "../../workflow/team/catalog.js";
import { keyFor } from "../../workflow/team/choice.js";
import { type Call, mayRead, recordRefusal, recordText, recordToolCall, recordToolResult } from "./call.js";
import { type Driver, flagEach, outsideFolders } from "./cli.js";
import { type CodexUsage, codexTokens, findSessionFile, sessionRefusals, sessionTotals } from "./codex-session.js";
import type { Fault } from "./faults.js";
import { NO_TOKENS } from "./meter.js";

interface Item {
  type: string;
  status?: string;
  text?: string;
  command?: string;
  aggregated_output?: string;
  changes?: { path: string }[];
  query?: string;
  tool?: string;
}

type Event =
  | { type: "thread.started"; thread_id: string }
  | { type: "item.started" | "item.completed"; item?: Item }
  | { type: "error"; message?: string }
  | { type: "turn.completed"; usage?: CodexUsage }
  | { type: "turn.failed"; error?: { message?: string } };

export const codex: Driver<Event> = (call, watch) => {
  const { backend } = call;
  const home = call.env.CODEX_HOME ?? join(call.env.HOME ?? homedir(), ".codex");
  // Codex itself ignores OPENAI_API_KEY, and that key must not replace a login.
  const needsKey = backend.baseUrl !== undefined || !existsSync(join(home, "auth.json"));
  const key = needsKey ? keyFor(backend, call.context.credentials)?.value : undefined;
  let thread: string | undefined;
  let sessionFile: string | undefined;
  let lastText = "";
  let completed: { usage?: CodexUsage } | undefined;
  let fault: Fault | undefined;

  const recorded = () => {
    sessionFile ??= thread && findSessionFile(home, thread);
    return sessionTotals(sessionFile);
  };
  const onItem = (item: Item, done: boolean) => {
    if (item.type === "agent_message" && done) {
      lastText = item.text ?? "";
      recordText(call, lastText);
    }
    const input = item.command ?? item.query ?? item.tool ?? item.changes?.map(({ path }) => path).join(" ");
    if (input === undefined) return;
    if (!done) recordToolCall(call, item.type, input);
    else recordToolResult(call, item.aggregated_output ?? item.status ?? "");
    watch.goingOn(recorded() ?? { calls: 1 });
  };

  return {
    args: [
      ...["exec", "--json", "--skip-git-repo-check"],
      ...flagEach("-m", call.model),
      ...sandboxArgs(call),
      ...flagEach("--disable", "multi_agent", "apps", "unbounded_connection_retries"),
      ...(backend.projectHooks ? [] : ["--disable", "hooks"]),
      ...flagEach("-c", 'approval_policy="never"', `shell_environment_policy.exclude=${JSON.stringify(KEYS.codex)}`),
      ...providerArgs(backend.baseUrl, key !== undefined),
    ],
    env: { TMPDIR: call.context.scratch(), ...(key && { CODEX_API_KEY: key }) },
    keyVariable: "CODEX_API_KEY",
    onEvent(event) {
      if (event.type === "thread.started") thread = event.thread_id;
      if (event.type === "turn.completed") completed = event;
      if (event.type === "turn.failed") fault = faultIn(event.error?.message);
      // After trouble with a WebSocket, Codex goes on over HTTP.
      if (event.type === "error" && !/websocket/i.test(event.message ?? "")) watch.retrying(faultIn(event.message));
      if ("item" in event && event.item) onItem(event.item, event.type === "item.completed");
    },
    end() {
      const totals = recorded() ?? { calls: 1, tokens: fault && NO_TOKENS };
      for (const refusal of sessionRefusals(sessionFile)) recordRefusal(call, "sandbox", refusal);
      if (completed?.usage) totals.tokens = codexTokens(completed.usage);
      return { answer: completed && lastText, fault, totals };
    },
  };
};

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
    // A rule in the user's or the project's files can let a command out of the sandbox.
    ...(terminal ? [] : ["--ignore-rules"]),
    ...(terminal || mayRead(toolsets) ? [] : flagEach("--disable", "shell_tool", "view_image")),
    ...flagEach("-c", `sandbox_workspace_write.network_access=${web}`, web ? undefined : 'web_search="disabled"'),
  ];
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

function providerArgs(baseUrl: string | undefined, hasKey: boolean): string[] {
  if (baseUrl === undefined) return [];
  const key = hasKey ? ',env_key="CODEX_API_KEY"' : "";
  const provider = `{name="baton",base_url=${JSON.stringify(baseUrl)},wire_api="responses"${key}}`;
  return flagEach("-c", "model_provider=baton", `model_providers.baton=${provider}`);
}
