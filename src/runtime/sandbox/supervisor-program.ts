// The Node program that runs inside a sandbox, and does what supervisor.ts asks over the IPC channel. It is a text, since
// Baton's own files are not there.
export const PROGRAM = `
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { createServer } = require("node:net");
const { signals } = require("node:os").constants;
// An agent that stops its dev server with "pkill node" must not stop this.
process.title = "baton-sandbox";
for (const name of ["SIGTERM", "SIGINT", "SIGHUP", "SIGUSR1"]) process.on(name, () => {});
const [outputs, children] = [[], new Map()];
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
  run({ id, args, cwd, env, hasInput }, reply) {
    const streams = outputs.splice(0);
    try {
      const child = spawn("bash", args, { cwd, env, detached: true, stdio: [hasInput ? "pipe" : "ignore", ...streams] });
      children.set(id, child);
      child.on("error", ({ code }) => reply({ error: code }));
      child.on("exit", (code, signal) => reply({ exitCode: code ?? 128 + signals[signal] }));
      child.stdin?.on("error", () => {});
    } catch ({ code }) {
      reply({ error: code });
    }
    for (const stream of streams) stream.destroy();
  },
  input({ shell, base64 }) {
    const stdin = children.get(shell)?.stdin;
    if (base64 === undefined) stdin?.end();
    else stdin?.write(base64, "base64");
  },
  end: ({ shell }, reply) => stop(-children.get(shell)?.pid, () => reply({})),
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
