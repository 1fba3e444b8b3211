import { choice, key } from "../language/keys/shape.js";
import type { GitHubDescriptor } from "./github.js";
import { from } from "./shared-keys.js";

export interface ReviewAction {
  type: "review";
  /** The ids of steps that give review issues, or a merge of them. */
  from: string[];
  fail_on: "blocker" | "high" | "never";
}

const keys = {
  from,
  fail_on: key(choice(["blocker", "high", "never"]), "The least serious issue that fails the step, once posted.", {
    default: "never",
  }),
};

export const review: GitHubDescriptor<ReviewAction, typeof keys> = {
  role: "github",
  keys,
  read: (raw, { reviews }) => ({ type: "review", from: reviews(), fail_on: raw.fail_on ?? "never" }),
  references: () => [],
  permissions: { "pull-requests": "write" },
  powers: ({ type }) => [{ kind: "post", name: type }],
  writes: () => false,
  needsWorktree: () => false,
  preview: (values) => `Posts the issues of ${values.from.join(", ")} as a review.`,
};
