import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { quoted } from "../language/source.js";
import { walk } from "../language/tree.js";
import { confinementsOf, REASONS } from "./policy.js";

/** Steps that are let out of the sandbox with no approval between them and an agent that can write. */
export function sandboxWarnings(workflow: Workflow, settings: Settings, locate: Loaded["locate"]): Diagnostic[] {
  const confinements = confinementsOf(workflow, { settings: settings.sandbox });
  return [...walk(workflow.steps)].flatMap(({ step, path }): Diagnostic[] => {
    const { sandboxed, standing, reason = "before" } = confinements.get(path) ?? {};
    // Whoever turns the sandbox off for a whole workflow or project has been told once already, by that key's name.
    const isOwnChoice = reason !== "off" || step.sandbox?.enabled === false;
    if (sandboxed || standing !== "exposed" || !isOwnChoice) return [];
    return [
      {
        ...locate(path, reason === "off" ? "sandbox" : reason === "pushes" ? "command" : "permissions"),
        severity: "warning",
        code: "unconfined-after-agent",
        message: `${quoted(step.id)} may run an agent's code outside the sandbox: ${REASONS[reason]}`,
        fix: "Put an approve step between the agent and this step.",
      },
    ];
  });
}
