// Builds one file's Workflow. After a mistake it goes on with a stand-by value, so that one pass finds them all.

import { checkReads, linkDependencies, sortSteps } from "./dependencies.js";
import type { Document } from "./document.js";
import { checkFields } from "./fields.js";
import { fitInput } from "./inputs.js";
import { readSandboxKeys } from "./keys/sandbox.js";
import type { RawInput, RawWorkflow } from "./keys/workflow.js";
import type { Input, Json, Workflow, WorkflowOutput } from "./model.js";
import { Names } from "./names.js";
import { toJson } from "./nodes.js";
import type { Outline } from "./outline.js";
import { checkRetry } from "./policy.js";
import { given, readResources } from "./resources.js";
import { sessionReads } from "./sessions.js";
import { quoted } from "./source.js";
import { type LoadUsed, requireSteps, StepBuilder } from "./steps.js";
import { type FindFile, NO_TEXT, Texts } from "./texts.js";
import { readTriggers } from "./triggers.js";
import { isRecord } from "./values.js";

export function buildWorkflow(
  document: Document<RawWorkflow>,
  outline: Outline,
  loadUsed: LoadUsed,
  findFile: FindFile,
): Workflow {
  const { value: raw, source } = document;
  requireSteps(document, raw, outline.top, "the workflow");
  checkRetry(document, raw.retry);
  linkDependencies(document, outline);
  const sorted = sortSteps(source, outline.all);

  const inputs = withUniqueNames(document, raw.inputs, "input").map((input) => readInput(document, input));
  const outputNames = (raw.outputs ?? []).flatMap(({ name }) => name ?? []);
  const names = new Names(document, outline, new Map(inputs.map((input) => [input.name, input])), {
    outputNames,
    hasMemory: raw.memory === true || document.refused(raw, "memory"),
  });
  const branchPattern = new Texts(document, names, "branch_pattern").template(raw, "branch_pattern");
  const prepare = new Texts(document, names, "prepare").command(raw, "prepare");
  const builder = new StepBuilder(document, outline, names, loadUsed, findFile);
  const steps = outline.top.map((node) => builder.step(node));
  const outputs = readOutputs(document, new Texts(document, names, "outputs"));
  checkReads(source, sorted, [...names.reads, ...sessionReads(document, sorted)]);
  checkFields(source, steps, names.fieldReads);

  const notify = raw.error_handling?.notify;
  return given<Workflow>({
    name: raw.name ?? "",
    description: raw.description?.trim() ?? "",
    version: raw.version,
    author: raw.author,
    tags: raw.tags ?? [],
    triggers: readTriggers(document, steps),
    inputs: [...names.inputs.values()],
    outputs,
    resources: readResources(raw.resources),
    notifyOnFailure: notify === true ? [] : notify || undefined,
    branchPattern,
    workspace: raw.workspace ?? "auto",
    copy: raw.copy,
    prepare,
    sandbox: readSandboxKeys(raw),
    private: raw.private ?? false,
    memory: raw.memory || undefined,
    concurrency: raw.concurrency ?? "queue",
    steps,
  });
}

function withUniqueNames<T extends { name?: string }>(document: Document, list: T[] | undefined, noun: string) {
  const seen = new Set<string>();
  return (list ?? []).filter((entry): entry is T & { name: string } => {
    if (entry.name === undefined) return false;
    if (!seen.has(entry.name)) return Boolean(seen.add(entry.name));
    const message = `there is already an ${noun} named ${quoted(entry.name)}`;
    document.source.error(document.at(entry, "name"), "duplicate-variable", message, "Rename or remove one.");
    return false;
  });
}

function readInput(document: Document, raw: RawInput & { name: string }): Input {
  const input: Input = given({
    name: raw.name,
    type: raw.type ?? typeOfDefault(raw.default),
    required: raw.required ?? raw.default === undefined,
    description: raw.description,
  });
  const fitted = (holder: object, name: string | number, to: Input): Json[] => {
    const node = document.node(holder, name);
    if (!node || document.refused(raw, "type")) return [];
    const result = fitInput(
      to,
      node.kind === "scalar" && to.type === "string" ? node.text : toJson(node, to.type !== "json"),
    );
    if ("value" in result) return [result.value];
    document.source.error(node, "invalid-value", result.fault, result.fix);
    return [];
  };
  const { options } = raw;
  const option: Input = { ...input, type: input.type === "list" ? "string" : input.type };
  if (options?.length) input.options = options.flatMap((_, index) => fitted(options, index, option));
  const [usual] = fitted(raw, "default", input);
  return given({ ...input, default: usual });
}

/** A number is not enough to tell: `default: 20` is as often a version or a name. */
function typeOfDefault(value: Json | undefined): Input["type"] {
  if (typeof value === "boolean") return "boolean";
  if (Array.isArray(value)) return "list";
  return isRecord(value) ? "json" : "string";
}

function readOutputs(document: Document<RawWorkflow>, texts: Texts): WorkflowOutput[] {
  return withUniqueNames(document, document.value.outputs, "output").map((raw) => {
    if (raw.path === undefined && !document.refused(raw, "path")) {
      document.require(raw, "value", "an output", 'Add a line such as value: "{{build.output}}".');
    } else if (raw.value !== undefined) {
      document.source.error(
        document.keyAt(raw, "path"),
        "duplicate-key",
        "path and value set the same thing",
        "Keep one.",
      );
    }
    const value = texts.template(raw, "value") ?? texts.template(raw, "path") ?? NO_TEXT;
    return { name: raw.name, type: raw.type ?? (raw.path === undefined ? "text" : "file"), value };
  });
}
