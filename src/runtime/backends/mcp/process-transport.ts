// A stdio MCP server as a process of the step: it has a sandbox of its own, and cannot outlive the run.
import { PassThrough } from "node:stream";
import { deserializeMessage, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../../../base/errors.js";
import type { McpServer } from "../../../workflow/language/settings-model.js";
import type { StepContext } from "../../steps/context.js";
import { lastWords } from "../faults.js";

export class ProcessTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** How the process ended, once it has. */
  ending: string | undefined;
  private readonly input = new PassThrough();
  private readonly stop = new AbortController();
  private exited: Promise<void> | undefined;

  constructor(
    private readonly server: McpServer,
    private readonly context: StepContext,
    private readonly holdsSecrets: boolean,
  ) {}

  async start(): Promise<void> {
    const { context } = this;
    const { command = "", args, env, sandbox } = this.server;
    this.exited = context
      .spawn({
        script: 'exec "$@"',
        args: [command, ...args],
        cwd: context.cwd,
        env: { ...context.env, ...env },
        needs: { program: command, apart: true, unconfined: !sandbox, untouched: this.holdsSecrets || !sandbox },
        stdin: this.input,
        signal: AbortSignal.any([context.signal, this.stop.signal]),
        onLine: (line, stream) => void (stream === "stdout" && this.receive(line)),
      })
      .then(({ exitCode, stderr }) => {
        const said = lastWords(context.redact(stderr));
        return `it exited with code ${exitCode}${said && `: ${said}`}`;
      }, messageOf)
      .then((ending) => {
        this.ending = ending;
        this.onclose?.();
      });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.input.writableEnded) this.input.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    this.input.end();
    this.stop.abort();
    await this.exited;
  }

  private receive(line: string): void {
    let message: JSONRPCMessage;
    try {
      message = deserializeMessage(line);
    } catch {
      // Some servers, and the programs that install them, log to stdout.
      return;
    }
    this.onmessage?.(message);
  }
}
