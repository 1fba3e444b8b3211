import type { ModelAction, Permissions, Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { own } from "../language/values.js";
import { KEYS, keysOf, READY_TYPES } from "./catalog.js";
import { findBackend } from "./choice.js";
import { modelUses } from "./uses.js";

/** Every variable that may hold a model's key. Commands don't see them, and their values are redacted. */
export function keyVariables(settings: Settings): string[] {
  return [...new Set([...Object.values(KEYS).flat(), ...Object.values(settings.backends).flatMap(keysOf)])];
}

/** The secrets that a job on GitHub needs for its model steps. With no default back end, those of any API. */
export function keysToPass(settings: Settings, workflow?: Workflow): string[] {
  const actions = workflow ? modelUses(workflow).map(({ action }) => action) : [];
  const names = [
    ...(settings.backend ? [settings.backend] : ["anthropic", "openai"]),
    // A reference may come to any back end.
    ...(actions.some(({ templates }) => templates?.backend) ? READY_TYPES : []),
    ...Object.keys(settings.backends),
    ...Object.values(settings.agents).map(({ backend }) => backend),
    ...actions.map(({ backend }) => backend),
  ];
  const backends = names.flatMap((name) => (name && findBackend(name, settings)) || []);
  return [...new Set(backends.flatMap(keysOf))];
}

/** Copilot can be paid for with the job's own token, if its back end names that as the key. */
export function permissionsToAsk(action: ModelAction, settings: Settings): Permissions {
  const named = action.backend ?? own(settings.agents, action.agent)?.backend ?? settings.backend;
  const backends = action.templates?.backend ? Object.values(settings.backends) : [own(settings.backends, named)];
  const usesToken = backends.some((backend) => backend?.type === "copilot" && backend.apiKeyEnv === "GITHUB_TOKEN");
  return usesToken ? { "copilot-requests": "write" } : {};
}
