// The Workflow model: plain JSON, with no source positions and no trace of the spelling that a file used.
import type { Json } from "../../base/json.js";
import type { GitHubAction } from "../step-types/index.js";

export type { Json };

/** What Baton fetches from GitHub for a step. */
export type GitHubValue =
  "thread" | `pr.${"diff" | "reviews" | "reviewed" | "by_baton"}` | "ci.failures" | `repo.${"labels" | "issues"}`;

/** What a `{{name}}` points at. `path` reads fields of a JSON value, and `optional` are its places that may be absent. */
export type Reference =
  | { kind: "input"; name: string; path: string[]; optional?: number[] }
  | {
      kind: "step";
      step: string;
      field: "output" | "status" | "exit_code" | "stderr";
      /** In the last round of the loop that holds both steps. */
      previous?: boolean;
      path: string[];
      optional?: number[];
    }
  | { kind: "item"; path: string[]; optional?: number[] }
  | { kind: "last_run"; name: string; path: string[]; optional?: number[] }
  | { kind: "env"; name: string }
  | { kind: "event"; path: string[] }
  | { kind: "github"; name: GitHubValue }
  | { kind: "pr"; field: "number" | "base" | "head" }
  | {
      kind: "run";
      field:
        | "repo"
        | "branch"
        | "base_branch"
        | "run_id"
        | "iteration"
        | "steps_count"
        | "run_log"
        | "diff"
        | "run_dir"
        | "memory"
        | "at_terminal";
    };

export interface Template {
  source: string;
  parts: (string | Reference)[];
}

/** A bash command. `script` has the lines of `source`, and reads `values[n]` from the variable `BATON_VALUE_<n>`. */
export interface Command {
  source: string;
  script: string;
  values: Reference[];
}

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=" | "contains";

export type Expression =
  | { kind: "literal"; value: Json }
  | { kind: "reference"; reference: Reference }
  | { kind: "not"; operand: Expression }
  | { kind: "all" | "any"; operands: Expression[] }
  | { kind: "compare"; operator: Comparison; left: Expression; right: Expression };

export interface Condition {
  source: string;
  expression: Expression;
}

export type Toolset = "read" | "file" | "terminal" | "web" | "github";

export interface CommandAction {
  type: "terminal" | "gate";
  command: Command;
}

export type Effort = "low" | "medium" | "high" | "max";

export interface ModelAction {
  type: "llm" | "agent";
  prompt?: Template;
  /** The persona. */
  agent?: string;
  skill?: string;
  model?: string;
  backend?: string;
  /** In the place of `model` or `backend`, where it holds a reference. */
  templates?: { model?: Template; backend?: Template };
  /** Empty for `llm`. */
  toolsets: Toolset[];
  /** Names of MCP servers. */
  mcp?: string[];
  /** The name of the conversation that it shares with other steps, or `fresh`. */
  session?: string;
  effort?: Effort;
  maxTurns?: number;
  /** Seconds. */
  idleTimeout?: number;
}

export interface LoopAction {
  type: "loop";
  steps: Step[];
  until?: string;
  maxIterations: number;
  onMaxIterations: "escalate" | "abort";
  stallAfter?: number;
}

/** What a step does. The rest of a Step says when, and what happens if it fails. */
export type Action =
  | CommandAction
  | ModelAction
  | LoopAction
  | { type: "parallel"; steps: Step[] }
  | { type: "workflow"; uses: string; with: Record<string, Template>; workflow: Workflow; session?: string }
  | {
      type: "approve";
      prompt?: Template;
      revise?: string[];
      environment?: string;
      approvers?: string[];
      byComment?: boolean;
    }
  | { type: "user_input"; prompt?: Template; options: string[] }
  /** `reviewers` are step ids: those given as `from`, else the review steps that feed this one. */
  | { type: "merge_reviews"; reviewers: string[] }
  | GitHubAction;

/** The action of one type of step. */
export type ActionOf<T extends Action["type"]> = Action & { type: T };

/** `next_round` is a gate's `retry` inside a loop; outside one, `retry` becomes more attempts and then `abort`. */
export type OnFail = "abort" | "skip" | "pause" | "notify" | "next_round";

export interface Retry {
  /** Tries in all, the first included. */
  maxAttempts: number;
  /** Seconds before the first retry. */
  delay: number;
  /** The factor between one wait and the next: 2 unless given. */
  backoff?: number;
  /** The model, or alias, to switch to after a timeout. */
  timeoutModel?: string;
}

