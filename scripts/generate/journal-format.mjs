// The shapes of a journal's events. src/engine/events.ts says what they mean.
import { amount, list, record, text, writeValidators } from "../stored-schema.mjs";

const number = { type: "number" };
const flag = { type: "boolean" };
const object = { type: "object" };
const oneOf = (...values) => ({ enum: values });
const time = { type: "number", minimum: 0, maximum: 8.64e15 };
const hash = { type: "string", pattern: "^[0-9a-f]{32,64}$" };
const file = record({ file: hash, size: amount });
const stored = { $ref: "stored" };
const result = { $ref: "result" };
const person = record({ name: text, via: text });
const budget = record({ tokens: number, seconds: number, apiCalls: number }, { cost: number });
const choice = oneOf("approve", "reject", "answer", "resume", "skip", "force-pass", "reset-iteration");
const spending = { type: ["number", "null"] };
const stub = record({ output: text }, { fail: text, tokens: number, files: { ...object, additionalProperties: text } });

const shared = {
  stored: { anyOf: [text, file] },
  result: record(
    {},
    {
      ...Object.fromEntries(
        ["output", "said", "data", "stderr", "feedback", "brief", "transcript"].map((name) => [name, stored]),
      ),
      error: record({ message: text }),
      exitCode: number,
      blockers: amount,
      notes: list(text),
      degraded: text,
      artifacts: list(text),
    },
  ),
};

const events = {
  anyEvent: record({ type: text, event: text, at: time }),
  started: record(
    {
      run: text,
      pin: stored,
      inputs: object,
      budget,
      origin: record({ by: person, trigger: text }, { pr: object, issue: amount, subject: text, ref: text }),
      base: record({ commit: hash }, { branch: text }),
    },
    { stubs: { ...object, additionalProperties: list(stub, 1) } },
  ),
  joined: record({
    executor: record({ id: text, host: text }, { actions: record({ run: text, attempt: amount, job: text }) }),
  }),
  left: record({ executor: text }, { lost: flag }),
  rested: record({ status: oneOf("running", "paused", "escalated") }),
  prepared: record({ result }),
  attempted: record(
    {
      key: text,
      attempt: amount,
      via: record(
        { kind: oneOf("primary", "fallback", "skill", "stand_in", "degrade") },
        { model: text, index: amount, skill: text },
      ),
    },
    { executor: text, items: { type: "array" } },
  ),
  spent: record({ key: text, usage: record({ tokens: spending, apiCalls: number, cost: spending }) }),
  returned: record({ key: text, attempt: amount, result }),
  opened: record({ key: text, number: amount }, { iteration: amount, inputs: object }),
  halted: record({ body: text, kind: oneOf("round", "failure"), cause: text }),
  judged: record({ body: text, passed: flag, reason: text, evidence: list(text) }),
  asked: record(
    {
      id: text,
      key: text,
      kind: oneOf("approve", "user_input", "escalation", "failure", "budget", "once"),
      prompt: text,
      choices: list(choice),
    },
    { options: list(text), deadline: time },
  ),
  decided: record({ wait: text, choice, by: person }, { text }),
  released: record({ key: text, wait: text, afresh: flag }),
  finished: record(
    { key: text, status: oneOf("success", "failed", "skipped") },
    { reason: text, answer: text, forcedBy: text, blocked: flag },
  ),
  budgeted: record({ budget, by: person }),
  reopened: record(
    { by: person, again: list(text), inside: list(text), bodies: list(text) },
    { adopt: record({ pin: stored, inputs: object }) },
  ),
  snapshot: record({
    snapshot: record(
      { commit: hash, tree: hash, head: hash, follows: list(hash), leftBehind: list(text) },
      { branch: text, job: text, index: amount, bundle: file, diff: stored, withheld: text },
    ),
  }),
  marked: record({ name: text }),
  ended: record({ status: oneOf("success", "failed", "aborted") }, { reason: text, by: person, outputs: object }),
};

writeValidators("journal-format", events, shared);
