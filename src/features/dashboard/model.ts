// What the page is given. Both Node and the browser compile this file, so it imports only types. Times are epoch ms.
import type { TimedActivity } from "../../engine/activity.js";

export type RunStatus = "running" | "paused" | "escalated" | "success" | "failed" | "aborted";
export type StepStatus = "pending" | "running" | "paused" | "success" | "failed" | "skipped";

/** A short text itself, or the id of a long one, which is loaded when it is shown. */
export type TextRef = string | { id: string };

/** A long text. Where it was cut, `omitted` characters are missing between `head` and `tail`. */
export interface Excerpt {
  head: string;
  omitted?: number;
  tail?: string;
}

/** `null` is unknown. */
export interface Spending {
  tokens: number | null;
  calls: number;
  cost: number | null;
}

export interface Overview {
  project: string;
  /** How many runs there are, listed or not. */
  total: number;
  runs: RunRow[];
  versions: VersionRow[];
}

export interface RunRow extends Spending {
  /** `<workflow>/<id>`. */
  name: string;
  id: string;
  workflow: string;
  version?: string;
  status: RunStatus;
  started: number;
  updated: number;
  seconds: number;
  /** While a step acts: when `seconds` was read. */
  clockedAt?: number;
  /** The steps that made it fail. */
  failed?: string[];
  /** The id of the run that it is a fork of. */
  forkOf?: string;
  /** The sums that lack a part. */
  atLeast?: ("tokens" | "cost")[];
  by: string;
  trigger: string;
  rehearsal: boolean;
  /** Its inputs, on one line. */
  about: string;
  waits: { headline: string; deadline?: number }[];
}

/** All but `runs` are over the runs that have ended. */
export interface VersionRow {
  workflow: string;
  version?: string;
  runs: number;
  success_rate: number | null;
  seconds: number | null;
  tokens: number | null;
  cost: number | null;
  /** Oldest first. */
  recent: RunStatus[];
}

export interface RunView
  extends Pick<RunRow, "name" | "id" | "workflow" | "version" | "status" | "started" | "updated" | "by" | "trigger"> {
  rehearsal: boolean;
  /** Changes whenever the run stops, asks or is moved on. */
  turn: string;
  fork?: { name: string; id: string; step: string };
  description: string;
  base: { commit: string; branch?: string };
  /** Why it failed or was aborted. */
  reason?: string;
  links: Link[];
  warnings: string[];
  gauges: Gauge[];
  /** The share of a budget at which a run warns. */
  warnAt: number;
  /** While a step acts: when the time gauge was read. */
  clockedAt?: number;
  calls: Call[];
  decisions: DecisionView[];
  inputs: [name: string, value: TextRef][];
  outputs: [name: string, value: TextRef][];
  prepared: ResultView[];
  /** The number of the `prepare` that is under way. */
  preparing?: number;
  steps: StepView[];
}

export interface Link {
  label: string;
  url: string;
}

export interface Gauge {
  name: "tokens" | "seconds" | "apiCalls" | "cost";
  used: number | null;
  /** A part of it is unknown. */
  atLeast?: boolean;
  limit?: number;
}

/** Something that only a person can move on: a wait, or a failure. */
export interface Call {
  kind: "wait" | "failure";
  headline: string;
  /** The key of the step. */
  key?: string;
  prompt: TextRef;
  /** The other steps that failed. */
  others?: { key: string; label: string; error: TextRef }[];
  /** The wait's id. */
  wait?: string;
  offers: Offer[];
  options?: string[];
  deadline?: number;
  commands: Move[];
  /** For a run on GitHub: what to comment, and where. */
  comments: Move[];
  place?: Link;
}

/** `adopt` is a resume on the edited workflow, and `fork` a redo as a new run. */
export type Choice =
  | "approve"
  | "revise"
  | "reject"
  | "answer"
  | "resume"
  | "adopt"
  | "skip"
  | "force-pass"
  | "reset-iteration"
  | "abort"
  | "steer"
  | "redo"
  | "fork";

/** What a served page has a button for. */
export interface Offer {
  choice: Choice;
  effect: string;
}

/** A decision from the page. */
export interface Order {
  run: string;
  choice: Choice;
  /** What the page showed: the wait that this answers, or else the run's `turn`. */
  wait?: string;
  turn?: string;
  /** A step's key. */
  step?: string;
  text?: string;
  model?: string;
  backend?: string;
  acceptChanges?: boolean;
}

/** `run` is the name of the run that goes on: for a fork, the new one. */
export type OrderReply = { run: string } | { error: string; mayAcceptChanges?: boolean };

