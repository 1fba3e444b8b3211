import { key, text } from "../language/keys/shape.js";
import type { Template } from "../language/model.js";
import { type GitHubDescriptor, referencesIn } from "./github.js";
import { body } from "./shared-keys.js";

export interface CommentAction {
  type: "comment";
  body: Template;
  issue?: Template;
}

const keys = {
  body,
  issue: key(text(), "The number of the issue or pull request.", { default: "the run's own" }),
};

export const comment: GitHubDescriptor<CommentAction, typeof keys> = {
  role: "github",
  keys,
  read: (_, { required, optional }) => ({
    type: "comment",
    body: required("body", 'Add "body:" and the text to post.'),
    issue: optional("issue"),
  }),
  references: referencesIn,
  permissions: { issues: "write", "pull-requests": "write" },
  powers: ({ type }) => [{ kind: "post", name: type }],
  writes: () => false,
  needsWorktree: () => false,
  preview: (values) => values.body,
};
