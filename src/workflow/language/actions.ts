// What a step or a fallback does, for the types that hold no other steps.
import { githubDescriptorOf, isGitHubType, type StepType } from "../step-types/index.js";
import { DEFAULT_TOOLSETS, TOOLSETS } from "../step-types/model.js";
import type { Document } from "./document.js";
import type { Key } from "./keys/shape.js";
import { fallbackKeys, type RawAction } from "./keys/step.js";
import type { Action, ModelAction } from "./model.js";
import { typeIsInDoubt, typeOf } from "./outline.js";
import { given } from "./resources.js";
import { scanTemplate } from "./template.js";
import { NO_TEXT, type Texts } from "./texts.js";
import { isModelAction } from "./tree.js";
import { asText, referencesOf } from "./values.js";

/** Takes the place of an action that has a mistake, while the rest of the file is checked. */
export const NO_ACTION: Action = { type: "llm", toolsets: [] };

const FAILURE_KEYS = ["retry", "fallbacks", "degrade"];
/** A plan shows these before any run, so they cannot depend on one. */
const FIXED_KEYS = new Set(
  `agent skill prompt_file labels allowed reviewers options environment uses until pass_if_output_contains notify
  runs_on`.split(/\s+/),
);

/** Refuses what the schema allows but this type of step would ignore. */
export function checkKeys(document: Document, raw: RawAction, type: StepType, keys: Record<string, Key>) {
  for (const name of Object.keys(raw)) {
    if (FIXED_KEYS.has(name)) refuseReferences(document, raw, name);
    const only = keys[name]?.only;
    if (!only || only.includes(type)) continue;
    const code = type === "approve" && FAILURE_KEYS.includes(name) ? "approval-bypass" : "misplaced-key";
    const guessed = raw.type ? "" : ` With no type given, this step is ${type}.`;
    const fix = only.length > 4 ? "Remove it." : `Remove it, or use the type ${only.join(" or ")}.${guessed}`;
    document.source.error(document.keyAt(raw, name), code, `a step of type ${type} takes no "${name}"`, fix);
  }
}

function refuseReferences(document: Document, raw: RawAction, name: string): void {
  const [first] = scanTemplate(asText(Reflect.get(raw, name)));
  if (!first) return;
  document.source.error(
    document.at(raw, name),
    "invalid-value",
    `{{${first.name}}} would not be filled in ${name}`,
    "Write the value itself.",
  );
}

/** `reviews` gives the steps whose issues the action takes. */
export function leafAction(
  document: Document,
  texts: Texts,
  raw: RawAction,
  type: StepType,
  reviews: () => string[],
): Action {
  const need = (name: string, fix: string) => document.require(raw, name, `a step of type ${type}`, fix);
  if (isGitHubType(type)) {
    const optional = (name: string) => texts.template(raw, name);
    const required = (name: string, fix: string) => {
      need(name, fix);
      return optional(name) ?? NO_TEXT;
    };
    const list = (name: string) => texts.list(Reflect.get(raw, name));
    return given(githubDescriptorOf({ type }).read(raw, { optional, required, list, need, reviews }));
  }
  switch (type) {
    case "terminal":
    case "gate": {
      need("command", 'Add "command:" and the bash to run.');
      const command = texts.command(raw, "command");
      return { type, command: command ?? { source: "", script: "", values: [] } };
    }
    case "llm":
    case "agent":
      if (type === "llm" && raw.skill === undefined && raw.agent === undefined && raw.prompt_file === undefined) {
        need("prompt", raw.type ? 'Add "prompt:".' : 'Add "command:" to run bash, or "prompt:" to ask a model.');
      }
      return modelAction(texts, raw, type);
    default:
      return NO_ACTION;
  }
}

/** A model step's fallback takes what it leaves out from the step, so `- backend: codex` is a whole one. */
export function fallbackAction(
  document: Document,
  texts: Texts,
  raw: RawAction,
  primary: Action,
  reviews: () => string[],
): Action {
  if (typeIsInDoubt(document, raw)) return NO_ACTION;
  const stated = typeOf(raw);
  if (!isModelAction(primary) || (stated !== "llm" && stated !== "agent")) {
    checkKeys(document, raw, stated, fallbackKeys);
    return leafAction(document, texts, raw, stated, reviews);
  }
  const type = raw.type ? stated : primary.type;
  checkKeys(document, raw, type, fallbackKeys);
  return modelAction(texts, raw, type, primary);
}

function modelAction(texts: Texts, raw: RawAction, type: ModelAction["type"], base?: ModelAction): ModelAction {
  const toolsets: readonly string[] = raw.toolsets ?? (base?.type === "agent" ? base.toolsets : DEFAULT_TOOLSETS);
  // One back end's model means nothing to another.
  const model = choiceOf(texts, raw, "model", raw.backend ? undefined : base);
  const backend = choiceOf(texts, raw, "backend", base);
  const templates = given({ model: model.template, backend: backend.template });
  const mcp = type === "agent" ? (raw.mcp ?? base?.mcp) : undefined;
  return given({
    type,
    prompt: texts.templateOrFile(raw, "prompt", "prompt_file") ?? base?.prompt,
    agent: raw.agent ?? base?.agent,
    skill: raw.skill ?? base?.skill,
    model: model.fixed,
    backend: backend.fixed,
    templates: templates.model || templates.backend ? templates : undefined,
    toolsets: type === "llm" ? [] : TOOLSETS.filter((toolset) => toolsets.includes(toolset)),
    mcp: mcp && [...new Set(mcp)],
    session: raw.session ?? base?.session,
    effort: raw.effort ?? base?.effort,
    maxTurns: raw.max_turns ?? base?.maxTurns,
    idleTimeout: raw.idle_timeout ?? base?.idleTimeout,
  });
}

function choiceOf(texts: Texts, raw: RawAction, name: "model" | "backend", base: ModelAction | undefined) {
  const template = texts.template(raw, name);
  if (!template) return { fixed: base?.[name], template: base?.templates?.[name] };
  return referencesOf(template).length > 0 ? { template } : { fixed: raw[name] };
}