export interface Move {
  text: string;
  effect: string;
}

export interface DecisionView {
  key?: string;
  choice: string;
  by: string;
  via: string;
  at: number;
  text?: TextRef;
}

export interface ChangesView {
  /** The trees that are compared. */
  range?: { from: string; to: string };
  /** All of them, always. */
  files: FileView[];
  notes: string[];
  /** In place of `files`, where they are not in this clone: the list and the patch as the journal has them. */
  recorded?: Patch;
}

export interface FileView {
  name: string;
  /** The name before a rename. */
  was?: string;
  /** Both, as git has them. */
  paths: string[];
  status: "added" | "modified" | "deleted" | "renamed";
  /** Lines. `null` for a binary file. */
  added: number | null;
  removed: number | null;
  modes?: [before: string, after: string];
  /** Only a written file has it here. */
  patch?: Patch;
}

export interface Patch {
  text: string;
  cut: boolean;
}

export interface ActivityPage {
  events: TimedActivity[];
  /** Where to read on from. */
  offset: number;
}

export interface Comparison {
  sides: [Side, Side];
  /** The steps whose status or output differs. */
  differing: string[];
  /** From the first run's files to the second's. */
  changes: ChangesView;
}

export interface Side extends Spending, Pick<RunRow, "name" | "id" | "status" | "seconds" | "atLeast"> {
  isFork: boolean;
  /** The models and back ends that `redo` named. */
  models: string[];
  steps: { name: string; type: string; status: StepStatus; rounds?: number; result: string }[];
  outputs: [name: string, value: string][];
}

export interface StepView {
  key: string;
  id: string;
  name?: string;
  /** A step's type, or `for_each` for the shell around its items. */
  type: string;
  /** It is or holds a model step. */
  callsModel?: true;
  /** It, or a step inside it, changed files. */
  changedFiles?: true;
  /** Its persona, or the workflow that it uses. */
  actor?: string;
  status: StepStatus;
  /** The ids of the siblings that it follows. */
  after: string[];
  /** Whether it is on the critical path. */
  critical?: true;
  /** Why it failed or was skipped. */
  reason?: string;
  /** The fallback that gave its result, a degraded result, or who forced it through. */
  caveats?: string[];
  /** Its command or prompt as written, where no attempt shows it. */
  source?: TextRef;
  attempts: AttemptView[];
  waits?: { from: number; to?: number; prompt: TextRef }[];
  issues?: IssueView[];
}

export interface ResultView {
  error?: string;
  exitCode?: number;
  notes?: string[];
  output?: TextRef;
  stderr?: TextRef;
  brief?: TextRef;
  command?: TextRef;
  /** Events, one JSON object a line. */
  activity?: TextRef;
  /** What the first release kept in place of `activity`. */
  transcript?: TextRef;
  sandboxed?: boolean;
  /** What the sandbox refused. */
  refusals?: string[];
}

export interface AttemptView extends ResultView {
  number: number;
  status: StepStatus;
  via?: string;
  from: number;
  to?: number;
  /** No result says what it did: it is at work, or was killed. A served page reads its activity as it comes. */
  isUnrecorded?: true;
  /** It was made by the run that this one is a fork of. */
  inherited?: boolean;
  spent?: Spending;
  /** Only a container's attempt has these: its rounds, its items, or its one list of steps. */
  bodies?: BodyView[];
}

export interface BodyView {
  key: string;
  round?: number;
  item?: string;
  /** A round that was left when the loop went back to an earlier one. */
  dropped?: boolean;
  verdict?: { passed: boolean; reason: string; evidence: string[] };
  /** For a round: the issues that it opened, left open or fixed. */
  issues?: IssueView[];
  steps: StepView[];
}

export interface IssueView {
  id: string;
  /** Absent in one reviewer's own list. */
  status?: "new" | "open" | "fixed";
  severity: string;
  blocker: boolean;
  where: string;
  summary?: string;
  fix: string;
  reviewers: string[];
}

/** What a written file holds for one run. A text that is not in `texts` did not fit. */
export type Embedded =
  | {
      view: RunView;
      texts: Record<string, Excerpt>;
      /** By step key. The whole run's are under "". */
      changes: [key: string, changes: ChangesView | { error: string }][];
    }
  | { error: string };

/** How the page starts. */
export type Boot =
  | { live: true }
  | {
      live: false;
      writtenAt: number;
      overview: Overview;
      /** The run that the file was written for. */
      only?: string;
      /** How many runs are in the file in full. */
      embedded: number;
    };
