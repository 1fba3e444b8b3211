// Which back end and model do a step: the step's own choice, its persona's, baton.yaml's, then what is installed.
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { ModelAction } from "../language/model.js";
import type { BackendSettings, Settings } from "../language/settings-model.js";
import { APIS, type ApiType, type CliType, installCommand, isApi, isCli, keysOf, READY_TYPES } from "./catalog.js";
import { modelNamedBy } from "./persona-limits.js";
import { type Probe, probeCli } from "./probe.js";
import { personaOf, type Team } from "./team.js";

export interface Backend extends BackendSettings {
  name: string;
}

type Wish = Pick<ModelAction, "agent" | "backend" | "model">;

export function backendNames(settings: Settings): string[] {
  return [...new Set([...READY_TYPES, ...Object.keys(settings.backends)])];
}

export function findBackend(name: string, settings: Settings): Backend | undefined {
  const configured = Object.hasOwn(settings.backends, name) ? settings.backends[name] : undefined;
  if (configured) return { ...configured, name };
  const type = READY_TYPES.find((ready) => ready === name);
  return type && { name, type, args: [], env: {}, projectHooks: false };
}

/** The back end that a step, its persona or baton.yaml names, if any does. */
export function namedBackend(wish: Wish, team: Team, settings: Settings): string | undefined {
  return wish.backend ?? personaOf(team, wish)?.backend ?? settings.backend;
}

/** A CLI is tried before it is chosen over another back end. The last one is not: it will say what is wrong with it. */
export function firstUsable(settings: Settings, env: Environment): Backend | undefined {
  const found = backendNames(settings)
    .flatMap((name) => findBackend(name, settings) ?? [])
    .filter((backend) => !obstacleTo(backend, env));
  const works = (backend: Backend) => !isCli(backend.type) || !probe(backend, backend.type, env).problem;
  return found.find((backend, index) => index === found.length - 1 || works(backend));
}

export function probe(backend: Backend, type: CliType, env: Environment): Probe {
  const needsLogin = !keyFor(backend, env) && backend.baseUrl === undefined;
  return probeCli(type, backend.command ?? type, { ...env, ...backend.env }, needsLogin);
}

/** A back end that can be used here. Throws, with the way out, when there is none. */
export function chooseBackend(wish: Wish, team: Team, settings: Settings, env: Environment): Backend {
  const name = namedBackend(wish, team, settings);
  const backend = name === undefined ? firstUsable(settings, env) : findBackend(name, settings);
  if (!backend) throw name === undefined ? noBackend() : unknownBackend(name, settings);
  const obstacle = obstacleTo(backend, env);
  if (obstacle) throw obstacle;
  return backend;
}

/** For a step with MCP servers. */
export function requireToolUser({ name, type }: Backend): void {
  if (type !== "command") return;
  throw new UserError(
    `back end "${name}" is a command, which cannot be given MCP servers or the toolset github`,
    "Use another back end for the step, or remove those from it.",
  );
}

export function unknownBackend(name: string, settings: Settings): UserError {
  const hint = `Use one of ${backendNames(settings).join(", ")}, or add it under \`backends\` in baton.yaml.`;
  return new UserError(`there is no back end named "${name}"`, hint);
}

export function noBackend(): UserError {
  return new UserError(
    "no usable back end for model steps",
    "Install an agent CLI (claude, codex, copilot, gemini or opencode), set ANTHROPIC_API_KEY or OPENAI_API_KEY, " +
      "or name an `openai` server or a `command` as `backend` in baton.yaml. `--stubs FILE` rehearses with no model.",
  );
}

/** `undefined` leaves the choice to the back end. */
export function chooseModel(wish: Wish, team: Team, settings: Settings, backend: Backend): string | undefined {
  const alias = (name: string) => (Object.hasOwn(settings.models, name) ? settings.models[name] : undefined);
  const persona = personaOf(team, wish);
  // `model: sonnet` in a file for Claude Code means nothing to another vendor, unless it is an alias here.
  const named = persona?.model;
  const asTyped = !named || !persona.modelFor || alias(named);
  const personas = asTyped ? named : persona.modelFor === backend.type ? modelNamedBy(named, backend.type) : undefined;
  const model = wish.model ?? personas ?? backend.model;
  return model && (alias(model) ?? model);
}

/** Why a back end cannot be used here. A CLI may be logged in, so it needs a key only if baton.yaml names one. */
export function obstacleTo(backend: Backend, env: Environment): UserError | undefined {
  const { name, type } = backend;
  // A path is relative to the workspace, which may not exist yet: it is found missing when the step starts.
  const program = backend.command ?? type;
  if (isCli(type) && !program.includes("/") && !isOnPath(program, backend.env.PATH ?? env.PATH)) {
    return new UserError(
      `back end "${name}" needs \`${program}\`, which is not on PATH`,
      `Install it: ${installCommand(type)}`,
    );
  }
  if (isApi(type) && !isWebAddress(apiAddress(type, backend, env))) {
    // The value is not quoted: a key may have been pasted there.
    const source = backend.baseUrl === undefined ? APIS[type].urlVariable : "its `base_url`";
    return new UserError(`back end "${name}" has no usable address in ${source}`, "Start it with http:// or https://.");
  }
  const needsKey = backend.apiKeyEnv || (isApi(type) && apiAddress(type, backend, env) === APIS[type].url);
  if (needsKey && !keyFor(backend, env)) {
    const [variable] = keysOf(backend);
    return new UserError(
      `back end "${name}" needs a key, and ${variable} is not set`,
      `Set ${variable} in the environment; on GitHub, add it as a repository secret.`,
    );
  }
  return undefined;
}

export function keyFor(backend: Backend, env: Environment): { variable: string; value: string } | undefined {
  return keysOf(backend)
    .map((variable) => ({ variable, value: (backend.env[variable] ?? env[variable] ?? "").trim() }))
    .find(({ value }) => value !== "");
}

export function apiAddress(type: ApiType, backend: Backend, env: Environment): string {
  return (backend.baseUrl ?? (env[APIS[type].urlVariable] || APIS[type].url)).replace(/\/$/, "");
}

/** OpenAI's newer models take tools only over the Responses API, which few other servers have. */
export function usesResponsesApi({ api }: Pick<Backend, "api">, address: string): boolean {
  return api ? api === "responses" : /(^|\.)api\.openai\.com$/.test(new URL(address).hostname);
}

function isWebAddress(text: string): boolean {
  return /^https?:/i.test(text) && URL.canParse(text);
}

function isOnPath(program: string, path = ""): boolean {
  return path.split(delimiter).some((folder) => {
    try {
      accessSync(resolve(folder, program), constants.X_OK);
      return statSync(resolve(folder, program)).isFile();
    } catch {
      return false;
    }
  });
}
