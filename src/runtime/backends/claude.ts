import type { Json } from "../../workflow/language/model.js";
import { asText } from "../../workflow/language/values.js";
import { recordRefusal, recordText, recordToolCall, recordToolResult, type Tokens, toolNames } from "./call.js";
import { type Driver, flagEach, outsideFolders } from "./cli.js";
import { addTokens, NO_TOKENS } from "./meter.js";

interface Usage {
  input_tokens?: number;
  cache_creation_input_tokens?: number;
  output_tokens?: number;
}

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
  errors?: string[];
  api_error_status?: number | null;
  total_cost_usd?: number;
  modelUsage?: Record<string, { inputTokens: number; outputTokens: number; cacheCreationInputTokens?: number }>;
  permission_denials?: { tool_name: string; tool_input?: Json }[];
}

type Event =
  | Result
  | { type: "system"; subtype?: string; error?: string; error_status?: number | null }
  | { type: "assistant" | "user"; message?: { content?: Block[] | string } }
  | {
      type: "stream_event";
      event?: { type: string; message?: { usage?: Usage }; usage?: Usage; delta?: { stop_reason?: string } };
    };

const TOOLS = {
  read: ["Read", "Glob", "Grep"],
  file: ["Edit", "Write", "NotebookEdit"],
  terminal: ["Bash"],
  web: ["WebFetch", "WebSearch"],
};

export const claude: Driver<Event> = (call, watch) => {
  const { backend } = call;
  const tools = toolNames(call, TOOLS);
  // File tools are left to `acceptEdits`, which keeps them inside the workspace and the added folders.
  const approved = toolNames(call, { ...TOOLS, read: [], file: [] });
  let calls = 0;
  let finished = NO_TOKENS;
  let current: Usage = {};
  let result: Result | undefined;

  const onBlock = (block: Block) => {
    if (block.type === "text") recordText(call, block.text ?? "");
    if (block.type === "tool_result") recordToolResult(call, asText(block.content ?? null));
    if (block.type !== "tool_use" || !block.name) return;
    recordToolCall(call, block.name, block.input);
    if (!tools.includes(block.name)) recordRefusal(call, block.name);
  };

  return {
    args: [
      ...["-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
      ...["--permission-mode", "acceptEdits", "--tools", tools.join(",")],
      ...flagEach("--allowedTools", approved.join(",") || undefined),
      ...flagEach("--model", call.model),
      ...flagEach("--add-dir", call.context.cwd, ...outsideFolders(call)),
      ...(backend.projectHooks ? [] : ["--setting-sources", "user"]),
      ...["--strict-mcp-config", "--no-session-persistence"],
    ],
    env: {
      DISABLE_AUTOUPDATER: "1",
      // Or an "@path" in anyone's text would attach that file, whatever the toolsets.
      CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
      // Without the project's settings, this is how its CLAUDE.md is still read.
      CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: "1",
      ...(backend.baseUrl && { ANTHROPIC_BASE_URL: backend.baseUrl.replace(/\/(v1\/?)?$/, "") }),
    },
    keyVariable: "ANTHROPIC_API_KEY",
    onEvent(event) {
      if (event.type === "result") result = event;
      if (event.type === "system" && event.subtype === "api_retry") {
        const status = event.error_status ?? undefined;
        watch.retrying({ status, message: status ? (event.error ?? "") : "connection error" });
      }
      if ((event.type === "assistant" || event.type === "user") && Array.isArray(event.message?.content)) {
        event.message.content.forEach(onBlock);
      }
      const part = event.type === "stream_event" ? event.event : undefined;
      if (part?.type === "message_start") {
        calls++;
        current = part.message?.usage ?? {};
      }
      if (part?.type === "message_delta") {
        finished = addTokens(finished, tokensOf(current, part.usage));
        current = {};
        // The cost comes only with the result.
        if (part.delta?.stop_reason === "tool_use") watch.goingOn({ calls, tokens: finished });
      }
    },
    end() {
      if (!result) return { totals: { calls, tokens: addTokens(finished, tokensOf(current)) } };
      for (const { tool_name, tool_input } of result.permission_denials ?? []) {
        recordRefusal(call, tool_name, `no permission for ${asText(tool_input ?? null)}`);
      }
      const tokens = Object.values(result.modelUsage ?? {})
        .map((used) => ({ input: used.inputTokens + (used.cacheCreationInputTokens ?? 0), output: used.outputTokens }))
        .reduce(addTokens, NO_TOKENS);
      const totals = { calls, tokens, cost: result.total_cost_usd };
      // An API error has the subtype "success".
      if (!result.is_error) return { answer: result.result, totals };
      const message = result.result ?? result.errors?.join("; ") ?? result.subtype ?? "";
      return { fault: { message, status: result.api_error_status ?? undefined }, totals };
    },
  };
};

function tokensOf(opening: Usage, closing: Usage = {}): Tokens {
  const latest = (field: keyof Usage) => closing[field] || (opening[field] ?? 0);
  return { input: latest("input_tokens") + latest("cache_creation_input_tokens"), output: latest("output_tokens") };
}
