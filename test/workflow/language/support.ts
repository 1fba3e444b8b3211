import { expect } from "vitest";
import { loadWorkflow } from "../../../src/workflow/language/load.js";
import { walk } from "../../../src/workflow/language/tree.js";

export const ENTRY = "workflows/w.yaml";

export function load(text, others = {}) {
  const files = new Map(Object.entries({ [ENTRY]: text, ...others }));
  return loadWorkflow(ENTRY, (path) => files.get(path));
}

/** A workflow of these steps, each in YAML's flow style, after any other top-level lines. */
export function withSteps(steps, top = "") {
  return `name: w\n${top}\nsteps:\n${steps.map((step) => `  - {${step}}\n`).join("")}`;
}

export function errorsOf(text, others) {
  return load(text, others).diagnostics.filter(({ severity }) => severity === "error");
}

export function codesOf(text, others) {
  return errorsOf(text, others).map(({ code }) => code);
}

export function workflowOf(text, others) {
  const { workflow, diagnostics } = load(text, others);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return workflow;
}

export function stepsOf(steps, top, others) {
  const workflow = workflowOf(withSteps(steps, top), others);
  return Object.fromEntries([...walk(workflow.steps)].map(({ step }) => [step.id, step]));
}

/** The text that a diagnostic underlines. */
export function marked({ sourceLine, column, length }) {
  return sourceLine.slice(column - 1, column - 1 + length);
}
