// The types that steer a run and touch nothing outside it: merges, containers and waits.
import { IDENTIFIER, LOGIN } from "../language/keys/common.js";
import { anything, choice, key, list, map, text, whole, words } from "../language/keys/shape.js";
import type { ActionOf, Reference, Workflow } from "../language/model.js";
import { referencesOf } from "../language/values.js";
import type { Descriptor } from "./descriptor.js";
import { from, prompt, session } from "./shared-keys.js";

const POWERLESS = { permissions: {}, powers: () => [], writes: () => false, needsWorktree: () => false };

/** What a workflow's own keys read. */
export function workflowReferences({ prepare, branchPattern, outputs }: Workflow): Reference[] {
  return [branchPattern, ...outputs.map(({ value }) => value)].flatMap(referencesOf).concat(prepare?.values ?? []);
}

export const mergeReviews = {
  role: "compute",
  keys: { from },
  references: () => [],
  ...POWERLESS,
} satisfies Descriptor<ActionOf<"merge_reviews">>;

/** Its `steps` key, and the loop's, is declared with the step's own shape, which it holds. */
export const parallel = {
  role: "container",
  keys: {},
  references: () => [],
  ...POWERLESS,
} satisfies Descriptor<ActionOf<"parallel">>;

export const loop = {
  role: "container",
  keys: {
    until: key(text(), "The token in the last child's output that ends the loop.", { default: "until its gates pass" }),
    max_iterations: key(whole(1), "The most rounds.", { default: "10" }),
    on_max_iterations: key(choice(["escalate", "abort"]), "What happens after the last round.", {
      default: "escalate",
    }),
    stall_after: key(whole(1), "Escalates when this many rounds in a row fail alike and change nothing."),
  },
  references: () => [],
  ...POWERLESS,
} satisfies Descriptor<ActionOf<"loop">>;

export const subWorkflow = {
  role: "container",
  keys: {
    uses: key(text(), "A path from this file, a name in workflows/, or a built-in's name."),
    with: key(map(anything, IDENTIFIER), "The inputs of that workflow."),
    session,
  },
  references: (action) => Object.values(action.with).flatMap(referencesOf).concat(workflowReferences(action.workflow)),
  ...POWERLESS,
} satisfies Descriptor<ActionOf<"workflow">>;

export const approve = {
  role: "wait",
  keys: {
    prompt,
    revise: key(words(text()), "The model steps that `revise` sends the work back to.", {
      default: "the nearest upstream that are not reviewers",
    }),
    approvers: key(
      words(text(LOGIN)),
      "On GitHub, who may decide it: logins, or `writers`. With no `environment`, they do so by comment.",
      {
        default: "anyone with write access, or the environment's reviewers",
      },
    ),
  },
  references: (action) => referencesOf(action.prompt),
  ...POWERLESS,
} satisfies Descriptor<ActionOf<"approve">>;

export const userInput = {
  role: "wait",
  keys: { prompt, options: key(list(text()), "The answers to choose from.", { default: "any text" }) },
  references: (action) => referencesOf(action.prompt),
  ...POWERLESS,
} satisfies Descriptor<ActionOf<"user_input">>;
