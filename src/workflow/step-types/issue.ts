import { boolean, choice, key, text, words } from "../language/keys/shape.js";
import type { Template } from "../language/model.js";
import { type GitHubDescriptor, referencesIn } from "./github.js";
import { body, labels, issue as number, title } from "./shared-keys.js";

export interface IssueAction {
  type: "issue";
  title?: Template;
  body?: Template;
  labels: string[];
  assignees: Template[];
  issue?: Template;
  state?: "open" | "closed";
  close_older: boolean;
}

const keys = {
  title,
  body,
  labels,
  assignees: key(words(text()), "People to assign."),
  issue: number,
  state: key(choice(["open", "closed"], { close: "closed" }), "Reopens or closes the issue that `issue` names."),
  close_older: key(boolean, "Closes the issues that this step opened in earlier runs.", { default: "false" }),
};

export const issue: GitHubDescriptor<IssueAction, typeof keys> = {
  role: "github",
  keys,
  read: (raw, { required, optional, list }) => ({
    type: "issue",
    issue: raw.state ? required("issue", 'With "state", add "issue:" and the number.') : optional("issue"),
    title:
      raw.issue === undefined && !raw.state
        ? required("title", 'Add "title:" to open an issue, or "issue:" to change one.')
        : optional("title"),
    body: optional("body"),
    labels: raw.labels ?? [],
    assignees: list("assignees"),
    state: raw.state,
    close_older: raw.close_older ?? false,
  }),
  references: referencesIn,
  permissions: { issues: "write" },
  powers: ({ type, issue }) => [{ kind: "post", name: issue ? `${type} ${issue.source}` : type }],
  writes: () => false,
  needsWorktree: () => false,
  preview: (values) =>
    [values.title, values.body, values.state && `State: ${values.state}`].filter(Boolean).join("\n\n"),
};
