// What a run's journal holds. Each schema gives both a type and, when Baton is built, a validator: import only types
// from this file, or every command pays for loading zod.
//
// This is a stored format. Never change what a field means, and make a new field of an existing event optional. After
// a release, a new event, or a field that must not be overlooked, raises JOURNAL_FORMAT.
import { z } from "zod";
import type { Budget, Json } from "../workflow/language/model.js";

const text = z.string();
const texts = z.array(text);
const flag = z.boolean();
const count = z.int().min(0);
/** Milliseconds since 1970, up to the last that a Date can hold. */
const time = z.number().min(0).max(8.64e15);
const hash = z.string().regex(/^[0-9a-f]{32,64}$/);
/** Whatever was parsed from a journal is JSON already. */
const json = z.custom<Json>();
const values = z.record(text, json);

const storedFile = z.object({ file: hash, size: count });
export type StoredFile = z.infer<typeof storedFile>;

/** A short text itself, or the name of the journal's file that holds a long one. */
const stored = z.union([text, storedFile]);
export type Text = z.infer<typeof stored>;

const person = z.object({
  name: text,
  /** How they were heard: `cli`, `comment`, `environment`, `test`, or the event that started the run. */
  via: text,
});
export type Person = z.infer<typeof person>;

/** Where a run came from. */
const origin = z.object({
  by: person,
  /** `manual`, `cron`, `command`, or an event's name. */
  trigger: text,
  event: json.optional(),
  pr: z.object({ number: z.number(), base: text, head: text }).optional(),
  /** The issue or PR on which it is discussed. */
  issue: count.optional(),
  /** What it is about, for queueing: an issue, a PR or a branch. */
  subject: text.optional(),
  /** The ref that it was started from. */
  ref: text.optional(),
  /** An outsider started it, or it holds a fork's code: every step is confined, whatever any key says. */
  untrusted: flag.optional(),
  /** It begins on this branch, which holds an agent's work that nobody has merged. */
  agentBranch: text.optional(),
});
export type Origin = z.infer<typeof origin>;

const stub = z.object({
  output: text,
  /** The error to fail with. */
  fail: text.optional(),
  tokens: z.number().optional(),
  /** Texts to write, by their paths in the workspace, as the step would have. */
  files: z.record(text, text).optional(),
});
export type Stub = z.infer<typeof stub>;

const budget = z.object({
  tokens: z.number(),
  seconds: z.number(),
  apiCalls: z.number(),
  cost: z.number().optional(),
} satisfies Record<keyof Budget, unknown>);

const usage = z.object({
  /** Without cache reads. `null` when the back end did not say. */
  tokens: z.number().nullable(),
  apiCalls: z.number(),
  /** USD. `null` when unknown. */
  cost: z.number().nullable(),
});
export type Usage = z.infer<typeof usage>;

/** What a person asked for in place of a step's own model and back end. */
const modelChoice = z.object({ model: text.optional(), backend: text.optional() });
export type ModelChoice = z.infer<typeof modelChoice>;

/** With no `content`, the file is gone, or `withheld` says why it cannot travel. */
const carriedFile = z.object({
  path: text,
  content: storedFile.optional(),
  executable: flag.optional(),
  withheld: text.optional(),
});
export type CarriedFile = z.infer<typeof carriedFile>;

const start = z.object({
  run: text,
  /** The workflow's files and its team, as JSON. */
  pin: stored,
  inputs: values,
  /** The inputs that were given. The others took a default. */
  given: texts.optional(),
  budget,
  origin,
  base: z.object({ commit: hash, branch: text.optional() }),
  worktree: flag,
  /** A person started it at a terminal, and is there to be asked. */
  atTerminal: flag.optional(),
  /** The outputs of the workflow's last success that it reads, as JSON. */
  lastOutputs: stored.optional(),
  /** What `{{memory}}` held. Absent for a workflow that has none. */
  memory: z.array(carriedFile).optional(),
  /** Who does the steps. */
  driver: z.enum(["baton", "host"]),
  /** The host does the model steps, and Baton the commands. */
  modelStepsOnly: flag.optional(),
  /** The model and back end for every model step, whatever the workflow says. */
  chosen: modelChoice.optional(),
  /** Makes it a rehearsal. By step id or path, the answers to use in turn. */
  stubs: z.record(text, z.array(stub).min(1)).optional(),
});
export type Start = z.infer<typeof start>;

/** A process that does a run's steps. */
const executor = z.object({
  id: text,
  host: text,
  actions: z.object({ run: text, attempt: count, job: text, index: count.optional() }).optional(),
});
export type Executor = z.infer<typeof executor>;

