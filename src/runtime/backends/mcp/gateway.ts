// Offers a step's tool servers to its agent CLI, as MCP over HTTP on a port of 127.0.0.1.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { VERSION } from "../../../generated/version.js";
import type { Service } from "../../steps/context.js";
import { type ToolServer, useLentTool } from "./tool-server.js";

export interface Gateway {
  /** Each server's address, by its name. */
  urls: Record<string, string>;
  /** The bearer token, good for this one call. */
  token: string;
  service: Service;
  /** The servers whose tools the CLI has not asked for. */
  unlisted: Set<string>;
  close(): void;
}

export async function openGateway(servers: ToolServer[], signal: AbortSignal): Promise<Gateway> {
  const token = `baton-gateway-${randomBytes(16).toString("hex")}`;
  const unlisted = new Set(servers.map(({ name }) => name));
  const handle = async (request: IncomingMessage, response: ServerResponse) => {
    const lent = servers.find(({ name }) => request.url === `/${name}`);
    if (!lent) return void response.writeHead(404).end();
    if (request.headers.authorization !== `Bearer ${token}`) return void response.writeHead(403).end();
    // With no sessions, there is no stream for the server's own messages.
    if (request.method !== "POST") return void response.writeHead(405, { allow: "POST" }).end();
    const { name, instructions, tools } = lent;
    const server = new Server({ name, version: VERSION }, { capabilities: { tools: {} }, instructions });
    server.setRequestHandler(ListToolsRequestSchema, () => {
      unlisted.delete(name);
      return { tools };
    });
    server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) =>
      useLentTool(lent, params.name, params.arguments ?? {}, AbortSignal.any([signal, extra.signal])),
    );
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.once("close", () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  };
  const http = createServer((request, response) => void handle(request, response).catch(() => response.destroy()));
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = http.address() as AddressInfo;
  return {
    urls: Object.fromEntries(servers.map(({ name }) => [name, `http://127.0.0.1:${port}/${name}`])),
    token,
    service: { port, accept: (socket) => http.emit("connection", socket) },
    unlisted,
    close: () => http.close().closeAllConnections(),
  };
}
