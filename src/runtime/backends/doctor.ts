// What `baton doctor` checks of back ends, personas and skills.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "../../base/process-spec.js";
import { runProcess } from "../../base/spawn.js";
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import type { Project } from "../../workflow/project/project.js";
import { listWorkflows } from "../../workflow/project/workflows.js";
import { CLI_PACKAGES, installCommand, isApi, isCli, keysOf } from "../../workflow/team/catalog.js";
import {
  apiAddress,
  type Backend,
  backendNames,
  chooseModel,
  findBackend,
  firstUsable,
  keyFor,
  namedBackend,
  noBackend,
  obstacleTo,
  probe,
  unknownBackend,
} from "../../workflow/team/choice.js";
import { keyVariables } from "../../workflow/team/keys.js";
import { isOlderThanTested } from "../../workflow/team/probe.js";
import { gatherTeam, type Team, teamGaps } from "../../workflow/team/team.js";
import { modelUses } from "../../workflow/team/uses.js";
import type { StepContext } from "../steps/context.js";
import { ask } from "./ask.js";

export interface Check {
  area: string;
  name: string;
  status: "ok" | "warning" | "error";
  message: string;
  fix?: string;
}

type Verdict = Omit<Check, "area" | "name">;

const ANSWER_WITHIN_MS = 60_000;

/** The project's own workflows and the built-in ones that it has turned on. */
function workflowsOf(project: Project): { name: string; workflow?: Workflow }[] {
  return listWorkflows(project)
    .filter(({ name, builtin }) => !builtin || project.settings.github.builtins.includes(name))
    .map(({ name, entry }) => ({ name, workflow: loadWorkflow(entry, project.read).workflow }));
}

export function teamChecks(project: Project): Check[] {
  return workflowsOf(project).flatMap(({ name, workflow }) =>
    teamVerdicts(project, name, workflow).map((verdict) => ({ area: "workflows", name, ...verdict })),
  );
}

function teamVerdicts(project: Project, name: string, workflow: Workflow | undefined): Verdict[] {
  if (!workflow) return [{ status: "error", message: "has mistakes", fix: `See them with: baton validate ${name}` }];
  const team = gatherTeam(project, workflow);
  const gaps = [...new Map(teamGaps(project, team, workflow).map((gap) => [gap.message, gap])).values()];
  const [personas, skills] = [Object.keys(team.personas).length, Object.keys(team.skills).length];
  const found = personas + skills > 0 ? `, with ${count(personas, "persona")} and ${count(skills, "skill")}` : "";
  if (gaps.length === 0) return [{ status: "ok", message: `valid${found}` }];
  return gaps.map(({ refuses, message, fix }) => ({ status: refuses ? "error" : "warning", message, fix }));
}

/** Every back end that is named or found. With `tryThem`, those in use are each sent one short request. */
export async function backendChecks(project: Project, env: Environment, tryThem: boolean): Promise<Check[]> {
  const { settings } = project;
  const wanted = new Set(
    workflowsOf(project).flatMap(({ workflow }) => {
      const team = workflow && gatherTeam(project, workflow);
      return team ? modelUses(workflow).map(({ action }) => namedBackend(action, team, settings)) : [];
    }),
  );
  const preferred = settings.backend ?? firstUsable(settings, env)?.name;
  const inUse = new Set([preferred, ...wanted].filter((name) => name !== undefined));
  const checks = await Promise.all(
    [...new Set([...inUse, ...backendNames(settings)])].map(async (name): Promise<Check[]> => {
      const backend = findBackend(name, settings);
      const obstacle = backend ? obstacleTo(backend, env) : unknownBackend(name, settings);
      const check = { area: "back ends", name: name === preferred ? `${name} (default)` : name };
      if (obstacle && !inUse.has(name) && !Object.hasOwn(settings.backends, name)) return [];
      if (obstacle || !backend) {
        const status = inUse.has(name) ? "error" : "warning";
        return [{ ...check, status, message: obstacle?.message ?? "", fix: obstacle?.hint }];
      }
      const verdict = await describe(backend, project.root, env);
      // A broken CLI that only happens to be installed stops no run.
      if (verdict.status === "error" && !inUse.has(name) && !Object.hasOwn(settings.backends, name))
        verdict.status = "warning";
      const tried = tryThem && inUse.has(name) && verdict.status !== "error";
      return [verdict, ...(tried ? [await tryOut(backend, project, env)] : [])].map((each) => ({ ...check, ...each }));
    }),
  );
  if (preferred !== undefined) return checks.flat();
  const { message, hint } = noBackend();
  const status = wanted.has(undefined) ? "error" : "warning";
  return [{ area: "back ends", name: "default", status, message, fix: hint }, ...checks.flat()];
}

async function describe(backend: Backend, cwd: string, env: Environment): Promise<Verdict> {
  const { type, command = type } = backend;
  const variable = keyFor(backend, env)?.variable;
  const run = (script: string, argument: string) =>
    runProcess({
      script,
      args: [argument],
      cwd,
      env: { ...env, ...backend.env },
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    });
  if (isApi(type)) {
    return {
      status: "ok",
      message: `${apiAddress(type, backend, env)}, ${variable ? `key in ${variable}` : "no key"}`,
    };
  }
  if (!isCli(type)) {
    // Only a plain first word can be looked up without running anything.
    const program = /^\s*([\w./-]+)(\s|$)/.exec(command)?.[1];
    if (!program || (await run('command -v -- "$1"', program)).exitCode === 0)
      return { status: "ok", message: oneLine(command) };
    return {
      status: "error",
      message: `${program} is missing or not executable`,
      fix: "Check its `command` in baton.yaml.",
    };
  }
  const { version = "an unknown version", problem } = probe(backend, type, env);
  if (problem) return { status: "error", ...problem };
  const fix = `Install the tested version: ${installCommand(type)}`;
  const tested = CLI_PACKAGES[type].version;
  const message = `${version}, ${variable ? `key in ${variable}` : `its own login (${keysOf(backend)[0]} is not set)`}`;
  const isOlder = isOlderThanTested(type, version);
  return isOlder ? { status: "warning", message: `${message}; older than ${tested}`, fix } : { status: "ok", message };
}

async function tryOut(backend: Backend, { root, settings }: Project, credentials: Environment): Promise<Verdict> {
  const scratch = mkdtempSync(join(tmpdir(), "baton-doctor-"));
  const env = { ...withoutKeys(credentials, settings), ...backend.env };
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const quiet = { emit() {}, spend() {}, attach() {}, note() {} };
  const context: StepContext = {
    run: "",
    cwd: root,
    env,
    credentials,
    signal,
    scratch: () => scratch,
    spawn: runProcess,
    redact: (text) => text,
    ...quiet,
  };
  const nobody: Team = { personas: {}, skills: {}, alternatives: {} };
  const model = chooseModel({}, nobody, settings, backend);
  try {
    const { error } = await ask({
      backend,
      model,
      brief: "Answer with: OK\n",
      toolsets: [],
      servers: [],
      outputs: [],
      env,
      context,
    });
    if (!error) return { status: "ok", message: "answered a request" };
    return { status: "error", message: signal.aborted ? "gave no answer within a minute" : error.message };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function withoutKeys(env: Environment, settings: Settings): Environment {
  const keys = keyVariables(settings);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !keys.includes(name)));
}