/** Which link of the failover chain an attempt is. */
const via = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("primary"), model: text.optional(), chosen: modelChoice.optional() }),
  z.object({ kind: z.literal("fallback"), index: count }),
  z.object({ kind: z.literal("skill"), skill: text, chosen: modelChoice.optional() }),
  z.object({ kind: z.literal("stand_in") }),
  z.object({ kind: z.literal("degrade") }),
]);
export type Via = z.infer<typeof via>;

const failure = z.object({
  message: text,
  /** False where trying the same again cannot help, as with a wrong key. */
  retryable: flag,
  /** An interrupted attempt is not held against the step. */
  cause: z.enum(["timeout", "token", "interrupted"]).optional(),
  /** A rate limit: the seconds that the server asked to be left alone for. */
  retryAfter: z.number().min(0).optional(),
  /** A spent quota, with the time of its reset if the server gave one. */
  quota: z.object({ resetsAt: time.optional() }).optional(),
  /** The step did nothing, and a person must approve what it is about to do. This is a digest of that. */
  needsApproval: hash.optional(),
});
export type Failure = z.infer<typeof failure>;

/** A folder at one moment: HEAD, and a tree of all its files, committed or not. */
const position = z.object({ head: hash, branch: text.optional(), tree: hash });

const result = z.object({
  /** Absent for a container, whose output is that of the steps inside. */
  output: stored.optional(),
  /** What the step said, where its output is a file's path. */
  said: stored.optional(),
  /** JSON, where it is not just `output` parsed. */
  data: stored.optional(),
  cut: flag.optional(),
  /** It printed bytes that are not UTF-8, which its texts hold as U+FFFD. */
  notUtf8: flag.optional(),
  stderr: stored.optional(),
  exitCode: z.number().optional(),
  error: failure.optional(),
  blockers: count.optional(),
  feedback: stored.optional(),
  brief: stored.optional(),
  /** As it ran, with its values filled in. */
  command: stored.optional(),
  /** Events of activity.ts, less a command's own output. */
  activity: stored.optional(),
  /** Format 1 had this text in place of `activity`. */
  transcript: stored.optional(),
  notes: texts.optional(),
  /** Absent for a step that starts no program and no model. */
  sandboxed: flag.optional(),
  /** Why this is less than was asked for. */
  degraded: text.optional(),
  /** Paths that travel with the workspace even if git ignores them. */
  artifacts: texts.optional(),
  /** The run's own folder before and after, if the step changed it. */
  files: z.object({ before: position, after: position }).optional(),
  /** The workspace's state afterwards, for `stall_after`. */
  tree: text.optional(),
  /** What the step was given, for `degrade: cache`. */
  cacheKey: text.optional(),
});
export type Result = z.infer<typeof result>;

const end = z.object({
  status: z.enum(["success", "failed", "skipped"]),
  /**
   * Why it was skipped: its own `when`, a dependency that was left out, a dependency that failed, a failure
   * elsewhere, or its own failure under a policy that lets the run go on.
   */
  skip: z.enum(["when", "condition", "failure", "halted", "tolerated"]).optional(),
  /** It is, holds or follows an `approve` that nobody passed. Nothing that depends on it may start. */
  blocked: flag.optional(),
  reason: text.optional(),
  /** What a person answered. */
  answer: text.optional(),
  /** Who passed it in spite of its result. */
  forcedBy: text.optional(),
});
export type End = z.infer<typeof end>;

/** Nothing more starts in a halted body but rollbacks and clean-ups. */
const halt = z.object({
  kind: z.enum(["round", "failure"]),
  /** The key of the step that failed. */
  cause: text,
});
export type Halt = z.infer<typeof halt>;

const verdict = z.object({
  passed: flag,
  reason: text,
  /** Keys of the steps whose results say why it did not pass. */
  evidence: texts,
  /** The same for two rounds that failed alike on the same workspace. */
  signature: text.optional(),
});
export type Verdict = z.infer<typeof verdict>;

const waitKind = z.enum(["approve", "user_input", "escalation", "failure", "budget", "once", "quota", "protected"]);
export type WaitKind = z.infer<typeof waitKind>;

const choice = z.enum(["approve", "revise", "reject", "answer", "resume", "skip", "force-pass", "reset-iteration"]);
export type Choice = z.infer<typeof choice>;

const question = z.object({
  id: text,
  key: text,
  kind: waitKind,
  prompt: text,
  choices: z.array(choice),
  options: texts.optional(),
  /** For `protected`: the digest of what is asked about. */
  about: hash.optional(),
  /** When the wait expires. A `quota` wait then goes on. */
  deadline: time.optional(),
});
export type Question = z.infer<typeof question>;

const decision = z.object({
  wait: text,
  choice,
  by: person,
  /** The answer, or a comment. */
  text: text.optional(),
});
export type Decision = z.infer<typeof decision>;

