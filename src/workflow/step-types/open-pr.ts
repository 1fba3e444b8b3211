import { boolean, key, list, text, words } from "../language/keys/shape.js";
import type { Template } from "../language/model.js";
import { type GitHubDescriptor, referencesIn } from "./github.js";
import { body, labels, title } from "./shared-keys.js";

export interface OpenPrAction {
  type: "open_pr";
  title: Template;
  body?: Template;
  base?: Template;
  branch?: Template;
  /** Absent unless the step says. */
  commit?: boolean;
  commit_message?: Template;
  draft: boolean;
  labels: string[];
  reviewers: string[];
  allow_paths: string[];
}

const keys = {
  title,
  body,
  base: key(text(), "The branch to merge into.", { default: "the branch that the run began on" }),
  branch: key(text(), "The branch to push.", { default: "that of the run's pull request, or else the run's own" }),
  commit: key(boolean, "With false, uncommitted work is left out.", { default: "true" }),
  commit_message: key(text(), "The message for the run's uncommitted work.", { default: "the title" }),
  draft: key(boolean, "Opens it as a draft.", { default: "false" }),
  labels,
  reviewers: key(words(text()), "People to ask for a review."),
  allow_paths: key(list(text()), "Protected paths, such as `.github/workflows`, that it may push without asking."),
};

export const openPr: GitHubDescriptor<OpenPrAction, typeof keys> = {
  role: "github",
  keys,
  read: (raw, { required, optional }) => ({
    type: "open_pr",
    title: required("title", 'Add "title:".'),
    body: optional("body"),
    base: optional("base"),
    branch: optional("branch"),
    commit: raw.commit,
    commit_message: optional("commit_message"),
    draft: raw.draft ?? false,
    labels: raw.labels ?? [],
    reviewers: raw.reviewers ?? [],
    allow_paths: raw.allow_paths ?? [],
  }),
  references: referencesIn,
  permissions: { contents: "write", "pull-requests": "write" },
  powers: ({ type, allow_paths }) => [
    { kind: "post", name: type },
    ...allow_paths.map((name) => ({ kind: "path", name }) as const),
  ],
  closesIssues: true,
  writes: () => false,
  needsWorktree: () => true,
  preview: (values) => `${values.title}\n\n${values.body ?? ""}`,
};
