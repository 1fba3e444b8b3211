import { IDENTIFIER, LOGIN, resources } from "./common.js";
import { sandboxKeys } from "./sandbox.js";
import { anything, boolean, choice, either, key, list, record, text, type ValueOf, words } from "./shape.js";
import { retry, step } from "./step.js";

const CONCLUSIONS = "success failure cancelled timed_out startup_failure action_required neutral skipped stale".split(
  " ",
);

const allow = either("string", choice(["writers", "anyone"]), list(text(LOGIN)));

export const triggerKeys = {
  type: key(choice(["manual", "cron", "event", "command"], { schedule: "cron" }), "What starts a run.", {
    default: "told from the other keys",
  }),
  schedule: key(text(), "Five cron fields: minute, hour, day, month, weekday.", { also: ["cron"], only: ["cron"] }),
  timezone: key(text(), "An IANA time zone, such as Asia/Shanghai.", { default: "UTC", only: ["cron"] }),
  command: key(words(text()), "Slash commands, such as `/fix`. The text after one fills the first input.", {
    also: ["commands"],
    only: ["command"],
  }),
  event: key(
    text({ pattern: "^[\\p{L}\\p{N}_.:-]+$", expects: "one word, such as pull_request" }),
    "A GitHub event, such as `pull_request`, `push`, `issues` or `workflow_run`, or an outside one such as `mail`.",
    { only: ["event"] },
  ),
  types: key(words(text()), "Activity types, such as `opened`.", { only: ["event"] }),
  branches: key(list(text()), "Branch patterns. For a pull request, its base.", { only: ["event"] }),
  tags: key(list(text()), "Tag patterns.", { only: ["event"] }),
  paths: key(list(text()), "Patterns of changed files.", { only: ["event"] }),
  labels: key(list(text()), "Labels, of which one must be present.", { only: ["event"] }),
  workflows: key(list(text()), "For `workflow_run`, the names of the Actions workflows to watch.", {
    default: "all but Baton's own",
    only: ["event"],
  }),
  conclusions: key(words(choice(CONCLUSIONS)), "For `workflow_run`, how it must have ended.", { only: ["event"] }),
  states: key(
    words(choice(["approved", "changes_requested", "commented"])),
    "For `pull_request_review`, its verdict.",
    {
      only: ["event"],
    },
  ),
  allow: key(allow, "Who may start a run beside those with write access: a list of logins, or `anyone`.", {
    default: "writers",
    only: ["command", "event"],
  }),
};

const trigger = record("a trigger", triggerKeys, { shorthand: (word) => (word.startsWith("/") ? "command" : "type") });

const inputType = choice(["string", "number", "boolean", "json", "list"], {
  text: "string",
  integer: "number",
  bool: "boolean",
  object: "json",
  array: "list",
});

const input = record(
  "an input",
  {
    name: key(text(IDENTIFIER), "Its name in templates and in `--input`.", { required: true }),
    type: key(inputType, "Given values are converted to it.", {
      default: "string, or that of a boolean, list or mapping default",
    }),
    default: key(anything, "The value when none is given."),
    required: key(boolean, "An optional input with no value is empty.", { default: "true unless it has a default" }),
    description: key(text(), "Shown when a value is asked for."),
    options: key(list(anything), "The only values allowed."),
  },
  { shorthand: () => "name" },
);

const output = record("a workflow output", {
  name: key(text(IDENTIFIER), "Its name in the run's result.", { required: true }),
  type: key(choice(["text", "json", "file"], { string: "text" }), "How the value is read.", {
    default: "file with `path`, else text",
  }),
  value: key(text({ mayBeEmpty: true }), "A template, filled when the run ends."),
  path: key(text(), "A file's path, in place of `value`."),
});

const standIn = record("a stand-in", {
  step_id: key(text(), "The step that runs only to stand in.", { required: true }),
  when: key(
    text({ pattern: "^\\s*\\S+\\s+[Ff]ailed\\s*$", expects: 'a step\'s id and the word "failed"' }),
    "`X failed`, where X is the step that it stands in for.",
    { also: ["condition"], required: true },
  ),
});

const errorHandling = record("error_handling", {
  on_step_fail: key(choice(["abort", "skip", "pause"]), "The default `on_fail`. `skip` never applies to a gate.", {
    default: "abort",
  }),
  notify: key(either("boolean", boolean, words(text())), "Who hears of a failure; true means whoever started the run."),
  fallback: key(list(standIn), "Steps that stand in for failed ones."),
});

export const workflowFile = record("a workflow", {
  name: key(
    text({ pattern: "^[a-z0-9][a-z0-9-]*$", expects: "lower-case letters, digits and hyphens", maxLength: 64 }),
    "Names the workflow and its runs.",
    { required: true },
  ),
  description: key(text({ maxLength: 256, mayBeEmpty: true }), "What it is for. Agents are told this too."),
  version: key(text(), "Kept as typed: 1.10 is not 1.1."),
  author: key(text({ mayBeEmpty: true }), "Who wrote it."),
  tags: key(words(text()), "Words to find it by."),
  trigger: key(list(trigger), 'One trigger or a list. `"/fix"` is short for a command.', { default: "manual" }),
  inputs: key(list(input), "The values that a run is given."),
  outputs: key(list(output), "The values that a run gives back."),
  resources: key(resources, "The budget of a run."),
  retry: key(retry, "The default `retry` of model steps."),
  error_handling: key(errorHandling, "What happens when a step fails."),
  branch_pattern: key(text(), "A template for `{{branch}}`. Baton does not create the branch."),
  workspace: key(
    choice(["auto", "checkout", "worktree"]),
    "Where steps run. `auto` is a worktree if an agent can write or there is an `open_pr`.",
    { default: "auto" },
  ),
  copy: key(list(text()), "Ignored files to bring into a worktree, such as `.env`. They never leave the machine."),
  prepare: key(text(), "A command to run in every fresh workspace, such as `npm ci`."),
  ...sandboxKeys,
  memory: key(boolean, "Gives it the folder `{{memory}}`, which is kept from one successful run to the next.", {
    default: "false",
  }),
  private: key(boolean, "Keeps its runs off a public repository.", { default: "false" }),
  concurrency: key(choice(["queue", "cancel"]), "On GitHub, what a second run on the same subject does to the first.", {
    default: "queue",
  }),
  steps: key(list(step), "The work.", { also: ["nodes"], required: true }),
});

export type RawWorkflow = ValueOf<typeof workflowFile>;
export type RawTrigger = ValueOf<typeof trigger>;
export type RawInput = ValueOf<typeof input>;
