// MCP servers, as baton.yaml and .mcp.json describe them.
import stripJsonComments from "strip-json-comments";
import { messageOf, UserError } from "../../base/errors.js";
import type { Json } from "./model.js";
import type { ReadFile } from "./paths.js";
import { given } from "./resources.js";
import type { McpServer, Settings } from "./settings-model.js";
import { cleanText } from "./source.js";
import { asText, isRecord } from "./values.js";

export const MCP_FILE = ".mcp.json";

/** Adds the servers of .mcp.json. The file belongs to other programs too, so a fault in it counts only when it is needed. */
export function withMcpFile(settings: Settings, read: ReadFile): Settings {
  try {
    const text = read(MCP_FILE);
    return text === undefined ? settings : { ...settings, mcpServers: { ...serversIn(text), ...settings.mcpServers } };
  } catch (error) {
    if (error instanceof UserError) return { ...settings, mcpFileFault: messageOf(error) };
    // The parser's own message quotes the file, which may hold a token.
    if (error instanceof SyntaxError) return { ...settings, mcpFileFault: `${MCP_FILE} is not valid JSON` };
    throw error;
  }
}

function serversIn(text: string): Record<string, McpServer> {
  const file: Json = JSON.parse(stripJsonComments(cleanText(text), { trailingCommas: true }).trim() || "{}");
  const entries = Object.entries(tableOf(isRecord(file) ? (file.mcpServers ?? file.servers ?? file) : {}));
  return Object.fromEntries(entries.map(([name, entry]) => [name, serverOf(tableOf(entry))]));
}

function serverOf({ command, args, env, url, headers, type }: Record<string, Json>): McpServer {
  return given<McpServer>({
    command: typeof command === "string" ? command : undefined,
    args: [args ?? []].flat().map(asText),
    env: textsOf(env),
    url: typeof url === "string" ? url : undefined,
    headers: textsOf(headers),
    sse: type === "sse",
    sandbox: true,
  });
}

function tableOf(value: Json | undefined): Record<string, Json> {
  return isRecord(value) ? value : {};
}

function textsOf(table: Json | undefined): Record<string, string> {
  return Object.fromEntries(Object.entries(tableOf(table)).map(([name, value]) => [name, asText(value)]));
}
