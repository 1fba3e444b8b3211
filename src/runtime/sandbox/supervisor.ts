// One running sandbox. A small Node program inside it starts the step's shells and listens on its ports, so a server
// that one command leaves in the background is there for the next. It has no more rights than the step.
import { type ChildProcess, spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { Readable } from "node:stream";
import { UserError } from "../../base/errors.js";
import { takePipe } from "../../base/pipes.js";
import type { ProcessSpec } from "../../base/process-spec.js";
import { cannotStart, readerOf, type Shell, shellArguments } from "../../base/shell.js";
import { bubblewrapArguments, type Launcher, SandboxFailed } from "./bubblewrap.js";
import type { Mount } from "./mounts.js";
import { PROGRAM } from "./supervisor-program.js";

/** Descriptors that Baton inherited pass through Node and bubblewrap. 3 is the channel to Baton. */
const CLOSE_DESCRIPTORS = 'for f in /proc/self/fd/*; do f=${f##*/}; ((f > 3)) && eval "exec $f>&-"; done; exec "$@"';
/** The supervisor ends what is left within two seconds, unless the step has frozen it. */
const PATIENCE_MS = 5000;
const KILLED = 137;
const MOST_STDERR = 2000;

interface Reply {
  id?: number;
  /** With a connection to that port. */
  port?: number;
  error?: string;
  exitCode?: number;
  base64?: string;
}

export class Supervisor {
  private readonly child: ChildProcess;
  private readonly ended: Promise<undefined>;
  private readonly waiting = new Map<number | undefined, (reply: Reply) => void>();
  private readonly listeners = new Map<number | undefined, (socket: Socket) => void>();
  private asked = 0;
  private stderr = "";

  /** Throws SandboxFailed. `meanwhile` is done while Node starts inside. */
  static async start(
    { bubblewrap, bash }: Launcher,
    mounts: Mount[],
    meanwhile?: () => Promise<void>,
  ): Promise<Supervisor> {
    const command = [bash, "--norc", "-c", CLOSE_DESCRIPTORS, "bash", process.execPath, "-e", PROGRAM];
    const supervisor = new Supervisor(bubblewrap, bubblewrapArguments(mounts, command));
    const answer = supervisor.ask({ action: "ping" });
    await meanwhile?.().catch(async (error: unknown) => {
      await supervisor.close();
      throw error;
    });
    if (await answer) return supervisor;
    throw new SandboxFailed(supervisor.stderr.trim() || "bubblewrap ended without a word");
  }

  private constructor(bubblewrap: string, args: string[]) {
    this.child = spawn(bubblewrap, args, { env: {}, detached: true, stdio: ["ignore", "ignore", "pipe", "ipc"] });
    const hear = (text: unknown) => {
      this.stderr = (this.stderr + String(text)).slice(-MOST_STDERR);
    };
    this.child.on("error", hear).stderr?.on("data", hear);
    this.child.on("message", (reply: Reply | null, socket) => {
      if (socket instanceof Socket) this.listeners.get(reply?.port)?.(socket);
      else if (reply) this.waiting.get(reply.id)?.(reply);
    });
    this.ended = new Promise((resolve) => this.child.on("close", () => resolve(undefined)));
  }

  /** Connections to this port of 127.0.0.1 inside are handed to `accept`. */
  async listen(port: number, accept: (socket: Socket) => void): Promise<void> {
    this.listeners.set(port, accept);
    const error = (await this.ask({ action: "listen", port }))?.error;
    if (error) throw new UserError(`the sandbox cannot listen on port ${port} (${error})`, "Use a port above 1023.");
  }

  shell(spec: ProcessSpec): Shell {
    const [out, err] = [takePipe(), takePipe()];
    const id = ++this.asked;
    const run = async (mayAct: boolean) => {
      for (const { writer: fd } of [out, err]) {
        if (mayAct) this.handOver(new Socket({ fd, readable: false }));
        else closeSync(fd);
      }
      if (!mayAct) return KILLED;
      const { cwd, env, stdin } = spec;
      const running = this.ask(
        { action: "run", args: shellArguments(spec), cwd, env, hasInput: stdin !== undefined },
        id,
      );
      if (stdin !== undefined) this.feed(id, stdin);
      const reply = await running;
      if (reply?.error) throw cannotStart(Object.assign(new Error(reply.error), { code: reply.error }), cwd);
      return typeof reply?.exitCode === "number" ? reply.exitCode : KILLED;
    };
    return {
      group: this.child.pid ?? 0,
      stdout: readerOf(out),
      stderr: readerOf(err),
      run,
      end: () => this.insist({ action: "end", shell: id }),
    };
  }

  /** Reads or writes a file as the step would. */
  async file(
    request: { action: "read" | "write"; path: string; base64?: string },
    signal: AbortSignal,
  ): Promise<Buffer> {
    signal.throwIfAborted();
    const kill = () => this.child.kill("SIGKILL");
    signal.addEventListener("abort", kill);
    const reply = await this.ask(request);
    signal.removeEventListener("abort", kill);
    if (!reply || reply.error) throw new Error(reply?.error ?? "the sandbox has ended");
    return Buffer.from(String(reply.base64 ?? ""), "base64");
  }

  /** Returns when nothing runs inside any more. */
  close(): Promise<void> {
    return this.insist({ action: "close" });
  }

  private feed(shell: number, input: string | Readable): void {
    const send = (chunk?: Buffer | string) => {
      const base64 = chunk === undefined ? undefined : Buffer.from(chunk).toString("base64");
      this.child.send({ action: "input", shell, base64 }, () => {});
    };
    (typeof input === "string" ? Readable.from([input]) : input).on("data", send).on("end", () => send());
  }

  private handOver(socket: Socket): void {
    this.child.send({ action: "output" }, socket, () => socket.destroy());
  }

  private async insist(message: object): Promise<void> {
    const timer = setTimeout(() => this.child.kill("SIGKILL"), PATIENCE_MS);
    await this.ask(message);
    clearTimeout(timer);
  }

  /** No reply if the sandbox ends first. */
  private ask(message: object, id = ++this.asked): Promise<Reply | undefined> {
    const reply = new Promise<Reply>((resolve) => this.waiting.set(id, resolve));
    this.child.send({ ...message, id }, () => {});
    return Promise.race([reply, this.ended]);
  }
}
