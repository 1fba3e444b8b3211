import { expect } from "vitest";
import { loadWorkflow } from "../../../src/workflow/language/load.js";

/** Loads a list of steps, or a whole workflow less its name, given as data or as YAML. */
export function workflowOf(source, files = {}) {
  const keys = Array.isArray(source) ? { steps: source } : source;
  const text = typeof keys === "string" ? keys : JSON.stringify({ name: "demo", ...keys });
  const { workflow, diagnostics } = loadWorkflow("demo.yaml", (path) => (path === "demo.yaml" ? text : files[path]));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return workflow;
}

export const command = (id, keys = {}) => ({ id, command: `echo ${id}`, ...keys });
export const llm = (id, keys = {}) => ({ id, type: "llm", prompt: ".", ...keys });
export const agent = (id, keys = {}) => ({ id, type: "agent", ...keys });
export const approve = (id, keys = {}) => ({ id, type: "approve", ...keys });

export function chain(length) {
  return Array.from({ length }, (_, at) => command(`s${at}`, { depends_on: at > 0 ? [`s${at - 1}`] : [] }));
}
