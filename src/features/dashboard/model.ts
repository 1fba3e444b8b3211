// What the page is given. Both Node and the browser compile this file, so it imports nothing. Times are epoch ms.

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
  changes: Change[];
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
  options?: string[];
  deadline?: number;
  commands: Move[];
  /** For a run on GitHub: what to comment, and where. */
  comments: Move[];
  place?: Link;
}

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

export interface Change {
  job?: string;
  branch?: string;
  diff: TextRef;
  leftBehind: string[];
  withheld?: string;
}

export interface StepView {
  key: string;
  id: string;
  name?: string;
  /** A step's type, or `for_each` for the shell around its items. */
  type: string;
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
  transcript?: TextRef;
}

export interface AttemptView extends ResultView {
  number: number;
  status: StepStatus;
  via?: string;
  from: number;
  to?: number;
  command?: TextRef;
  spent?: Spending;
  /** Only a container's attempt has these: its rounds, its items, or its one list of steps. */
  bodies?: BodyView[];
}

export interface BodyView {
  key: string;
  round?: number;
  item?: string;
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
export type Embedded = { view: RunView; texts: Record<string, Excerpt> } | { error: string };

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
