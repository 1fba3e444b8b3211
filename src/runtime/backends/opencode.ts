import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Json } from "../../workflow/language/model.js";
import { keyFor } from "../../workflow/team/choice.js";
import { type Call, recordRefusal, recordText, recordToolCall, recordToolResult, toolNames } from "./call.js";
import { type Driver, flagEach, outsideFolders } from "./cli.js";
import type { Fault } from "./faults.js";
import { addTokens, NO_TOKENS } from "./meter.js";

interface Event {
  type: string;
  part?: {
    text?: string;
    tool?: string;
    state?: { input?: { [key: string]: Json }; output?: string; error?: string };
    reason?: string;
    tokens?: { input?: number; output?: number; reasoning?: number; cache?: { write?: number } };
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

export const opencode: Driver<Event> = (call, watch) => {
  const { backend } = call;
  let calls = 0;
  let tokens = NO_TOKENS;
  let cost = 0;
  let texts: string[] = [];
  let answer: string | undefined;
  let fault: Fault | undefined;
  // opencode says 0 for a model whose price it does not know.
  const totals = () => ({ calls, tokens, cost: cost > 0 ? cost : undefined });

  return {
    args: [
      ...["run", "--format", "json", "--title", NAME, "--agent", NAME, "--print-logs", "--log-level", "ERROR"],
      ...flagEach("-m", backend.baseUrl ? `${NAME}/${call.model}` : call.model),
      ...(backend.projectHooks ? [] : ["--pure"]),
    ],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(configFor(call)),
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      ...(!backend.projectHooks && { OPENCODE_DISABLE_PROJECT_CONFIG: "1" }),
    },
    keyVariable: backend.apiKeyEnv ?? "OPENCODE_API_KEY",
    onEvent({ type, part = {}, error }) {
      if (type === "error")
        fault = { message: error?.data?.message ?? error?.name ?? "", status: error?.data?.statusCode };
      if (type === "step_start") [texts, answer] = [[], undefined];
      if (type === "text") {
        texts.push(part.text ?? "");
        recordText(call, part.text ?? "");
      }
      if (type === "tool_use") recordToolUse(call, part);
      if (type !== "step_finish") return;
      const { input = 0, output = 0, reasoning = 0, cache } = part.tokens ?? {};
      calls++;
      tokens = addTokens(tokens, { input: input + (cache?.write ?? 0), output: output + reasoning });
      cost += part.cost ?? 0;
      if (part.reason === "tool-calls") watch.goingOn(totals());
      else if (part.reason === "length") fault = { message: "the answer was cut short by the model's output limit" };
      else answer = texts.join("\n");
    },
    // It prints no event while it retries, only a line in its log.
    onStderr(line) {
      if (line.includes("stream error")) watch.retrying({ message: /error\.error="(.*)"/.exec(line)?.[1] ?? line });
    },
    end: () => ({ answer, fault, totals: totals() }),
  };
};

function recordToolUse(call: Call, { tool = "tool", state = {} }: NonNullable<Event["part"]>): void {
  recordToolCall(call, tool, state.input);
  if (tool === "invalid" || /unavailable tool/.test(state.error ?? "")) {
    recordRefusal(call, String(state.input?.tool ?? tool));
  } else if (/permission|rule which prevents/.test(state.error ?? "")) recordRefusal(call, tool, state.error);
  else recordToolResult(call, state.output ?? state.error ?? "");
}

function configFor(call: Call): Json {
  const { backend, context, model } = call;
  const allowed = (names: string[]) => ({ "*": "deny", ...Object.fromEntries(names.map((name) => [name, "allow"])) });
  const permission = {
    ...allowed(toolNames(call, TOOLS)),
    external_directory: allowed(outsideFolders(call).map((folder) => join(folder, "*"))),
  };
  const config = {
    agent: { [NAME]: { mode: "primary", permission } },
    // Without the project's settings, this is how its AGENTS.md is still read.
    instructions: backend.projectHooks ? [] : [join(context.cwd, "AGENTS.md")],
  };
  if (!backend.baseUrl) return config;
  if (!model) throw new UserError(`back end "${backend.name}" has a base_url and no model`, "Set its `model`.");
  const key = keyFor(backend, context.credentials);
  const options = { baseURL: backend.baseUrl, ...(key && { apiKey: `{env:${key.variable}}` }) };
  return { ...config, provider: { [NAME]: { npm: "@ai-sdk/openai-compatible", options, models: { [model]: {} } } } };
}
