import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Workflow } from "../language/model.js";
import type { Settings } from "../language/settings-model.js";
import { isModelAction, walk } from "../language/tree.js";
import { placeJobs } from "./jobs.js";

/** Placements that cannot be honoured, and agents that a stranger could direct. */
export function jobDiagnostics(workflow: Workflow, settings: Settings, locate: Loaded["locate"]): Diagnostic[] {
  return [...placeJobs(workflow, settings).problems, ...agentsOpenToAnyone(workflow)].map(
    ({ path, key, ...problem }) => ({ ...locate(path, key), severity: "error", ...problem }),
  );
}

function agentsOpenToAnyone({ triggers, steps }: Workflow) {
  if (!triggers.some((trigger) => "allow" in trigger && trigger.allow === "anyone")) return [];
  const agent = [...walk(steps)].find(({ step }) =>
    [step.action, ...step.fallbacks].some((action) => isModelAction(action) && action.toolsets.length > 0),
  );
  if (!agent) return [];
  const message = `"allow: anyone" would let a stranger's text direct "${agent.step.id}", an agent with tools`;
  const fix = `Remove "allow: anyone", or make "${agent.step.id}" an llm step.`;
  return [{ path: "", key: "trigger", code: "anyone-with-tools", message, fix }];
}
