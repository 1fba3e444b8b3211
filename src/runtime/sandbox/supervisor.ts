// One running sandbox. A small Node program inside it starts the step's shells and listens on its ports, so a server
// that one command leaves in the background is there for the next. It has no more rights than the step.
import { type ChildProcess, spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { UserError } from "../../base/errors.js";
import { takePipe } from "../../base/pipes.js";
import type { ProcessSpec } from "../../base/process-spec.js";
import { cannotStart, readerOf, type Shell, shellArguments } from "../../base/shell.js";
import { bubblewrapArguments, type Launcher, SandboxFailed } from "./bubblewrap.js";
import type { Mount } from "./mounts.js";

const PROGRAM = `
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { createServer } = require("node:net");
const { signals } = require("node:os").constants;
// An agent that stops its dev server with "pkill node" must not stop this.
process.title = "baton-sandbox";
for (const name of ["SIGTERM", "SIGINT", "SIGHUP", "SIGUSR1"]) process.on(name, () => {});
const [outputs, groups] = [[], new Map()];
const send = (pid, name) => { try { return process.kill(pid, name); } catch { return false; } };
const stop = (pid, then, left = 200) => {
  if (left === 200) send(pid, "SIGTERM");
  if (left > 0 && send(pid, 0)) return setTimeout(stop, 10, pid, then, left - 1);
  send(pid, "SIGKILL");
  then();
};
const attempt = (reply, act) => { try { reply(act()); } catch ({ message }) { reply({ error: message }); } };
const actions = {
  output: (_, reply, socket) => outputs.push(socket.on("error", () => {})),
  listen({ port }, reply) {
    createServer({ pauseOnConnect: true }, (socket) => process.send({ port }, socket))
      .on("error", ({ code }) => reply({ error: code }))
      .listen(port, "127.0.0.1", () => reply({}));
  },
  run({ id, args, cwd, env, stdin }, reply) {
    const streams = outputs.splice(0);
    try {
      const child = spawn("bash", args, { cwd, env, detached: true, stdio: [stdin === undefined ? "ignore" : "pipe", ...streams] });
      groups.set(id, child.pid);
      child.on("error", ({ code }) => reply({ error: code }));
      child.on("exit", (code, signal) => reply({ exitCode: code ?? 128 + signals[signal] }));
      child.stdin?.on("error", () => {}).end(stdin);
    } catch ({ code }) {
      reply({ error: code });
    }
    for (const stream of streams) stream.destroy();
  },
  end: ({ shell }, reply) => stop(-groups.get(shell), () => reply({})),
  read: ({ path }, reply) => attempt(reply, () => ({ base64: fs.readFileSync(path, "base64") })),
  write: ({ path, base64 }, reply) => attempt(reply, () => {
    fs.mkdirSync(require("node:path").dirname(path), { recursive: true });
    fs.writeFileSync(path, base64, "base64");
  }),
  ping: (_, reply) => reply({}),
  close: () => stop(-1, () => process.exit()),
};
process.on("message", (message, socket) => actions[message.action](message, (answer) => process.send({ id: message.id, ...answer }), socket));
`;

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

  /** Throws SandboxFailed. */
  static async start({ bubblewrap, bash }: Launcher, mounts: Mount[]): Promise<Supervisor> {
    const command = [bash, "--norc", "-c", CLOSE_DESCRIPTORS, "bash", process.execPath, "-e", PROGRAM];
    const supervisor = new Supervisor(bubblewrap, bubblewrapArguments(mounts, command));
    if (await supervisor.ask({ action: "ping" })) return supervisor;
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
      const { cwd, env, stdin } = spec;
      const reply = mayAct ? await this.ask({ action: "run", args: shellArguments(spec), cwd, env, stdin }, id) : {};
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
