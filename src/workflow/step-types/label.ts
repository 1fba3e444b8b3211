import { key, text, words } from "../language/keys/shape.js";
import type { Template } from "../language/model.js";
import { type GitHubDescriptor, referencesIn } from "./github.js";
import { issue } from "./shared-keys.js";

export interface LabelAction {
  type: "label";
  add: Template[];
  remove: Template[];
  allowed?: string[];
  issue?: Template;
}

const keys = {
  add: key(words(text()), "Labels to add. A reference may give several."),
  remove: key(words(text()), "Labels to remove. A reference may give several."),
  allowed: key(
    words(text()),
    "The labels that it may change, needed with a reference. `*` is any text, and a leading `!` excludes.",
  ),
  issue,
};

export const label: GitHubDescriptor<LabelAction, typeof keys> = {
  role: "github",
  keys,
  read(raw, { optional, list, need }) {
    const changes = { add: list("add"), remove: list("remove") };
    if (raw.remove === undefined) need("add", 'Add "add:" or "remove:" and the labels.');
    if (referencesIn(changes).length > 0) need("allowed", 'With a reference, list what it may give under "allowed:".');
    return { type: "label", ...changes, allowed: raw.allowed, issue: optional("issue") };
  },
  references: referencesIn,
  permissions: { issues: "write", "pull-requests": "write" },
  powers: ({ type, add, remove, allowed }) => [
    { kind: "post", name: `${type} (${(allowed ?? [...add, ...remove].map(({ source }) => source)).join(", ")})` },
  ],
  writes: () => false,
  needsWorktree: () => false,
  preview: ({ add, remove }) => [...add.map((name) => `+ ${name}`), ...remove.map((name) => `- ${name}`)].join("\n"),
};
