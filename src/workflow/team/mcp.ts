// The MCP servers that a workflow's steps name, and the variables that those read.
import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { withoutUserInAddresses } from "../../base/secrets/credentials.js";
import { looksSecret } from "../../base/secrets/names.js";
import type { Diagnostic, Place } from "../language/diagnostic.js";
import { MCP_FILE } from "../language/mcp-servers.js";
import type { Workflow } from "../language/model.js";
import type { McpServer, Settings } from "../language/settings-model.js";
import { quoted } from "../language/source.js";
import { didYouMean } from "../language/suggest.js";
import { own } from "../language/values.js";
import { modelUses } from "./uses.js";

/** `${NAME}`, or `${NAME:-default}`. */
const VARIABLE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/** Throws if there is no such server. */
export function findMcpServer(name: string, { mcpServers, mcpFileFault }: Settings): McpServer {
  const server = own(mcpServers, name);
  if (server?.command || server?.url) return server;
  if (server)
    throw new UserError(`the MCP server ${quoted(name)} has no command and no url`, `Mend it in ${MCP_FILE}.`);
  const missing = `no MCP server is named ${quoted(name)}`;
  if (mcpFileFault) throw new UserError(`${missing}: ${mcpFileFault}`, "Mend the file.");
  const add = `Add it under mcp_servers in baton.yaml, or to ${MCP_FILE}.`;
  throw new UserError(missing, didYouMean(name, Object.keys(mcpServers), add));
}

/** The server with its variables filled in. Throws for one that is not set and has no default. */
export function withVariables(name: string, server: McpServer, env: Environment): McpServer {
  const fill = (text: string) =>
    text.replace(VARIABLE, (_, variable: string, usual: string | undefined) => {
      const value = env[variable] || usual;
      if (value !== undefined) return value;
      throw new UserError(
        `the MCP server ${quoted(name)} needs ${variable}, which is not set`,
        `Set ${variable} in the environment; on GitHub, add it as a repository secret.`,
      );
    });
  const filled = (table: Record<string, string>) =>
    Object.fromEntries(Object.entries(table).map(([key, text]) => [key, fill(text)]));
  const { command, args, url, headers } = server;
  return {
    ...server,
    command: command && fill(command),
    args: args.map(fill),
    env: filled(server.env),
    url: url && fill(url),
    headers: filled(headers),
  };
}

/** The variables that hold a server's secrets: those in a header, and those whose name or place says so. */
export function secretVariables({ args, env, url = "", headers }: McpServer): string[] {
  const variablesIn = (...texts: string[]) =>
    texts.flatMap((text) => Array.from(text.matchAll(VARIABLE), ([, name = ""]) => name));
  return [
    ...variablesIn(...Object.values(headers)),
    ...Object.entries(env).flatMap(([key, text]) => (looksSecret(key) ? variablesIn(text) : [])),
    ...variablesIn(...args, ...Object.values(env), url).filter(looksSecret),
  ];
}

/** Whether a program is given a secret, from a variable or written out. `filled` is the server with its variables. */
export function holdsSecrets(written: McpServer, filled: McpServer, redact: (text: string) => string): boolean {
  const flags = filled.args.flatMap((arg) => /^-*([\w-]+)=|^-+([\w-]+)$/.exec(arg)?.slice(1).join("") ?? []);
  const names = [...Object.keys(filled.env), ...flags];
  const texts = [...filled.args, ...Object.values(filled.env)];
  return (
    secretVariables(written).length > 0 ||
    names.some(looksSecret) ||
    texts.some((text) => redact(withoutUserInAddresses(text)) !== text)
  );
}

export function mcpSecrets({ mcpServers }: Settings, workflow: Workflow): string[] {
  const names = modelUses(workflow).flatMap(({ action }) => action.mcp ?? []);
  return [...new Set(names.flatMap((name) => own(mcpServers, name) ?? []).flatMap(secretVariables))];
}

export function mcpErrors(
  settings: Settings,
  workflow: Workflow,
  locate: (stepPath: string, key?: string) => Place,
): Diagnostic[] {
  return modelUses(workflow).flatMap(({ action, path, fallback }) =>
    (action.mcp ?? []).flatMap((name, index): Diagnostic[] => {
      try {
        findMcpServer(name, settings);
        return [];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        const { message, hint: fix = "" } = error;
        const place = locate(path, fallback ? "fallbacks" : `mcp.${index}`);
        return [{ ...place, severity: "error", code: "unknown-mcp-server", message, fix }];
      }
    }),
  );
}
