import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";

/** Tools that Baton lends to a step on any back end: those of an MCP server, or its own. */
export interface ToolServer {
  name: string;
  /** What the server wants the model to know of its tools. */
  instructions?: string;
  tools: Tool[];
  call(tool: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}
