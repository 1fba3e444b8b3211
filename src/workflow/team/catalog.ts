// What Baton knows of each kind of back end without loading its code.
import type { Toolset } from "../language/model.js";
import type { BackendSettings, BackendType } from "../language/settings-model.js";

/** The agent CLIs, in the order in which they are tried, at the versions that Baton is tested with and installs. */
export const CLI_PACKAGES = {
  claude: { package: "@anthropic-ai/claude-code", version: "2.1.358" },
  codex: { package: "@openai/codex", version: "0.177.3" },
  copilot: { package: "@github/copilot", version: "1.0.102" },
  gemini: { package: "@google/gemini-cli", version: "0.72.0" },
  opencode: { package: "opencode-ai", version: "1.19.5" },
} as const;

export const APIS = {
  anthropic: { url: "https://api.anthropic.com", urlVariable: "ANTHROPIC_BASE_URL", model: "claude-sonnet-4-6" },
  openai: { url: "https://api.openai.com/v1", urlVariable: "OPENAI_BASE_URL", model: "gpt-5.4" },
} as const;

export type CliType = keyof typeof CLI_PACKAGES;
export type ApiType = keyof typeof APIS;

/** The variables that each kind reads a key from, the usual one first. */
export const KEYS: Record<BackendType, string[]> = {
  claude: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "ANTHROPIC_AUTH_TOKEN"],
  codex: ["CODEX_API_KEY", "OPENAI_API_KEY"],
  copilot: ["COPILOT_GITHUB_TOKEN", "COPILOT_PROVIDER_API_KEY"],
  gemini: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  opencode: ["OPENCODE_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY"],
  anthropic: ["ANTHROPIC_API_KEY"],
  openai: ["OPENAI_API_KEY"],
  command: [],
};

/** The kinds that work by name alone, with no entry under `backends`. */
export const READY_TYPES = [...Object.keys(CLI_PACKAGES), ...Object.keys(APIS)] as (CliType | ApiType)[];

export function isCli(type: BackendType): type is CliType {
  return Object.hasOwn(CLI_PACKAGES, type);
}

export function isApi(type: BackendType): type is ApiType {
  return Object.hasOwn(APIS, type);
}

/** npm 12 runs no install script unless it is told to, and Claude Code and opencode are stubs without theirs. */
export function installArguments(types: CliType[]): string[] {
  const packages = types.map((type) => CLI_PACKAGES[type]);
  return [
    ...packages.map(({ package: name, version }) => `${name}@${version}`),
    `--allow-scripts=${packages.map(({ package: name }) => name).join(",")}`,
  ];
}

export function installCommand(type: CliType): string {
  return `npm install -g ${installArguments([type]).join(" ")}`;
}

/** The variables that one back end may take its key from. */
export function keysOf(backend: BackendSettings): string[] {
  return backend.apiKeyEnv ? [backend.apiKeyEnv] : KEYS[backend.type];
}

/** What a kind of back end cannot hold a step to, if anything. */
export function toolsetCaveat(type: BackendType, toolsets: Toolset[], sandboxed: boolean): string | undefined {
  const has = (toolset: Toolset) => toolsets.includes(toolset);
  const usesFiles = has("read") || has("file");
  if (has("terminal") && has("file") && (has("web") || sandboxed)) return undefined;
  if (type === "command" && !sandboxed) return "a command back end is told the toolsets, and nothing holds it to them";
  if (has("terminal")) {
    if (type !== "codex" && !sandboxed) return "the terminal can also change files and reach the network";
    return has("file") ? undefined : "the terminal can also change files";
  }
  if (type === "command") return "a command back end can run any program inside its sandbox";
  if (type === "codex" && usesFiles) {
    return `Codex reads through its shell, so it can run commands, in a ${has("file") ? "" : "read-only "}sandbox`;
  }
  if (type === "gemini" && !usesFiles) return "Gemini attaches any workspace file that the brief mentions as @path";
  return undefined;
}
