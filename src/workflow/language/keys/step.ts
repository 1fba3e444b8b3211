import { ACTING_ROLES, hasRole, keysWith, STEP_TYPES, type StepType, typesWith } from "../../step-types/index.js";
import { IDENTIFIER, runsOn, VARIABLE_NAME } from "./common.js";
import { sandboxKeys } from "./sandbox.js";
import {
  amount,
  anything,
  boolean,
  choice,
  duration,
  either,
  type Fields,
  json,
  type Key,
  key,
  list,
  map,
  record,
  type Shape,
  text,
  whole,
  words,
} from "./shape.js";

const NOT_WAITS = STEP_TYPES.filter((type) => !hasRole({ type }, "wait"));
const TYPE_SPELLINGS = { bash: "terminal", subagent: "agent", skill: "agent" } as const;

const SCOPES = `actions artifact-metadata attestations checks contents copilot-requests deployments discussions id-token
  issues models packages pages pull-requests repository-projects security-events statuses`.split(/\s+/);

const stepIds = words(text());

export const retry = record("retry", {
  max_attempts: key(whole(1), "Tries in all, the first included.", { default: "1" }),
  max: key(whole(0), "Retries after the first try: another way to give `max_attempts`."),
  delay: key(duration(0), "The wait before the first retry.", { default: "1" }),
  backoff: key(amount(1), "The factor between one wait and the next.", { default: "2" }),
  on_timeout: key(
    text({ pattern: "^[Mm]odel *: *\\S", expects: 'the word "model:" and a name, such as "model: fast"' }),
    "`model: NAME` switches to that model, or alias, after a timeout.",
  ),
});

/** What a step does. A fallback takes these too. */
const actionKeys = keysWith(...ACTING_ROLES);

const TYPE_DEFAULT = "terminal with `command`, agent with `agent` or `skill`, else llm";

export const fallbackKeys = {
  type: key(choice(typesWith(...ACTING_ROLES), TYPE_SPELLINGS), "What the fallback does.", { default: TYPE_DEFAULT }),
  ...actionKeys,
};

const output = record(
  "output",
  {
    type: key(choice(["text", "json", "file"]), "A file output's value is its path.", {
      default: "json with `schema`, file with `path`, else text",
    }),
    variable: key(text(IDENTIFIER), "Another name for the output in templates."),
    path: key(text(), "The file. Baton writes an llm's answer there; other steps must create it."),
    schema: key(either("object", map(json), choice(["review"])), "A JSON Schema, or `review` for review issues."),
  },
  { shorthand: () => "type" },
);

const permissions = record(
  "permissions",
  Object.fromEntries(SCOPES.map((scope) => [scope, key(choice(["read", "write", "none"]), `Access to ${scope}.`)])),
);

const CONFINABLE = typesWith("command", "model", "container");

const ownKeys = {
  id: key(text(IDENTIFIER), "Names the step. Unique in the file.", { required: true }),
  name: key(text(), "A title for reports."),
  type: key(choice(STEP_TYPES, TYPE_SPELLINGS), "What the step does.", { default: TYPE_DEFAULT }),
  ...actionKeys,
  ...keysWith("compute", "container", "wait"),

  depends_on: key(stepIds, "The steps that must be done first.", {
    also: ["depends"],
    default: "none; in a loop, the previous child",
  }),
  when: key(text(), "A condition. If false, the step and what depends on it are skipped.", { also: ["condition"] }),
  run_if: key(
    choice(["success", "not_failed", "any_success", "failure", "always"]),
    "What the step asks of its dependencies.",
    {
      default: "success",
    },
  ),
  for_each: key(either("string", text(), list(anything)), "A list, or a reference to one. Runs once for each item."),
  max_parallel: key(whole(1), "The most items of `for_each` at once."),
  parallel: key(boolean, "With false, nothing else acts while this step does.", { default: "true", only: NOT_WAITS }),

  timeout: key(duration(), "How long the step may take.", { default: "1800 for steps that act" }),
  on_timeout: key(choice(["abort", "skip", "pause"]), "Replaces `on_fail` after a timeout."),
  retry: key(retry, "Tries the step again when it fails.", { only: NOT_WAITS }),
  fallbacks: key(
    list(record("a fallback", fallbackKeys, { alsoUnder: { config: Object.keys(actionKeys) } })),
    "Other ways to do the step, tried in order.",
    { only: NOT_WAITS },
  ),
  degrade: key(text({ mayBeEmpty: true }), "The output to use if all else fails; `cache` means the last good one.", {
    only: NOT_WAITS,
  }),
  on_fail: key(
    choice(["abort", "skip", "pause", "retry", "notify"]),
    "What a failure does to the run. `retry` and `notify` are for gates.",
    { default: "abort; retry for a gate in a loop" },
  ),
  once: key(boolean, "If the step was cut short, asks a person before running it again.", {
    default: "false",
    only: NOT_WAITS,
  }),
  notify: key(words(text()), "Who hears when the step waits: `@name`, or a webhook's name in baton.yaml."),

  output: key(output, "What the step gives back."),
  artifacts: key(list(text()), "Paths that must exist afterwards.", { only: NOT_WAITS }),
  pass_if_output_contains: key(text(), "A token that the output must hold.", { only: NOT_WAITS }),
  on_output_missing: key(choice(["fail", "escalate"], { abort: "fail" }), "What happens without that token.", {
    default: "fail",
    only: NOT_WAITS,
  }),
  env: key(map(text({ mayBeEmpty: true }), VARIABLE_NAME), "Environment variables to set.", { only: NOT_WAITS }),
  secrets: key(words(text(VARIABLE_NAME)), "The secret variables that the step may see.", { only: NOT_WAITS }),
  sandbox: { ...sandboxKeys.sandbox, only: CONFINABLE },
  network: { ...sandboxKeys.network, only: CONFINABLE },
  mounts: { ...sandboxKeys.mounts, only: CONFINABLE },

  job: key(text(IDENTIFIER), "On GitHub, the name of the job to run in."),
  runs_on: key(runsOn, "On GitHub, the runner's labels."),
  environment: key(
    text(),
    "On GitHub, the environment whose reviewers decide an `approve`. Any other step can name its secrets, unreviewed.",
    { default: "for an `approve`, `approval`, or `approval-<id>` among several", only: [...NOT_WAITS, "approve"] },
  ),
  permissions: key(permissions, "On GitHub, what the step's `GH_TOKEN` may do.", { only: NOT_WAITS }),
  spread: key(whole(1), "On GitHub, the number of matrix jobs that share a `for_each`.", { only: NOT_WAITS }),
};

export interface RawStep extends Fields<typeof ownKeys> {
  steps?: RawStep[];
}

export type RawAction = Fields<typeof actionKeys> & { type?: StepType };

export const step: Shape<RawStep> = { kind: "step", shape: () => stepRecord };

export const stepKeys: Record<string, Key> = {
  ...ownKeys,
  steps: key(list(step), "The steps inside.", { also: ["nodes"], only: ["parallel", "loop"] }),
};

const stepRecord: Shape = record("a step", stepKeys, {
  alsoUnder: { config: [...Object.keys(actionKeys), "options"], retry: ["on_fail", "fallbacks"] },
});
