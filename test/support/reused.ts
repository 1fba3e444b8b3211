// Most tests only want a command's result. Starting Node and warming Baton's code costs as much as the command, so
// these commands take turns in a process that stays. Each gets its own arguments, folder, environment and modules.
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { onTestFinished } from "vitest";

const idle = { cli: [], action: [] };
/** Each command leaves some memory and descriptors behind. */
const MOST_COMMANDS = 60;

/** `program` is "cli" or "action", and `path` what it takes for its own file. Gives the exit code and the output. */
export async function runReused(program, path, args, { cwd, env }) {
  const host = idle[program].pop() ?? startHost(program);
  const { child } = host;
  const done = Promise.race([once(child, "message").then(([result]) => result), host.ended]);
  let isOver = false;
  onTestFinished(async () => {
    if (!isOver) child.kill("SIGTERM");
    await done;
  });
  child.send({ path, args, cwd, env });
  const result = await done;
  isOver = true;
  if (child.connected && !child.killed && ++host.commands < MOST_COMMANDS) idle[program].push(host);
  else if (child.connected) child.disconnect();
  return result;
}

/** It exits when the worker does. If it dies sooner, that is the result of its command. */
function startHost(program) {
  const options = { env: {}, execArgv: [], stdio: ["ignore", "ignore", "pipe", "ipc"] };
  const child = fork(join(import.meta.dirname, "programs/reused.cjs"), [program], options);
  const ended = Promise.all([once(child, "exit"), child.stderr.toArray()]).then(([[code, signal], chunks]) => ({
    code,
    signal,
    stdout: "",
    stderr: chunks.join(""),
  }));
  return { child, ended, commands: 0 };
}
