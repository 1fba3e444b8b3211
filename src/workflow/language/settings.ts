import { validateSettings } from "../../generated/validators.js";
import type { Diagnostic } from "./diagnostic.js";
import { type Document, readDocument } from "./document.js";
import { readSandboxKeys } from "./keys/sandbox.js";
import { BACKEND_TYPES, type RawSettings, settingsFile } from "./keys/settings.js";
import { given, readResources } from "./resources.js";
import type { BackendSettings, McpServer, Settings } from "./settings-model.js";
import { quoted, Source } from "./source.js";
import { didYouMean } from "./suggest.js";

export const DEFAULT_SETTINGS: Settings = {
  backends: {},
  agents: {},
  models: {},
  mcpServers: {},
  toolFallbacks: {},
  resources: {},
  inputs: {},
  copy: [],
  webhooks: {},
  countInstalls: true,
  github: {
    runsOn: "ubuntu-latest",
    setup: [],
    approvals: "environment",
    preventSelfReview: false,
    builtins: [],
    pages: false,
    upgrade: false,
    keepDays: 30,
  },
};

/** Throws a UserError that names each mistake and its place. */
export function parseSettings(text: string, path = "baton.yaml"): Settings {
  const source = new Source(path, text);
  const settings = readSettings(source);
  source.throwIfFailed();
  return settings;
}

/** Like parseSettings, for callers that show diagnostics. After an error the settings are the defaults. */
export function checkSettings(text: string, path = "baton.yaml"): { settings: Settings; diagnostics: Diagnostic[] } {
  const source = new Source(path, text);
  return { settings: readSettings(source), diagnostics: source.sorted() };
}

function readSettings(source: Source): Settings {
  const settings = source.attempt(() => {
    const document = readDocument(source, settingsFile, validateSettings);
    return document && buildSettings(document);
  });
  return settings && !source.failed ? settings : DEFAULT_SETTINGS;
}

function buildSettings(document: Document<RawSettings>): Settings {
  const raw = document.value;
  const { github = {} } = raw;
  for (const holder of [raw, ...Object.values(raw.agents ?? {})]) checkBackendName(document, holder);
  return given({
    backend: raw.backend,
    backends: mapValues(raw.backends, (backend, name) => buildBackend(document, backend, name)),
    agents: { ...raw.agents },
    models: { ...raw.models },
    mcpServers: mapValues(raw.mcp_servers, (server, name) => buildMcpServer(document, server, name)),
    toolFallbacks: { ...raw.tool_fallbacks },
    resources: readResources(raw.resources),
    inputs: { ...raw.inputs },
    prepare: raw.prepare,
    copy: raw.copy ?? [],
    sandbox: readSandboxKeys(raw),
    webhooks: mapValues(raw.webhooks, ({ url_env = "", format = "json" }) => ({ urlEnv: url_env, format })),
    registry: raw.registry,
    countInstalls: raw.count_installs ?? DEFAULT_SETTINGS.countInstalls,
    github: given({
      action: github.action,
      runsOn: github.runs_on ?? DEFAULT_SETTINGS.github.runsOn,
      setup: github.setup?.map((step) => ({ ...step })) ?? [],
      approvals: github.approvals ?? DEFAULT_SETTINGS.github.approvals,
      fetchDepth: github.fetch_depth || undefined,
      token: github.token,
      preventSelfReview: github.prevent_self_review ?? false,
      builtins: github.builtins ?? [],
      pages: github.pages ?? false,
      upgrade: github.upgrade ?? false,
      keepDays: github.keep_days ?? DEFAULT_SETTINGS.github.keepDays,
    }),
  });
}

function buildBackend(document: Document, raw: NonNullable<RawSettings["backends"]>[string], name: string) {
  const type = raw.type ?? BACKEND_TYPES.find((known) => known === name);
  const owner = `the back end ${quoted(name)}`;
  if (!type) document.require(raw, "type", owner, `Use one of: ${BACKEND_TYPES.join(", ")}.`);
  if (type === "command") document.require(raw, "command", owner, 'Add "command: ./agent.sh", or your own program.');
  return given<BackendSettings>({
    type: type ?? "command",
    command: raw.command,
    args: raw.args ?? [],
    baseUrl: raw.base_url,
    model: raw.model,
    apiKeyEnv: raw.api_key_env,
    env: { ...raw.env },
    network: raw.network,
    projectHooks: raw.project_hooks ?? false,
    price:
      raw.price &&
      given({
        input: raw.price.input ?? 0,
        output: raw.price.output ?? 0,
        cacheRead: raw.price.cache_read,
        cacheWrite: raw.price.cache_write,
      }),
    api: raw.api,
  });
}

function buildMcpServer(document: Document, raw: NonNullable<RawSettings["mcp_servers"]>[string], name: string) {
  const { command, args = [], url, tools, sandbox = true } = raw;
  const isRemote = raw.type ? raw.type !== "stdio" : url !== undefined || document.refused(raw, "url");
  const fix = 'Add "command:" and its program, or "url:" and its address.';
  document.require(raw, isRemote ? "url" : "command", `the MCP server ${quoted(name)}`, fix);
  for (const key of isRemote ? ["command", "args", "env", "sandbox"] : ["url", "headers"]) {
    const message = `a server with a ${isRemote ? "url" : "command"} takes no "${key}"`;
    if (key in raw) document.source.error(document.keyAt(raw, key), "misplaced-key", message, "Remove it.");
  }
  if (url !== undefined && !/^(https?:\/\/|\$\{)/.test(url)) {
    const message = `${quoted(url)} is not an address`;
    document.source.error(document.at(raw, "url"), "invalid-value", message, "Start it with http:// or https://.");
  }
  const tables = { env: { ...raw.env }, headers: { ...raw.headers } };
  return given<McpServer>({ command, args, url, ...tables, sse: raw.type === "sse", tools, sandbox });
}

/** A type's own name needs no entry in `backends`. */
function checkBackendName(document: Document<RawSettings>, holder: { backend?: string }): void {
  const { backends = {} } = document.value;
  const name = holder.backend;
  if (name === undefined || document.node(backends, name) || document.refused(document.value, "backends")) return;
  const types: string[] = BACKEND_TYPES.filter((type) => type !== "command");
  if (types.includes(name)) return;
  const fix = didYouMean(name, [...Object.keys(backends), ...types]);
  document.source.error(document.at(holder, "backend"), "unknown-backend", `no back end is named ${quoted(name)}`, fix);
}

function mapValues<A, B>(record: Record<string, A> = {}, change: (value: A, name: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}
