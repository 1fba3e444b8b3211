// Runs the CLI, and kills it at a random moment.
import { spawn } from "node:child_process";
import { once } from "node:events";

/** A running mean of the time to a first line of progress. Moments are drawn in this unit, to suit any machine. */
let startUp = 400;

/** With no `random`, it is left to finish. */
export async function runVictim(cli, args, options, random) {
  const began = performance.now();
  const child = spawn(process.execPath, [cli, ...args], { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const killIn = (units) => random && setTimeout(() => child.kill("SIGKILL"), units * startUp);
  // Before the first line it opens, mends and claims the run. After the last it hands the run over.
  const fatalLine = random?.chance(0.25) ? 0 : random?.between(1, 6);
  const delay = fatalLine === 0 ? 0.4 + 0.7 * random.share() : random?.share() ** 3;
  let timer = killIn(fatalLine === 0 ? delay : 10);
  let stderr = "";
  let doomed = fatalLine === 0;
  child.stderr.setEncoding("utf8").on("data", (text) => {
    if (stderr === "") startUp += (performance.now() - began - startUp) / 10;
    stderr += text;
    if (doomed) return;
    doomed = stderr.split("\n").length > fatalLine;
    clearTimeout(timer);
    // A long silence is a step that hangs.
    timer = killIn(doomed ? delay : 2);
  });
  const [code, signal] = await once(child, "close");
  clearTimeout(timer);
  return { code, killed: signal === "SIGKILL", stderr };
}
