// Whether there is a sandbox to be had, and whether the person has said to go without.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { Start } from "../../engine/events.js";
import type { Action, Workflow } from "../../workflow/language/model.js";
import { isModelAction, type Visit, walk } from "../../workflow/language/tree.js";
import { confinementsOf } from "../../workflow/sandbox/policy.js";
import { actionsOf, hasRole } from "../../workflow/step-types/index.js";
import { isApi } from "../../workflow/team/catalog.js";
import { findBackend, firstUsable, namedBackend } from "../../workflow/team/choice.js";
import type { Team } from "../../workflow/team/team.js";
import type { RunEnvironment } from "../journal/run.js";
import { bubblewrapArguments, findLauncher, SandboxFailed } from "./bubblewrap.js";

export class NoSandbox extends UserError {
  constructor(
    step: string,
    readonly reason: string,
    /** An outsider's run, or a fork's code, is never let go without. */
    readonly isWaivable: boolean,
  ) {
    const waive =
      "To run without one: --no-sandbox, BATON_SANDBOX=off, or `sandbox: false` in the workflow or baton.yaml.";
    const hint = [
      remedyFor(reason),
      isWaivable ? waive : "An outsider's run, or a fork's code, never runs without one.",
    ];
    super(`the step ${step} needs a sandbox, and there is none here: ${reason}`, hint.join(" "));
  }
}

export function remedyFor(reason: string): string {
  if (process.platform !== "linux") return "Run it on Linux.";
  if (reason.includes("not on PATH")) return "Install bubblewrap, as with `sudo apt-get install bubblewrap`.";
  if (/RTM_NEWADDR|uid map/.test(reason))
    return "On Ubuntu, give bwrap an AppArmor profile, or run `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`.";
  return "Bubblewrap needs user namespaces and a /proc of its own, which most containers do not allow.";
}

const working = new Set<string | undefined>();

/** Why no sandbox starts here, if none does. */
function sandboxObstacle({ env, repo }: RunEnvironment): string | undefined {
  if (working.has(env.PATH)) return undefined;
  try {
    const { bubblewrap } = findLauncher(env, repo.root);
    const args = bubblewrapArguments([], ["/bin/sh", "-c", ":"]);
    const { status, stderr, error } = spawnSync(bubblewrap, args, { env: {}, encoding: "utf8" });
    if (status !== 0) return stderr?.trim() || messageOf(error ?? `bwrap exited with code ${status}`);
    working.add(env.PATH);
    return undefined;
  } catch (error) {
    if (error instanceof SandboxFailed) return error.reason;
    throw error;
  }
}

export function isSwitchedOff(env: Environment): boolean {
  return env.BATON_SANDBOX?.trim().toLowerCase() === "off";
}

/** Outside the repository, so that no commit can give this answer for the person. */
export function waiverFile(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), ".config"), "baton", "no-sandbox");
}

export function rememberWaiver(env: Environment): void {
  mkdirSync(dirname(waiverFile(env)), { recursive: true });
  writeFileSync(
    waiverFile(env),
    "Where there is no sandbox, Baton runs steps without one. Delete this to be asked again.\n",
  );
}

/** The remembered answer counts only while there is no sandbox to be had. */
export function isWaived(environment: RunEnvironment): boolean {
  return existsSync(waiverFile(environment.env)) && sandboxObstacle(environment) !== undefined;
}

export interface Prospect extends Pick<Start, "origin" | "stubs" | "modelStepsOnly"> {
  driver?: Start["driver"];
  workflow: Workflow;
  team: Team;
  onRunner?: boolean;
  /** Leaves out steps that are done, or that are another job's. */
  willAct?(visit: Visit): boolean;
}

/** Throws NoSandbox if a step that is to be confined could not be. */
export function requireSandbox(environment: RunEnvironment, prospect: Prospect): void {
  const { settings, env } = environment;
  const { workflow, team, origin, onRunner, willAct = () => true } = prospect;
  const { untrusted, agentBranch } = origin;
  if (!untrusted && isSwitchedOff(env)) return;
  const startsPrograms = (action: Action) => {
    if (!isModelAction(action))
      return hasRole(action, "command") && (prospect.driver !== "host" || prospect.modelStepsOnly);
    if (prospect.driver === "host" || prospect.stubs) return false;
    const name = namedBackend(action, team, settings);
    const backend = name === undefined ? firstUsable(settings, env) : findBackend(name, settings);
    return (
      Boolean(action.mcp?.length) ||
      action.toolsets.some((toolset) => toolset !== "web" && toolset !== "github") ||
      (backend !== undefined && !isApi(backend.type))
    );
  };
  const circumstances = { settings: settings.sandbox, untrusted, agentBranch, onRunner, isRehearsal: !!prospect.stubs };
  const confinements = confinementsOf(workflow, circumstances);
  const first = [...walk(workflow.steps)].find(
    (visit) => confinements.get(visit.path)?.sandboxed && willAct(visit) && actionsOf(visit.step).some(startsPrograms),
  );
  const obstacle = first && sandboxObstacle(environment);
  if (obstacle && (untrusted || !isWaived(environment))) throw new NoSandbox(first.step.id, obstacle, !untrusted);
}
