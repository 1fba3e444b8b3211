// A run is a tree. A body is a list of steps; an instance is one step in one body; an attempt is one try at an
// instance; and an attempt at a container opens bodies: one for a `parallel` or a sub-workflow, one for each round of
// a loop, one for each item of a `for_each`.
import type { Budget, GitHubValue, Json, ModelAction, Step, Workflow } from "../workflow/language/model.js";
import type {
  CarriedChange,
  Decision,
  End,
  Ending,
  Executor,
  Halt,
  ModelChoice,
  Person,
  Question,
  Result,
  Snapshot,
  Start,
  Text,
  Verdict,
  Via,
} from "./events.js";
import type { Usage } from "./task.js";

export interface Instance {
  /** `build`, or `review#2/fix`. */
  key: string;
  /** The step's place in the workflow: `review/fix`. */
  path: string;
  step: Step;
  body: Body;
  /** How many of the siblings in `step.after` have not ended. */
  unmet: number;
  attempts: Attempt[];
  /** Attempts before this one belong to an earlier go at the step. */
  chainStart: number;
  /** Attempts before this one have been taken back: their files are gone, and nothing goes on from them. */
  standsFrom: number;
  /** How many attempts there were when a person last said to run it again. */
  releasedAfter?: number;
  /** What was doubtful about its `when`. */
  warning?: string;
  bodiesOpened: number;
  waitsOpened: number;
  wait?: Wait;
  end?: End & { at: number };
}

export interface Attempt {
  number: number;
  via: Via;
  executor?: string;
  startedAt: number;
  endedAt?: number;
  /** The run's acting time when it began. */
  clock: number;
  /** How many attempts at this place in the workflow came before, which picks a stub. */
  stubIndex: number;
  usage: Usage;
  items?: Json[];
  bodies: Body[];
  /** Rounds that were left when the loop went back to an earlier one. */
  dropped?: Body[];
  /** It was made by the run that this one is a fork of. */
  inherited?: boolean;
  /** Bodies with a step that has not ended. */
  busy: number;
  /** The first halt in one of its bodies. */
  halt?: Halt;
  result?: Result;
}

export interface StepAttempt {
  instance: Instance;
  attempt: Attempt;
}

/** One workflow file at work: the run's own, or a sub-workflow. */
export interface Scope {
  workflow: Workflow;
  inputs: Record<string, Json>;
}

export interface Body {
  /** Empty at the top; else the owner's key, `#` and a number. */
  key: string;
  owner?: StepAttempt;
  scope: Scope;
  /** By step id, in the order of the file. */
  instances: Map<string, Instance>;
  unfinished: number;
  iteration?: number;
  item?: { index: number; value: Json };
  halt?: Halt;
  verdict?: Verdict;
  dropped?: boolean;
}

export interface Wait extends Question {
  since: number;
  decision?: Decision & { at: number };
}

export interface Direction {
  to: Instance;
  by: Person;
  at: number;
  text?: string;
  chosen?: ModelChoice;
  /** How many attempts the step had made by then. */
  after: number;
}

export type RunStatus = "running" | "paused" | "escalated" | Ending["status"];

export interface RunState {
  start: Start & { at: number };
  workflow: Workflow;
  budget: Budget;
  root: Body;
  instances: Map<string, Instance>;
  bodies: Map<string, Body>;
  executors: Map<string, Executor>;
  /** Executors that another process declared gone. */
  lost: Set<string>;
  /** Keys of the steps that act now, to their executors. */
  acting: Map<string, string>;
  /** Instances with an open wait. */
  waiting: Set<Instance>;
  /** Every wait so far, open or not. */
  waits: Wait[];
  directions: Direction[];
  fork?: { from: string; step: string; by: Person };
  /** Approvals that were given to the run that this one is a fork of. */
  inheritedApprovals: Set<Instance>;
  /** Those of them that steps to come are behind. Nothing starts until each is given again. */
  unconfirmed: Set<Instance>;
  usage: Usage;
  /** Seconds during which any step acted, up to `clockedAt`. */
  seconds: number;
  clockedAt: number;
  stubsUsed: Map<string, number>;
  snapshots: (Snapshot & { at: number })[];
  prepared: Result[];
  /** How many adopted edits changed `prepare`. */
  prepareEdits: number;
  /** Each with the attempts that were acting, and so may have made it. */
  carried: (CarriedChange & { by: { key: string; attempt: number }[] })[];
  /** How many of those are in the saved memory, and whether steps may have acted since. */
  remembered: { changes: number; isCurrent: boolean };
  /** The inputs that did not take a default. Format 1 did not say. */
  given?: string[];
  marks: Map<string, Json>;
  rest: "running" | "paused" | "escalated";
  updatedAt: number;
  end?: Ending & { at: number };
}

