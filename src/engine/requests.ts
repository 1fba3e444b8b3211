// What a person asks of a run, checked against its state and turned into facts.
import { nextCommand, UsageError, UserError } from "../base/errors.js";
import type { Budget } from "../workflow/language/model.js";
import { suggest } from "../workflow/language/suggest.js";
import { describeGauge, spentBudgets } from "./budget.js";
import type { Choice, Fact, Person } from "./events.js";
import { isCalled } from "./names.js";
import { raiseFlags } from "./needs.js";
import { feedbackFor, redoFacts, resumeFacts, reviseFacts } from "./send-back.js";
import { type Instance, openWaits, type RunState, type Wait } from "./state.js";
import { steerFacts, stoppedSteps } from "./steering.js";

export interface Request {
  choice: Choice | "abort" | "redo" | "steer";
  by: Person;
  /** A step's id, path or key, or a wait's id. Needed when several waits take the choice. */
  step?: string;
  /** The id of the wait that the person was shown. No other is answered. */
  wait?: string;
  /** The answer, feedback, or a comment. */
  text?: string;
  /** With `redo`. */
  model?: string;
  backend?: string;
  /** With `resume`, `revise` and `redo`. */
  budget?: Partial<Budget>;
  /** When the person decided, if that was earlier than now. It answers no wait that began afterwards. */
  madeAt?: number;
}

/** The command that makes a choice, after `baton` and before the run's id. */
export function commandFor(choice: Choice): string {
  return choice === "skip" ? "resume --skip" : choice;
}

/** Throws if the request does not fit. A `resume` with nothing to answer gives no facts: the run just goes on. */
export function factsFor(state: RunState, request: Request, now: number): Fact[] {
  const { choice, by, text } = request;
  const { run } = state.start;
  const status = state.end?.status;
  const raised = Object.entries(request.budget ?? {}).filter(([, limit]) => limit !== undefined);
  const budget = { ...state.budget, ...Object.fromEntries(raised) };
  const budgeted: Fact[] = raised.length > 0 ? [{ type: "budgeted", budget, by }] : [];
  if (choice === "redo") return [...budgeted, ...redoFacts(state, request)];
  if (status && !(status === "failed" && choice === "resume")) {
    const hint =
      status === "failed"
        ? nextCommand("Go on from the failed step", "resume", run)
        : nextCommand("Start another", "run", state.workflow.name);
    throw new UserError(`run ${run} has ended (${status})`, hint);
  }
  if (choice === "abort" && request.wait !== undefined && waitsNamed(state, request).length === 0)
    throw misfit(state, request, now);
  if (choice === "abort")
    return [{ type: "ended", status: "aborted", by, reason: `${by.name} aborted the run${text ? `: ${text}` : ""}` }];

  if (choice === "steer") return steerFacts(state, request);

  const stopped = choice === "resume" && text ? stoppedSteps(state, request.step) : [];
  const waits = waitsNamed(state, request).filter(({ wait }) => wait.choices.includes(choice));
  const decide = ({ wait }: { wait: Wait }): Fact => {
    // A second approval that was meant for one wait must not pass the next.
    if (request.madeAt !== undefined && wait.since > request.madeAt)
      throw new UserError(`${wait.key} began to wait after that was written`, "Say it again if you mean it.");
    return { type: "decided", wait: wait.id, choice, by, text: textFor(wait, request) };
  };
  if (choice === "resume" && (waits.length + stopped.length > 0 || (request.step ?? request.wait) === undefined)) {
    const affordable = spentBudgets(state, now, budget).length === 0;
    // Whoever resumes for another reason has not said that a `once` step may run twice.
    const others = waits.filter(({ wait }) => wait.kind !== "once");
    const meant = others.length > 0 ? others : waits;
    return [
      ...budgeted,
      ...(status ? resumeFacts(state, request) : []),
      ...feedbackFor([...meant.map(({ instance }) => instance), ...stopped], request),
      ...meant.filter(({ wait }) => wait.kind !== "budget" || affordable).map(decide),
    ];
  }
  const [only, second] = waits;
  if (!only) throw misfit(state, request, now);
  // Steps that start together may all ask about the same files.
  const isAlike = ({ wait }: { wait: Wait }) => wait.about !== undefined && wait.about === only.wait.about;
  if (waits.every(isAlike)) return (choice === "approve" ? openWaits(state).filter(isAlike) : [only]).map(decide);
  if (second) {
    const keys = waits.map(({ wait }) => wait.key).join(", ");
    throw new UsageError(`several steps wait for that: ${keys}`, `Name one, such as ${only.wait.key}.`);
  }
  if (choice === "revise") return [decide(only), ...budgeted, ...reviseFacts(state, only.instance, request)];
  return [...(choice === "reset-iteration" ? feedbackFor([only.instance], request) : []), decide(only)];
}

export function waitsNamed(state: RunState, { step: name, wait: id }: Request): { instance: Instance; wait: Wait }[] {
  const all = openWaits(state).filter(({ wait }) => wait.id === (id ?? wait.id));
  if (name === undefined) return all;
  const exact = all.filter(({ wait }) => wait.id === name || wait.key === name);
  return exact.length > 0 ? exact : all.filter(({ instance }) => isCalled(instance, name));
}

function textFor({ options, key }: Wait, { choice, text }: Request): string | undefined {
  if (choice !== "answer" || !options) return text;
  const given = (text ?? "").trim();
  const option =
    options.find((candidate) => candidate === given) ??
    options.find((candidate) => candidate.toLowerCase() === given.toLowerCase());
  if (option === undefined)
    throw new UserError(`"${given}" is not an option of ${key}`, `Answer one of: ${options.join(", ")}`);
  return option;
}

function misfit(state: RunState, request: Request, now: number): UserError {
  const { run } = state.start;
  const all = openWaits(state);
  const [named] = waitsNamed(state, request);
  if (!named) {
    if (all.length === 0)
      return new UserError(`run ${run} is not waiting for anyone`, nextCommand("See where it is", "status", run));
    if (request.wait !== undefined)
      return new UserError("that question is no longer open", nextCommand("See what waits now", "status", run));
    const keys = all.map(({ wait }) => wait.key);
    const near = suggest(request.step ?? "", keys);
    return new UserError(
      `"${request.step}" is not waiting in run ${run}`,
      near ? `Did you mean ${near}?` : `Waiting: ${keys.join(", ")}`,
    );
  }
  const { key, kind, choices } = named.wait;
  const spent = spentBudgets(state, now);
  if (kind === "budget")
    return new UserError(
      `the budget is spent: ${spent.map(describeGauge).join(", ")}`,
      nextCommand("Raise it", "resume", run, raiseFlags(state, now)),
    );
  if (kind === "approve" && request.choice === "revise")
    return new UserError(
      `no model step before ${key} can be revised`,
      nextCommand("Run an earlier step again", "redo", run, "STEP"),
    );
  const passes = request.choice === "force-pass" || request.choice === "skip";
  const why =
    passes && (kind === "approve" || !choices.includes("force-pass")) && kind !== "user_input"
      ? ": only a person's approval passes an approve"
      : "";
  return new UserError(
    `${request.choice} does not answer ${key}${why}`,
    `It takes: ${[...choices.map(commandFor), "abort"].join(", ")}.`,
  );
}
