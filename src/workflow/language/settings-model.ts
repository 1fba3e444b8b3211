// baton.yaml, with its defaults filled in.
import type { Budget, Json, SandboxKeys } from "./model.js";

export type BackendType = "claude" | "codex" | "copilot" | "gemini" | "opencode" | "openai" | "anthropic" | "command";

export interface BackendSettings {
  type: BackendType;
  /** For `command`, a bash command line; for a CLI, the path of its program. */
  command?: string;
  /** More arguments for a CLI. */
  args: string[];
  baseUrl?: string;
  model?: string;
  apiKeyEnv?: string;
  /** More variables for a CLI or command. */
  env: Record<string, string>;
  network?: string[];
  /** Lets hooks in the checkout's own agent settings run. */
  projectHooks: boolean;
  /** Replaces the list price, and the back end's own figure. */
  price?: Price;
  /** For `openai`: which of OpenAI's two APIs the server speaks. */
  api?: "responses" | "chat";
}

/** USD for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
}

/** It has a `command` or a `url`. Its texts may hold variables, as `${NAME}`. */
export interface McpServer {
  command?: string;
  args: string[];
  env: Record<string, string>;
  url?: string;
  headers: Record<string, string>;
  /** It speaks the older HTTP transport. */
  sse: boolean;
  /** The only tools of it that a step gets. */
  tools?: string[];
  sandbox: boolean;
}

export interface PersonaSettings {
  backend?: string;
  model?: string;
  skill?: string;
  prompt?: string;
}

export interface WebhookSettings {
  /** The variable that holds the address: a webhook's address is a secret. */
  urlEnv: string;
  format: "json" | "slack" | "feishu";
}

export interface GitHubSettings {
  action?: string;
  runsOn: string | string[];
  /** How many commits a job's checkout has. Absent, it has them all. */
  fetchDepth?: number;
  /** Actions steps, as written. */
  setup: { [key: string]: Json }[];
  approvals: "environment" | "comment";
  token?: string;
  preventSelfReview: boolean;
  /** Built-in workflows that are turned on for this repository. */
  builtins: string[];
  /** Publishes the dashboard to Pages. */
  pages: boolean;
  /** The sweep proposes newer versions of installed workflows. */
  upgrade: boolean;
  keepDays: number;
}

export interface Settings {
  backend?: string;
  backends: Record<string, BackendSettings>;
  agents: Record<string, PersonaSettings>;
  /** Aliases: a name in a workflow, to the model that it means here. */
  models: Record<string, string>;
  /** Those of baton.yaml and of .mcp.json. */
  mcpServers: Record<string, McpServer>;
  /** Why .mcp.json could not be read. */
  mcpFileFault?: string;
  /** A skill's name, to the skills that can do its job. */
  toolFallbacks: Record<string, string[]>;
  resources: Partial<Budget>;
  /** Defaults for any workflow's input of that name, such as `test_command`. They beat the workflow's own. */
  inputs: Record<string, Json>;
  /** A bash command, with no references. */
  prepare?: string;
  copy: string[];
  sandbox?: SandboxKeys;
  webhooks: Record<string, WebhookSettings>;
  registry?: string;
  countInstalls: boolean;
  github: GitHubSettings;
}