/** The workspace at one moment: HEAD, and every uncommitted file. */
const snapshot = z.object({
  /** A commit of `tree`, whose parents are `head` and the snapshots that it follows. */
  commit: hash,
  tree: hash,
  head: hash,
  branch: text.optional(),
  follows: z.array(hash),
  /** The Actions job that took it. */
  job: text.optional(),
  index: count.optional(),
  /** A parent of `commit` that holds the contents of LFS files, and the files that single steps left. */
  extras: hash.optional(),
  /** How many files differ from the run's base. */
  files: count.optional(),
  /** Absent when `withheld`, and for the large work of a run that is over. */
  bundle: storedFile.optional(),
  /** The Actions artifact that holds the bundle instead, when that is too large for a ref. */
  artifact: z.object({ id: count, size: count, sha256: text }).optional(),
  /** Against the run's base. */
  diff: stored.optional(),
  /** What the run touched that stays behind: ignored paths, and files that hold a person's edits. */
  leftBehind: texts,
  /** Why it cannot travel. */
  withheld: text.optional(),
  /** A branch that was made by steps which have been taken back. */
  dropped: text.optional(),
});
export type Snapshot = z.infer<typeof snapshot>;

/** What has changed in `{{run_dir}}` and `{{memory}}`, and the Actions job that saw it. */
const carriedChange = z.object({
  runDir: z.array(carriedFile).optional(),
  memory: z.array(carriedFile).optional(),
  job: text.optional(),
});
export type CarriedChange = z.infer<typeof carriedChange>;

const ending = z.object({
  status: z.enum(["success", "failed", "aborted"]),
  reason: text.optional(),
  by: person.optional(),
  outputs: values.optional(),
});
export type Ending = z.infer<typeof ending>;

/**
 * Steps that go back to pending: `again` from the start, `inside` in the bodies that they have. What those in `again`
 * did is taken back, unless they are `continued`. A round among the `bodies` drops the rounds after it.
 */
const reopening = z.object({ again: texts, inside: texts, bodies: texts, continued: texts.optional() });
export type Reopening = z.infer<typeof reopening>;

const adoption = start.pick({ pin: true, inputs: true, given: true }).extend({
  /** The edit changed `prepare`, so every workspace is prepared again. */
  prepare: flag.optional(),
});

/** Every event's fields, by its `type`. */
export const facts = {
  started: start,
  joined: z.object({ executor }),
  /** With `lost`, another process says so, and `seenAt` is when the executor was last known to be alive. */
  left: z.object({ executor: text, lost: flag.optional(), seenAt: time.optional() }),
  /** Where the run stands while no executor has it. */
  rested: z.object({ status: z.enum(["running", "paused", "escalated"]) }),
  /** The clock moved by `by` milliseconds that the executor did not live through: it slept, or the clock was set. */
  jumped: z.object({ by: z.number() }),
  prepared: z.object({ result }),
  /** No `executor` for a container. `items` are those of a `for_each`. */
  attempted: z.object({ key: text, attempt: count, via, executor: text.optional(), items: z.array(json).optional() }),
  spent: z.object({ key: text, usage }),
  returned: z.object({ key: text, attempt: count, result }),
  opened: z.object({ key: text, number: count, iteration: count.optional(), inputs: values.optional() }),
  halted: halt.extend({ body: text }),
  judged: verdict.extend({ body: text }),
  /** A step's `when` read a doubtful value. */
  warned: z.object({ key: text, warning: text }),
  asked: question,
  decided: decision,
  /** The wait is over and the step goes on; with `afresh`, from the start of its failover chain. */
  released: z.object({ key: text, wait: text, afresh: flag, takesBack: flag.optional() }),
  finished: end.extend({ key: text }),
  budgeted: z.object({ budget, by: person }),
  /** `redo` is the key of the step that a person asked to run again. `unproved` are approvals to ask for again. */
  reopened: reopening.extend({
    by: person,
    redo: text.optional(),
    adopt: adoption.optional(),
    unproved: texts.optional(),
  }),
  /** A person's feedback for a step, or the model for it. It holds for the steps inside too, and in later rounds. */
  directed: z.object({ key: text, by: person, text: text.optional(), chosen: modelChoice.optional() }),
  /** The events before this one are another run's. From here on the journal is that of `run`. */
  forked: z.object({ run: text, from: text, step: text, by: person }),
  snapshot: z.object({ snapshot }),
  /** A note that a door keeps with the run, such as its status comment's id. */
  marked: z.object({ name: text, value: json }),
  carried: carriedChange,
  /** The memory is saved as the first so many `carried` events left it. */
  remembered: z.object({ changes: count }),
  ended: ending,
};
type Facts = typeof facts;
export type Fact = { [Type in keyof Facts]: { type: Type } & z.infer<Facts[Type]> }[keyof Facts];

/** What every event has. `at` is for people and budgets; order comes from the journal. */
export const envelope = z.object({ type: text, event: text, at: time });
export type RunEvent = Fact & Omit<z.infer<typeof envelope>, "type">;
