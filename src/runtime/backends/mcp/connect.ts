// Baton is the client of a step's MCP servers, so their secrets never reach the agent.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import { fetch as undiciFetch } from "undici";
import { codeOf, messageOf, UserError } from "../../../base/errors.js";
import { MASK, mapStrings } from "../../../base/secrets/masks.js";
import { oneLine } from "../../../base/text/plain.js";
import type { Outcome } from "../../../engine/task.js";
import { VERSION } from "../../../generated/version.js";
import type { McpServer, Settings } from "../../../workflow/language/settings-model.js";
import { findMcpServer, holdsSecrets, secretVariables, withVariables } from "../../../workflow/team/mcp.js";
import { failure, type StepContext } from "../../steps/context.js";
import { dispatcherFor } from "../proxy/dispatcher.js";
import { ProcessTransport } from "./process-transport.js";
import { CALL_WITHIN_MS, type ToolServer } from "./tool-server.js";

/** Long enough for `npx` to download one. */
const START_WITHIN_MS = 120_000;
const DETAIL_LIMIT = 600;
/** A shorter value is a word like any other. */
const SHORTEST_SECRET = 8;

/** Calls `use` with the servers started. One that does not start, or that ends while it is needed, fails the attempt. */
export async function withMcpServers(
  names: string[],
  settings: Settings,
  context: StepContext,
  use: (servers: ToolServer[]) => Promise<Outcome>,
): Promise<Outcome> {
  const connections = names.map((name) => new Connection(name, findMcpServer(name, settings), context));
  const fault = () => connections.find((connection) => connection.fault)?.fault;
  try {
    const servers = await Promise.all(connections.map((connection) => connection.open())).catch((error: unknown) => {
      if (error instanceof UserError) throw error;
    });
    const outcome = servers && (await use(servers));
    const message = fault();
    return outcome && (outcome.error || !message) ? outcome : { ...outcome, ...failure(message ?? "", true) };
  } finally {
    await Promise.all(connections.map((connection) => connection.close()));
  }
}

class Connection {
  fault: string | undefined;
  private readonly server: McpServer;
  private readonly secrets: string[];
  private readonly client = new Client({ name: "baton", version: VERSION });
  private readonly transport: Transport;
  private release = async () => {};

  constructor(
    private readonly name: string,
    written: McpServer,
    private readonly context: StepContext,
  ) {
    const values = secretVariables(written).map((variable) => context.credentials[variable] ?? "");
    this.secrets = values.filter((value) => value.length >= SHORTEST_SECRET);
    this.server = withVariables(name, written, context.credentials);
    this.transport = this.server.command
      ? new ProcessTransport(this.server, context, holdsSecrets(written, this.server, context.redact))
      : this.httpTransport();
  }

  async open(): Promise<ToolServer> {
    const { name, client } = this;
    const options = { signal: this.context.signal, timeout: START_WITHIN_MS };
    const offered: Tool[] = [];
    try {
      await client.connect(this.transport, options);
      for (let cursor: string | undefined, more = Boolean(client.getServerCapabilities()?.tools); more; ) {
        const page = await client.listTools({ cursor }, options);
        offered.push(...page.tools);
        more = Boolean(page.nextCursor) && page.nextCursor !== cursor;
        cursor = page.nextCursor;
      }
    } catch (error) {
      this.fault = `the MCP server "${name}" did not start: ${this.describe(error)}`;
      throw error;
    }
    const tools = this.chosenOf(offered);
    return { name, instructions: client.getInstructions(), tools, call: (...args) => this.call(...args) };
  }

  async close(): Promise<void> {
    await this.transport.close();
    await this.release();
  }

  private chosenOf(offered: Tool[]): Tool[] {
    const { tools: chosen } = this.server;
    const names = offered.map(({ name }) => name);
    const missing = chosen?.find((tool) => !names.includes(tool));
    if (offered.length === 0) throw new UserError(`the MCP server "${this.name}" has no tools`);
    if (missing)
      throw new UserError(`the MCP server "${this.name}" has no tool "${missing}"`, `It has: ${names.join(", ")}`);
    return offered.filter(({ name }) => chosen?.includes(name) ?? true);
  }

  private async call(tool: string, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    try {
      const options = { signal, timeout: CALL_WITHIN_MS };
      const result = await this.client.callTool({ name: tool, arguments: input }, undefined, options);
      return mapStrings(result as CallToolResult, (text) => this.withoutSecrets(text));
    } catch (error) {
      const text = this.describe(error);
      // `fetch` throws a TypeError when the server cannot be reached.
      const isGone = !this.client.transport || error instanceof TypeError;
      if (isGone && !signal.aborted) this.fault ??= `the MCP server "${this.name}" stopped: ${text}`;
      return { content: [{ type: "text", text }], isError: true };
    }
  }

  private httpTransport(): Transport {
    const { url = "", headers, sse } = this.server;
    if (!URL.canParse(url)) throw new UserError(`the url of the MCP server "${this.name}" is not an address`);
    const address = new URL(url);
    const dispatcher = dispatcherFor(address, this.context.credentials);
    const fetch = ((to: string, init: object) =>
      undiciFetch(to, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;
    this.release = () => dispatcher.destroy();
    return new (sse ? SSEClientTransport : StreamableHTTPClientTransport)(address, { fetch, requestInit: { headers } });
  }

  private describe(error: unknown): string {
    const ending = this.transport instanceof ProcessTransport ? this.transport.ending : undefined;
    const status = error instanceof Error && "code" in error && Number(error.code) >= 400 ? `HTTP ${error.code}: ` : "";
    const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause) || codeOf(error.cause)})` : "";
    const said = this.context.redact(this.withoutSecrets(ending ?? status + messageOf(error) + cause));
    return oneLine(said.slice(0, DETAIL_LIMIT));
  }

  /** A server may quote its own key. */
  private withoutSecrets(text: string): string {
    return this.secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  }
}
