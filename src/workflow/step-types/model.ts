import { SERVER_NAME } from "../language/keys/common.js";
import { choice, duration, key, text, whole, words } from "../language/keys/shape.js";
import type { ModelAction } from "../language/model.js";
import { referencesOf } from "../language/values.js";
import type { Descriptor } from "./descriptor.js";
import { prompt, session } from "./shared-keys.js";

export const DEFAULT_TOOLSETS = ["read", "file", "terminal", "web"] as const;
export const TOOLSETS = [...DEFAULT_TOOLSETS, "github"] as const;

export const llm = {
  role: "model",
  keys: {
    prompt,
    prompt_file: key(text(), "A file that holds the prompt, by its path from the workflow's folder."),
    agent: key(text(), "The persona."),
    skill: key(text(), "A skill to load into the brief.", { also: ["skill_name"] }),
    model: key(text(), "A model, or an alias from `models` in baton.yaml. It may hold references."),
    backend: key(text(), "A back end: a name from `backends` in baton.yaml, or a type. It may hold references."),
    effort: key(choice(["low", "medium", "high", "max"], { xhigh: "max" }), "How hard the model thinks.", {
      default: "the back end's own",
    }),
    session,
    idle_timeout: key(duration(), "Fails the attempt when the back end shows no sign of life for this long."),
  },
  references: ({ prompt, templates }) => [prompt, templates?.model, templates?.backend].flatMap(referencesOf),
  permissions: {},
  powers: () => [],
  writes: () => false,
  needsWorktree: () => false,
} satisfies Descriptor<ModelAction>;

const canWrite = ({ toolsets }: ModelAction) => toolsets.includes("file") || toolsets.includes("terminal");

export const agent = {
  role: "model",
  keys: {
    ...llm.keys,
    toolsets: key(words(choice(TOOLSETS)), "What the agent may do.", { default: "all but `github`" }),
    mcp: key(
      words(text(SERVER_NAME)),
      "MCP servers whose tools it gets, from `mcp_servers` in baton.yaml or .mcp.json.",
    ),
    max_turns: key(whole(1), "Fails the attempt when the model has replied this often and has not answered."),
  },
  references: llm.references,
  permissions: {},
  powers: ({ toolsets, mcp = [] }) => [
    ...toolsets.map((name) => ({ kind: "toolset", name }) as const),
    ...mcp.map((name) => ({ kind: "mcp", name }) as const),
  ],
  writes: canWrite,
  needsWorktree: canWrite,
} satisfies Descriptor<ModelAction>;
