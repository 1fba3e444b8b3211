// Tries an agent CLI, since a program of the right name may be a stub, an offer to install it, or logged out.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import type { Environment } from "../../base/process-spec.js";
import { oneLine } from "../../base/text/plain.js";
import { CLI_PACKAGES, type CliType, installCommand } from "./catalog.js";

export interface Probe {
  version?: string;
  problem?: { message: string; fix: string };
}

const ANSWER_WITHIN_MS = 30_000;
/** Each exits with 1 when there is no login, and calls no model. */
const LOGIN_STATUS: Partial<Record<CliType, { args: string[]; login: string }>> = {
  claude: { args: ["auth", "status"], login: "claude auth login" },
  codex: { args: ["login", "status"], login: "codex login" },
};
const probes = new Map<string, Probe>();

/** A CLI that has a key or a server of its own needs no login. */
export function probeCli(type: CliType, program: string, env: Environment, needsLogin: boolean): Probe {
  const key = JSON.stringify([type, program, env.PATH, env.HOME, needsLogin]);
  const probe = probes.get(key) ?? tryOut(type, program, env, needsLogin);
  probes.set(key, probe);
  return probe;
}

export function isOlderThanTested(type: CliType, version: string): boolean {
  return version.localeCompare(CLI_PACKAGES[type].version, "en", { numeric: true }) < 0;
}

function tryOut(type: CliType, program: string, env: Environment, needsLogin: boolean): Probe {
  // Outside the project, whose settings could hold hooks.
  const run = (...args: string[]) =>
    spawnSync(program, args, {
      cwd: tmpdir(),
      env,
      input: "",
      encoding: "utf8",
      timeout: ANSWER_WITHIN_MS,
      killSignal: "SIGKILL",
    });
  const { status, stdout, stderr, error } = run("--version");
  const said = error?.message ?? `${stdout} ${stderr}`.trim();
  const version = /\d+\.\d+\.\d+/.exec(stdout ?? "")?.[0];
  if (status !== 0 || (!version && /install/i.test(said))) {
    const message = `\`${program}\` does not start: ${oneLine(said.slice(0, 200))}`;
    return { problem: { message, fix: `Install the tested version: ${installCommand(type)}` } };
  }
  const check = LOGIN_STATUS[type];
  // An older version may take the words for a prompt.
  if (!check || !needsLogin || !version || isOlderThanTested(type, version)) return { version };
  if (run(...check.args).status !== 1) return { version };
  return {
    version,
    problem: { message: `${type} ${version} is logged out`, fix: `Run \`${check.login}\`, or set its key.` },
  };
}
