import { key, text, words } from "../language/keys/shape.js";
import type { Template } from "../language/model.js";
import { type GitHubDescriptor, referencesIn } from "./github.js";
import { body, issue } from "./shared-keys.js";

export interface CommentAction {
  type: "comment";
  body: Template;
  issue?: Template;
  thread?: Template;
  mentions: Template[];
}

const keys = {
  body,
  issue,
  thread: key(text(), "A review thread to answer, by its number in `{{pr.reviews}}`."),
  mentions: key(words(text()), "The only people and teams that the text may notify.", { default: "nobody" }),
};

export const comment: GitHubDescriptor<CommentAction, typeof keys> = {
  role: "github",
  keys,
  read: (_, { required, optional, list }) => ({
    type: "comment",
    body: required("body", 'Add "body:" and the text to post.'),
    issue: optional("issue"),
    thread: optional("thread"),
    mentions: list("mentions"),
  }),
  references: referencesIn,
  permissions: { issues: "write", "pull-requests": "write" },
  powers: ({ type, mentions }) => [
    { kind: "post", name: type },
    ...mentions.map(({ source }) => ({ kind: "notify", name: source }) as const),
  ],
  writes: () => false,
  needsWorktree: () => false,
  preview: (values) => values.body,
};
