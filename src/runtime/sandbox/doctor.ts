// Starts the real recipe, as a step would.
import { homedir } from "node:os";
import type { Environment } from "../../base/process-spec.js";
import { runProcess } from "../../base/spawn.js";
import type { Project } from "../../workflow/project/project.js";
import type { Check } from "../backends/doctor.js";
import { isSwitchedOff, remedyFor } from "./availability.js";
import { findLauncher, SandboxFailed } from "./bubblewrap.js";
import { outermost, readOnly } from "./mounts.js";
import { findRegistries } from "./registries.js";
import { Supervisor } from "./supervisor.js";
import { SYSTEM_FOLDERS } from "./system.js";
import { toolchainFolders } from "./toolchains.js";
import { PROXY_PORT } from "./variables.js";

export async function sandboxChecks({ root, settings }: Project, env: Environment): Promise<Check[]> {
  const check = (name: string, status: Check["status"], message: string, fix?: string) =>
    ({ area: "sandbox", name, status, message, fix }) satisfies Check;
  const offBy = isSwitchedOff(env) ? "BATON_SANDBOX" : settings.sandbox?.enabled === false ? "baton.yaml" : undefined;
  if (offBy) return [check("bubblewrap", "ok", `not used: ${offBy} turns the sandbox off`)];
  const home = env.HOME || homedir();
  const tools = outermost(toolchainFolders({ env, home, checkout: root, workspace: root }), SYSTEM_FOLDERS);
  try {
    const launcher = findLauncher(env, root);
    const supervisor = await Supervisor.start(
      launcher,
      tools.map((path) => readOnly(path)),
    );
    try {
      await supervisor.listen(PROXY_PORT, (socket) => socket.destroy());
      const spec = { script: "git --version", cwd: "/", env: { PATH: env.PATH } };
      const { exitCode, stderr } = await runProcess(spec, undefined, (given) => supervisor.shell(given));
      if (exitCode !== 0) throw new SandboxFailed(`git does not run inside: ${stderr.trim()}`);
    } finally {
      await supervisor.close();
    }
    return [
      check("bubblewrap", "ok", `${launcher.bubblewrap} starts a sandbox`),
      check("toolchains", "ok", tools.join(", ") || "only the system's"),
      check("registries", "ok", [...new Set(findRegistries(env, home).hosts)].join(", ")),
    ];
  } catch (error) {
    if (!(error instanceof SandboxFailed)) throw error;
    const fix = `${remedyFor(error.reason)} Until then, a run with an agent needs --no-sandbox.`;
    return [check("bubblewrap", "warning", `no sandbox starts: ${error.reason}`, fix)];
  }
}
