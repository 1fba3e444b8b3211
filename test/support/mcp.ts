// MCP servers for tests: one over stdio, and one over HTTP that is built on the official library.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";
import { serve } from "./sandbox.ts";

export const STDIO_SERVER = readFileSync(join(import.meta.dirname, "programs/mcp-server.mjs"), "utf8");

/** Has the tool `get_ticket`, for whoever shows this bearer token. */
export function ticketServer(token) {
  return serve(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end("Who are you?");
    if (request.method !== "POST") return response.writeHead(405).end();
    const server = new McpServer({ name: "tickets", version: "1" });
    server.registerTool(
      "get_ticket",
      { description: "Reads a ticket.", inputSchema: { id: z.number() } },
      ({ id }) => ({
        content: [{ type: "text", text: `Ticket ${id} is about the login page` }],
      }),
    );
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
}
