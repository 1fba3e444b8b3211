import type { Document } from "./document.js";
import { fitInput } from "./inputs.js";
import type { RawStep } from "./keys/step.js";
import type { Template, Workflow } from "./model.js";
import { allReferences } from "./references.js";
import { quoted } from "./source.js";
import { didYouMean } from "./suggest.js";
import { referencesOf } from "./values.js";

/** Checks a step's `with` against the inputs of the workflow that it uses. */
export function checkArguments(document: Document, raw: RawStep, passed: Record<string, Template>, used: Workflow) {
  const { source } = document;
  if (allReferences(used).some(({ kind }) => kind === "last_run")) {
    const message = `${used.name} reads last_run, and a workflow that is used has no runs of its own`;
    source.error(document.at(raw, "uses"), "out-of-scope", message, "Read it here, and pass it in as an input.");
  }
  const holder = raw.with ?? {};
  const inputs = new Map(used.inputs.map((input) => [input.name, input]));
  let misspelt = document.refused(raw, "with");
  for (const [name, template] of Object.entries(passed)) {
    const input = inputs.get(name);
    if (!input) {
      misspelt = true;
      const fix = inputs.size > 0 ? didYouMean(name, inputs.keys()) : "It takes no inputs.";
      source.error(document.keyAt(holder, name), "unknown-input", `${used.name} has no input ${quoted(name)}`, fix);
    } else if (referencesOf(template).length === 0 && template.source !== "") {
      const result = fitInput(input, template.parts.join(""));
      if ("fault" in result) source.error(document.at(holder, name), "invalid-value", result.fault, result.fix);
    }
  }
  if (misspelt) return;
  for (const { name, required, default: usual } of used.inputs) {
    if (!required || usual !== undefined || Object.hasOwn(passed, name)) continue;
    const message = `${used.name} needs the input ${quoted(name)}`;
    source.error(document.at(raw, "uses"), "missing-input", message, `Add "${name}:" under with.`);
  }
}
