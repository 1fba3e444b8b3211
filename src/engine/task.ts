// One attempt at one step, with every reference filled in: all that is needed to do it, by Baton or by a host agent.

import type { ActionOf, Effort, Json, OutputSpec, Permissions, Toolset } from "../workflow/language/model.js";
import type { Filled } from "../workflow/step-types/github.js";
import type { GitHubType } from "../workflow/step-types/index.js";
import type { Failure, Usage } from "./events.js";

export type { Usage };

/** An earlier step's result, as a model or a merge is given it. */
export interface Finding {
  step: string;
  output: string;
  data?: Json;
  /** A gate that passed: what it printed, such as a list of passing tests, is of no use to a model. */
  isPass?: boolean;
}

/** What a person said. */
export interface Feedback {
  by: string;
  text: string;
  /** The step that it was said to, if that is another. */
  to?: string;
}

export interface CommandWork {
  kind: "command";
  /** As the user wrote it. */
  source: string;
  /** Reads `values[n]` from the variable `BATON_VALUE_<n>`. */
  script: string;
  values: string[];
}

/** One attempt's part in a conversation. */
export interface Turn {
  id: string;
  step: string;
  /** The run that made it, if this one is a fork of that. */
  run?: string;
  /** What another step was asked, as its file has it. */
  prompt?: string;
  /** Present if a model that lacks the turn is to be told of it. */
  answer?: string;
}

export interface Conversation {
  /** This attempt's own turn. */
  id: string;
  /** Oldest first. */
  earlier: Turn[];
  /** No back end's record of it is kept or used. */
  isFresh: boolean;
  /** Why the step's last attempt did not finish, if this one goes on from it. */
  stopped?: string;
}

export interface ModelWork {
  kind: "model";
  type: "llm" | "agent";
  prompt?: string;
  agent?: string;
  skill?: string;
  model?: string;
  backend?: string;
  toolsets: Toolset[];
  mcp?: string[];
  effort?: Effort;
  maxTurns?: number;
  idleTimeout?: number;
  conversation?: Conversation;
  workflow: { name: string; description: string };
  inputs: Record<string, Json>;
  /** The `for_each` item, unless the prompt quotes it. */
  item?: Json;
  /** The values from GitHub that the prompt names. They are the words of others, so they stay out of it. */
  fetched?: { title: string; text: string }[];
  /** Results of direct dependencies that the prompt does not quote. */
  upstream: Finding[];
  /** The run's work so far, if the step follows one that may change files. */
  diff?: string;
  /** Tokens that the engine will look for in the answer. */
  verdicts: string[];
  /** It judges other steps' work. */
  reviews?: boolean;
  /** Its own, from before a revision or from an earlier round. */
  lastAnswer?: string;
  feedback?: Feedback[];
  round?: {
    number: number;
    /** This round's results so far, less those in `upstream` or in the prompt. */
    earlier: Finding[];
    /** Why the round before did not pass, and its results. */
    last?: { reason: string; findings: Finding[] };
  };
}

export interface MergeWork {
  kind: "merge_reviews";
  /** No `answer` for a reviewer that failed or timed out. One that a `when` left out is not listed. */
  reviews: { reviewer: string; answer?: Finding }[];
  /** This step's `data` from the latest earlier round in which it ran. */
  previous?: Json;
}

export interface GitHubWork<T extends GitHubType = GitHubType> {
  kind: "github";
  type: T;
  /** The step's keys. */
  values: Filled<ActionOf<T>>;
  /** What the workflow's `branch_pattern` comes to. */
  patternBranch?: string;
  /** The results of the steps in `from`. */
  reviews?: MergeWork["reviews"];
}

export type Work = CommandWork | ModelWork | MergeWork | GitHubWork;

export interface Task<W extends Work = Work> {
  /** The step instance: `build`, or `review#2/fix` in a loop's second round. */
  key: string;
  step: string;
  name?: string;
  /** The step's place in the workflow, the same in every round: `review/fix`. */
  path: string;
  /** Counts from 1. */
  attempt: number;
  iteration?: number;
  /** Seconds. */
  timeout: number;
  env: Record<string, string>;
  secrets: string[];
  permissions?: Permissions;
  /** `path` is absolute or relative to the workspace, with `~` expanded. */
  output: { type: OutputSpec["type"]; path?: string; schema?: OutputSpec["schema"] };
  artifacts: string[];
  work: W;
}

/** What came of a task. */
export interface Outcome {
  /** Absent on success. */
  error?: Failure;
  output: string;
  /** What `{{step.output.field}}` reads. Left out, it is parsed from `output`. */
  data?: Json;
  /** The output passed the size limit and lost its middle. */
  cut?: boolean;
  notUtf8?: boolean;
  stderr?: string;
  exitCode?: number;
  /** How many blockers a review lists; for a merge, all that withholds approval. A round with one does not end its loop. */
  blockers?: number;
  /** For a merge: the open issues alone. The next round is given this in place of the reviews. */
  feedback?: string;
}
