import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { getExecOutput } from "@actions/exec";
import { messageOf, UserError } from "../base/errors.js";
import type { Environment } from "../base/process-spec.js";
import { CLI_PACKAGES, type CliType, installArguments } from "../workflow/team/catalog.js";
import { probeCli } from "../workflow/team/probe.js";
import { log } from "./log.js";

const temp = process.env.RUNNER_TEMP || tmpdir();
const prefix = join(temp, "baton-agents");

/** PATH, with the folder that `installClis` fills. */
export function pathWithAgents(): string {
  const bin = process.platform === "win32" ? prefix : join(prefix, "bin");
  return [process.env.PATH, bin].join(delimiter);
}

/** Installs agent CLIs at their pinned versions. Their install scripts see only `env`. */
export async function installClis(types: CliType[], env: Environment): Promise<void> {
  if (types.length === 0) return;
  const packages = types.map((type) => `${CLI_PACKAGES[type].package}@${CLI_PACKAGES[type].version}`);
  log(`Installing ${packages.join(", ")}`);
  const args = ["install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...installArguments(types)];
  // Outside the checkout, whose .npmrc could name another registry.
  const options = { cwd: temp, env: env as Record<string, string>, silent: true, ignoreReturnCode: true };
  const { exitCode, stderr } = await getExecOutput("npm", args, options).catch((error: unknown) => ({
    exitCode: 1,
    stderr: messageOf(error),
  }));
  // npm exits with 0 after it has skipped an install script.
  const problemOf = (type: CliType) => probeCli(type, type, { ...env, PATH: pathWithAgents() }, false).problem ?? [];
  const said = exitCode === 0 ? types.flatMap(problemOf)[0]?.message : stderr.trim().slice(-2000);
  if (said !== undefined) {
    throw new UserError(
      `could not install ${packages.join(", ")}:\n${said}`,
      "Install it in an earlier step of the job: `github.setup` in baton.yaml.",
    );
  }
}
