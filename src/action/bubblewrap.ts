// GitHub's Ubuntu image has no bubblewrap, and its AppArmor denies user namespaces to a program with no profile.
import { getExecOutput } from "@actions/exec";
import { messageOf } from "../base/errors.js";
import type { Environment } from "../base/process-spec.js";
import { annotate, log } from "./log.js";

const RESTRICTION = "kernel.apparmor_restrict_unprivileged_userns";
const INSTALL = ["apt-get", "install", "--yes", "--no-install-recommends", "bubblewrap"];

/** A hosted runner ends with its job. Any other machine is its owner's to set up, and is left as it is. */
export async function setUpBubblewrap(env: Environment): Promise<void> {
  if (env.RUNNER_ENVIRONMENT !== "github-hosted" || process.platform !== "linux") return;
  const options = { env: env as Record<string, string>, silent: true, ignoreReturnCode: true };
  const run = (program: string, ...args: string[]) =>
    getExecOutput(program, args, options).catch((error) => ({ exitCode: 1, stdout: "", stderr: messageOf(error) }));
  const sudo = (...args: string[]) => run("sudo", "--non-interactive", ...args);
  // The run is refused later if it cannot do without a sandbox, and the refusal says what to do.
  const warnIfFailed = (what: string, { exitCode, stderr }: { exitCode: number; stderr: string }) =>
    exitCode !== 0 && annotate("warning", `Could not ${what}: ${stderr.trim().slice(-1000)}`);

  if ((await run("bwrap", "--version")).exitCode !== 0) {
    log("Installing bubblewrap");
    // Updating the image's package lists takes seconds, and is needed only once they are out of date.
    if ((await sudo(...INSTALL)).exitCode !== 0) {
      await sudo("apt-get", "update");
      warnIfFailed("install bubblewrap", await sudo(...INSTALL));
    }
  }
  if ((await run("sysctl", "-n", RESTRICTION)).stdout.trim() === "1")
    warnIfFailed(`clear ${RESTRICTION}`, await sudo("sysctl", "-w", `${RESTRICTION}=0`));
}