export interface OutputSpec {
  type: "text" | "json" | "file";
  variable?: string;
  path?: Template;
  schema?: "review" | { [key: string]: Json };
}

export interface ForEach {
  /** A list whose texts may hold references, or a reference to a list. */
  items: ({ template: Template } | { value: Json })[] | Reference;
  maxParallel?: number;
}

export type Permissions = Record<string, "read" | "write" | "none">;

export interface Placement {
  job?: string;
  runsOn?: string | string[];
  permissions?: Permissions;
  /** For its secrets. That of an `approve` is in its action. */
  environment?: string;
  spread?: number;
}

/** What one step, workflow or baton.yaml says of the sandbox. */
export interface SandboxKeys {
  enabled?: boolean;
  network?: string[];
  mounts?: string[];
}

export interface Step {
  id: string;
  name?: string;
  action: Action;
  /** The steps whose results `runIf` judges, anywhere in the file. In a loop the default is the previous child. */
  dependsOn: string[];
  /** The siblings that must have ended first: dependencies of and on nested steps, lifted to this level. */
  after: string[];
  /** With `forEach`, a condition that reads `item` is judged for each item. */
  when?: Condition;
  runIf: "success" | "not_failed" | "any_success" | "failure" | "always";
  /** Seconds. Always set on steps that act. */
  timeout?: number;
  /** Replaces `onFail` when the failure was a timeout. */
  onTimeout?: "abort" | "skip" | "pause";
  /** The step's own policy, else the workflow's default, already applied. So is `onFail`. */
  retry: Retry;
  onFail: OnFail;
  fallbacks: Action[];
  /** The step that `error_handling.fallback` names for this one. It is nested here, and not among its siblings. */
  standIn?: Step;
  degrade?: { kind: "cache" } | { kind: "value"; value: Template };
  output: OutputSpec;
  artifacts: Template[];
  forEach?: ForEach;
  env: Record<string, Template>;
  secrets: string[];
  once: boolean;
  passIfOutputContains?: string;
  onOutputMissing: "fail" | "escalate";
  /** `parallel: false`: nothing else acts while this step does. */
  exclusive: boolean;
  /** Who hears of a wait: `@name`, or a webhook's name in baton.yaml. */
  notify: string[];
  placement: Placement;
  sandbox?: SandboxKeys;
}

export interface Input {
  name: string;
  type: "string" | "number" | "boolean" | "json" | "list";
  default?: Json;
  required: boolean;
  description?: string;
  options?: Json[];
}

export interface WorkflowOutput {
  name: string;
  type: "text" | "json" | "file";
  value: Template;
}

/** A list holds the logins that are let in beside those with write access. */
export type Allow = "writers" | "anyone" | string[];

interface TriggerAccess {
  allow: Allow;
}

export type Trigger =
  | { type: "manual" }
  | { type: "cron"; schedule: string; timezone?: string }
  /** Each command starts with a slash. */
  | ({ type: "command"; commands: string[] } & TriggerAccess)
  /** `event` is a GitHub event (`pull_request`, `push`), `label`, or an outside one (`mail`). */
  | ({
      type: "event";
      event: string;
      types: string[];
      branches: string[];
      tags: string[];
      paths: string[];
      labels: string[];
      workflows?: string[];
      conclusions?: string[];
      states?: string[];
    } & TriggerAccess);

export interface Budget {
  tokens: number;
  seconds: number;
  apiCalls: number;
  /** USD. */
  cost?: number;
}

export interface Workflow {
  name: string;
  description: string;
  version?: string;
  author?: string;
  tags: string[];
  /** At least one: `manual` when the file names none. */
  triggers: Trigger[];
  /** Undeclared names that templates read are here too, as required inputs. */
  inputs: Input[];
  outputs: WorkflowOutput[];
  resources: Partial<Budget>;
  /** Who hears of a failure. Absent for nobody; empty for the person who started the run. */
  notifyOnFailure?: string[];
  branchPattern?: Template;
  workspace: "auto" | "checkout" | "worktree";
  /** Patterns of ignored files to bring into a worktree. */
  copy?: string[];
  prepare?: Command;
  sandbox?: SandboxKeys;
  private: boolean;
  memory?: true;
  concurrency: "queue" | "cancel";
  steps: Step[];
}
