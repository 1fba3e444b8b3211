import { choice, key, text, words } from "../language/keys/shape.js";
import type { ModelAction } from "../language/model.js";
import { referencesOf } from "../language/values.js";
import type { Descriptor } from "./descriptor.js";
import { prompt } from "./shared-keys.js";

export const TOOLSETS = ["read", "file", "terminal", "web"] as const;

export const llm = {
  role: "model",
  keys: {
    prompt,
    agent: key(text(), "The persona."),
    skill: key(text(), "A skill to load into the brief.", { also: ["skill_name"] }),
    model: key(text(), "A model, or an alias from `models` in baton.yaml."),
    backend: key(text(), "A back end: a name from `backends` in baton.yaml, or a type."),
  },
  references: (action) => referencesOf(action.prompt),
  permissions: {},
  powers: () => [],
  writes: () => false,
  needsWorktree: () => false,
} satisfies Descriptor<ModelAction>;

const canWrite = ({ toolsets }: ModelAction) => toolsets.includes("file") || toolsets.includes("terminal");

export const agent = {
  role: "model",
  keys: { ...llm.keys, toolsets: key(words(choice(TOOLSETS)), "What the agent may do.", { default: "all four" }) },
  references: llm.references,
  permissions: {},
  powers: ({ toolsets }) => toolsets.map((name) => ({ kind: "toolset", name })),
  writes: canWrite,
  needsWorktree: canWrite,
} satisfies Descriptor<ModelAction>;
