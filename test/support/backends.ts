// Points a back end of each kind at a loopback model server. The real agent CLIs are for test/live only.
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DUMMY_KEY } from "./model-server.js";
import { Folder, ROOT } from "./scratch.js";

export const CLIS = ["claude", "codex", "copilot", "gemini", "opencode"];

/** For each kind: a model name that it accepts, and its tool calls for reading, writing, running a command and using an MCP server. */
export const DIALECTS = {
  claude: {
    model: "claude-sonnet-4-6",
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
    run: (command) => ({ tool: "Bash", input: { command } }),
    lent: namedLike("mcp__S__T"),
  },
  codex: {
    model: "test-model",
    read: (path) => ({ tool: "exec_command", input: { cmd: `cat '${path}'` } }),
    write: (path, content) => ({ tool: "exec_command", input: { cmd: `printf %s '${content}' > '${path}'` } }),
    run: (cmd) => ({ tool: "exec_command", input: { cmd } }),
    lent: namedLike("mcp__S__T"),
  },
  copilot: {
    model: "test-model",
    read: (path) => ({ tool: "view", input: { path } }),
    write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
    run: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    lent: namedLike("S-T"),
  },
  gemini: {
    model: "gemini-2.5-pro",
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
    run: (command) => ({ tool: "run_shell_command", input: { command } }),
    lent: namedLike("mcp_S_T"),
  },
  opencode: {
    model: "test-model",
    read: (filePath) => ({ tool: "read", input: { filePath } }),
    write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
    run: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
    lent: namedLike("S_T"),
  },
  openai: apiDialect("test-model"),
  anthropic: apiDialect("claude-sonnet-4-6"),
};

function namedLike(pattern) {
  return (server, tool, input) => ({ tool: pattern.replace("T", tool).replace("S", server), input });
}

function apiDialect(model) {
  return {
    model,
    read: (path) => ({ tool: "read_file", input: { path } }),
    write: (path, content) => ({ tool: "write_file", input: { path, content } }),
    run: (command) => ({ tool: "run_command", input: { command } }),
    lent: namedLike("mcp__S__T"),
  };
}

/** The entry for `backends` in baton.yaml. It also gives `repo` a dummy key. */
export function backendAt(repo, type, server) {
  repo.env.TEST_MODEL_KEY = DUMMY_KEY;
  const base_url = ["claude", "gemini"].includes(type) ? server.url : `${server.url}/v1`;
  return { type, base_url, model: DIALECTS[type].model, api_key_env: "TEST_MODEL_KEY" };
}

/** Where `npm run test:live` installs the CLIs. */
export const CLI_FOLDER = process.env.BATON_AGENT_CLIS ?? join(ROOT, ".agent-clis");

/** Like backendAt, and puts the real CLI on `repo`'s PATH, with its telemetry and update checks off. */
export function realCli(repo, type, server) {
  const [program, link] = [join(CLI_FOLDER, "node_modules/.bin", type), join(repo.env.PATH, type)];
  if (!existsSync(program)) throw new Error(`${program} is missing: run \`npm run test:live\``);
  if (!existsSync(link)) symlinkSync(program, link);
  new Folder(repo.env.HOME, repo.env).write({
    ".codex/config.toml":
      "check_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\nplugins = false\n",
    ".gemini/settings.json": JSON.stringify({
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    }),
  });
  const env = {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    COPILOT_OFFLINE: "true",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    // Whatever else a CLI would fetch ends at the model server, which is no proxy.
    HTTPS_PROXY: server.url,
    TMPDIR: repo.env.HOME,
    NO_PROXY: "127.0.0.1",
    npm_config_registry: server.url,
  };
  return { ...backendAt(repo, type, server), env };
}
