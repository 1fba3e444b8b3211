import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../../../base/errors.js";

/** Tools that Baton lends to a step on any back end: those of an MCP server, or its own. */
export interface ToolServer {
  name: string;
  /** What the server wants the model to know of its tools. */
  instructions?: string;
  tools: Tool[];
  call(tool: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
}

/** In effect no limit: the step has its own timeout. */
export const CALL_WITHIN_MS = 24 * 3600 * 1000;

/** Only a listed tool is called. One that fails does not fail the step: the model may find another way. */
export async function useLentTool(
  server: ToolServer,
  tool: string,
  input: Record<string, unknown>,
  signal: AbortSignal,
): Promise<CallToolResult> {
  try {
    if (!server.tools.some(({ name }) => name === tool)) throw new Error(`${server.name} has no tool "${tool}"`);
    if (hasRoundedNumber(input))
      throw new Error("a whole number of 16 digits or more may lose digits: pass it as text");
    return await server.call(tool, input, signal);
  } catch (error) {
    return { content: [{ type: "text", text: messageOf(error) }], isError: true };
  }
}

/** An id that was rounded on its way here would name another record. */
function hasRoundedNumber(value: unknown): boolean {
  if (typeof value === "number") return Number.isInteger(value) && !Number.isSafeInteger(value);
  return typeof value === "object" && value !== null && Object.values(value).some(hasRoundedNumber);
}

/** For a model that is given only text. */
export function resultText({ content, structuredContent, isError }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return part.uri;
    return part.type === "resource" && "text" in part.resource ? part.resource.text : `[${part.type} left out]`;
  });
  return (isError ? "Error: " : "") + (parts.join("\n") || JSON.stringify(structuredContent ?? undefined) || "");
}