/** What decisions may ask of the world outside the state. Nothing here changes anything. */
export interface World {
  now(): number;
  read(text: Text): string;
  /** A variable as `{{env.X}}` sees it. */
  env(name: string, secrets: string[]): string | undefined;
  /** What a stored mask stands for, if this machine knows. */
  textBehind(id: string): string | undefined;
  workspace: string;
  runDir: string;
  memory: string;
  home: string;
  /** The repository's defaults for any workflow's inputs. */
  inputDefaults: Record<string, Json>;
  currentBranch(): string;
  /** The run's work so far: a list of the changed files, then the patch. */
  diff(): string;
  /** What was fetched for the step that is about to act. */
  github?: Partial<Record<GitHubValue, string>>;
  exists(path: string): boolean;
  /** Skills that could do the job of the one that an action is given. */
  alternativeSkills(action: ModelAction): string[];
}

export interface EngineContext {
  state: RunState;
  world: World;
}

export function statusOf(state: RunState): RunStatus {
  return state.end?.status ?? (state.executors.size > 0 ? "running" : state.rest);
}

/** A failed run is not over: it can be resumed. */
export function isOver({ end }: RunState): boolean {
  return end !== undefined && end.status !== "failed";
}

/** Waits that nobody has answered yet, oldest first. */
export function openWaits(state: RunState): { instance: Instance; wait: Wait }[] {
  return [...state.waiting].flatMap((instance) =>
    instance.wait && !instance.wait.decision ? [{ instance, wait: instance.wait }] : [],
  );
}

/** Whether its own `when`, or one before it, kept it from running. */
export function wasLeftOut({ end }: Instance): boolean {
  return end?.skip === "when" || end?.skip === "condition";
}

/** The attempts of the present go at a step. */
export function chainOf(instance: Instance): Attempt[] {
  return instance.attempts.slice(instance.chainStart);
}

/** The seconds that its attempts took, less any pause between them. */
export function secondsOf(instance: Instance): number {
  return chainOf(instance).reduce((sum, { startedAt, endedAt = startedAt }) => sum + endedAt - startedAt, 0) / 1000;
}

export function lastAttempt(instance: Instance): Attempt | undefined {
  return instance.attempts.length > instance.chainStart ? instance.attempts.at(-1) : undefined;
}

/** A body and those around it, innermost first. */
export function* outward(body: Body): Generator<Body> {
  for (let current: Body | undefined = body; current; current = current.owner?.instance.body) yield current;
}

export function enclosing(body: Body, test: (body: Body) => boolean): Body | undefined {
  for (const candidate of outward(body)) if (test(candidate)) return candidate;
  return undefined;
}

/** The bodies that make a container's result: every item of a `for_each`, else the latest. */
export function resultBodies(instance: Instance): Body[] {
  const attempt = lastAttempt(instance);
  return (attempt?.items ? attempt.bodies : attempt?.bodies.slice(-1)) ?? [];
}

export function childInstances(instance: Instance): Instance[] {
  return resultBodies(instance).flatMap((body) => [...body.instances.values()]);
}

/** Every instance that has not ended, in this body and those open inside it. */
export function unfinishedIn(body: Body): Instance[] {
  return [...body.instances.values()].flatMap((instance) => {
    if (instance.end) return [];
    const inside = lastAttempt(instance)?.bodies.filter(({ unfinished }) => unfinished > 0) ?? [];
    return [instance, ...inside.flatMap(unfinishedIn)];
  });
}

/** Whether steps in this body may still move. Earlier rounds and attempts are history. */
export function isLive(body: Body): boolean {
  return !enclosing(
    body,
    (inner) =>
      inner.owner !== undefined &&
      Boolean(inner.verdict || inner.owner.instance.end || inner.owner.attempt.result || isGivenUp(inner)),
  );
}

function isGivenUp({ owner, dropped }: Body): boolean {
  return dropped === true || (owner !== undefined && owner.attempt !== lastAttempt(owner.instance));
}

/** Whether the body is in the latest attempt of all around it, in whichever round. */
export function isCurrent(body: Body): boolean {
  return !enclosing(body, isGivenUp);
}

/** The attempts that the run's files are made of: all that acted and have not been taken back. */
export function* standingAttempts(body: Body): Generator<StepAttempt> {
  for (const instance of body.instances.values()) {
    for (const attempt of instance.attempts.slice(instance.standsFrom)) {
      if (attempt.executor) yield { instance, attempt };
      for (const inner of attempt.bodies) yield* standingAttempts(inner);
    }
  }
}

/** Whether a person has agreed to what a `protected` wait with this digest asked about. */
export function isApproved({ waits }: RunState, digest: string): boolean {
  return waits.some(({ about, decision }) => about === digest && decision?.choice === "approve");
}
