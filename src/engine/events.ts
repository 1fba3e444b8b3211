// What a run's journal holds. This is a stored format: add to it, and never change what a field means.
import type { Budget, Json } from "../workflow/language/model.js";
import type { Usage } from "./task.js";

/** A short text itself, or the name of the journal's file that holds a long one. */
export type Text = string | StoredFile;

export interface StoredFile {
  file: string;
  size: number;
}

export interface Person {
  name: string;
  /** How they were heard: `cli`, `comment`, `environment`, `test`, or the event that started the run. */
  via: string;
}

/** Where a run came from. */
export interface Origin {
  by: Person;
  /** `manual`, `cron`, `command`, or an event's name. */
  trigger: string;
  event?: Json;
  pr?: { number: number; base: string; head: string };
  /** The issue or PR on which it is discussed. */
  issue?: number;
  /** What it is about, for queueing: an issue, a PR or a branch. */
  subject?: string;
  /** The ref that it was started from. */
  ref?: string;
}

export interface Stub {
  output: string;
  /** The error to fail with. */
  fail?: string;
  tokens?: number;
  /** Texts to write, by their paths in the workspace, as the step would have. */
  files?: Record<string, string>;
}

export interface Start {
  run: string;
  /** The workflow's files and its team, as JSON. */
  pin: Text;
  inputs: Record<string, Json>;
  budget: Budget;
  origin: Origin;
  base: { commit: string; branch?: string };
  worktree: boolean;
  /** Who does the steps. */
  driver: "baton" | "host";
  /** Makes it a rehearsal. By step id or path, the answers to use in turn. */
  stubs?: Record<string, Stub[]>;
}

/** A process that does a run's steps. */
export interface Executor {
  id: string;
  host: string;
  actions?: { run: string; attempt: number; job: string; index?: number };
}

/** Which link of the failover chain an attempt is. */
export type Via =
  | { kind: "primary"; model?: string }
  | { kind: "fallback"; index: number }
  | { kind: "skill"; skill: string }
  | { kind: "stand_in" }
  | { kind: "degrade" };

export interface Failure {
  message: string;
  retryable: boolean;
  /** An interrupted attempt is not held against the step. */
  cause?: "timeout" | "token" | "interrupted";
}

export interface Result {
  /** Absent for a container, whose output is that of the steps inside. */
  output?: Text;
  /** What the step said, where its output is a file's path. */
  said?: Text;
  /** JSON, where it is not just `output` parsed. */
  data?: Text;
  cut?: boolean;
  stderr?: Text;
  exitCode?: number;
  error?: Failure;
  blockers?: number;
  feedback?: Text;
  brief?: Text;
  transcript?: Text;
  notes?: string[];
  /** Why this is less than was asked for. */
  degraded?: string;
  /** Paths that travel with the workspace even if git ignores them. */
  artifacts?: string[];
  /** The workspace's state afterwards, for `stall_after`. */
  tree?: string;
  /** What the step was given, for `degrade: cache`. */
  cacheKey?: string;
}

export interface End {
  status: "success" | "failed" | "skipped";
  /**
   * Why it was skipped: its own `when`, a dependency that was left out, a dependency that failed, a failure
   * elsewhere, or its own failure under a policy that lets the run go on.
   */
  skip?: "when" | "condition" | "failure" | "halted" | "tolerated";
  /** It is, holds or follows an `approve` that nobody passed. Nothing that depends on it may start. */
  blocked?: boolean;
  reason?: string;
  /** What a person answered. */
  answer?: string;
  /** Who passed it in spite of its result. */
  forcedBy?: string;
}

/** Nothing more starts in a halted body but rollbacks and clean-ups. */
export interface Halt {
  kind: "round" | "failure";
  /** The key of the step that failed. */
  cause: string;
}

export interface Verdict {
  passed: boolean;
  reason: string;
  /** Keys of the steps whose results say why it did not pass. */
  evidence: string[];
  /** The same for two rounds that failed alike on the same workspace. */
  signature?: string;
}

export type WaitKind = "approve" | "user_input" | "escalation" | "failure" | "budget" | "once";
export type Choice = "approve" | "reject" | "answer" | "resume" | "skip" | "force-pass" | "reset-iteration";

export interface Question {
  id: string;
  key: string;
  kind: WaitKind;
  prompt: string;
  choices: Choice[];
  options?: string[];
  deadline?: number;
}

export interface Decision {
  wait: string;
  choice: Choice;
  by: Person;
  /** The answer, or a comment. */
  text?: string;
}

/** The workspace at one moment: HEAD, and every uncommitted file. */
export interface Snapshot {
  /** A commit of `tree`, whose parents are `head` and the snapshots that it follows. */
  commit: string;
  tree: string;
  head: string;
  branch?: string;
  follows: string[];
  /** The Actions job that took it. */
  job?: string;
  index?: number;
  /** Absent once the run is over, and when `withheld`. */
  bundle?: StoredFile;
  /** Against the run's base. */
  diff?: Text;
  /** Ignored paths that the run made and that stay behind. */
  leftBehind: string[];
  /** Why it cannot travel. */
  withheld?: string;
}

export interface Ending {
  status: "success" | "failed" | "aborted";
  reason?: string;
  by?: Person;
  outputs?: Record<string, Json>;
}

/** Steps that go back to pending: `again` from the start, `inside` in the bodies that they have. */
export interface Reopening {
  again: string[];
  inside: string[];
  bodies: string[];
}

export type Fact =
  | ({ type: "started" } & Start)
  | { type: "joined"; executor: Executor }
  /** With `lost`, another process says so. */
  | { type: "left"; executor: string; lost?: boolean }
  /** Where the run stands while no executor has it. */
  | { type: "rested"; status: "running" | "paused" | "escalated" }
  | { type: "prepared"; result: Result }
  /** No `executor` for a container. `items` are those of a `for_each`. */
  | { type: "attempted"; key: string; attempt: number; via: Via; executor?: string; items?: Json[] }
  | { type: "spent"; key: string; usage: Usage }
  | { type: "returned"; key: string; attempt: number; result: Result }
  | { type: "opened"; key: string; number: number; iteration?: number; inputs?: Record<string, Json> }
  | ({ type: "halted"; body: string } & Halt)
  | ({ type: "judged"; body: string } & Verdict)
  | ({ type: "asked" } & Question)
  | ({ type: "decided" } & Decision)
  /** The wait is over and the step goes on; with `afresh`, from the start of its failover chain. */
  | { type: "released"; key: string; wait: string; afresh: boolean }
  | ({ type: "finished"; key: string } & End)
  | { type: "budgeted"; budget: Budget; by: Person }
  | ({ type: "reopened"; by: Person; adopt?: Pick<Start, "pin" | "inputs"> } & Reopening)
  | { type: "snapshot"; snapshot: Snapshot }
  /** A note that a door keeps with the run, such as its status comment's id. */
  | { type: "marked"; name: string; value: Json }
  | ({ type: "ended" } & Ending);

/** `at` is for people and budgets; order comes from the journal. */
export type RunEvent = Fact & { event: string; at: number };
