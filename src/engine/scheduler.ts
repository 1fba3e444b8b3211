// Keeps asking `nextTransition` of the steps that an event touched, so a run costs time in proportion to its steps.
import { hasRole } from "../workflow/step-types/index.js";
import { callsModel, describeGauge, spentBudgets } from "./budget.js";
import { conclusion, nextTransition, owesMemory } from "./decide.js";
import type { Fact } from "./events.js";
import { quotaReleases } from "./quota.js";
import { effectiveAction, isContainer } from "./shape.js";
import {
  type EngineContext,
  enclosing,
  type Instance,
  openWaits,
  outward,
  type RunState,
  unfinishedIn,
} from "./state.js";
import { ask, cleansUp, type ReadyAttempt } from "./transitions.js";

/** Where an attempt is in the workflow, which says whose it is. `item` counts from 0 in the outermost `for_each`. */
export interface StepPlace {
  path: string;
  item?: number;
}

export interface Capacity {
  jobs: number;
  owns(act: ReadyAttempt): boolean;
  /** This executor's steps that act now. */
  running: Instance[];
}

export class Scheduler {
  /** Attempts that wait only for an executor, oldest first. */
  readonly ready = new Map<Instance, ReadyAttempt>();
  private readonly touched: Set<Instance>;

  /** `write` stores a fact, applies it to the state, and gives the instances that it touched. */
  constructor(
    readonly engine: EngineContext,
    private readonly write: (fact: Fact) => Iterable<Instance>,
  ) {
    this.touched = new Set([...engine.state.unconfirmed, ...unfinishedIn(engine.state.root)]);
  }

  record(fact: Fact): void {
    // What was ready may now be in a round or an attempt that has been left. The rest is touched again.
    if (fact.type === "reopened" || fact.type === "forked") this.ready.clear();
    for (const instance of this.write(fact)) this.touched.add(instance);
  }

  /** Records all that follows from the state with no step acting. */
  settle(): void {
    const { state } = this.engine;
    for (const instance of state.waiting) if (instance.wait?.deadline) this.touched.add(instance);
    // A set's iterator also visits what is added on the way.
    for (const instance of this.touched) {
      this.touched.delete(instance);
      const transition = nextTransition(this.engine, instance);
      if (Array.isArray(transition)) {
        this.ready.delete(instance);
        for (const fact of transition) this.record(fact);
      } else this.ready.set(instance, transition);
    }
    const end = conclusion(this.engine);
    if (end) this.record(end);
    if (state.end) this.ready.clear();
    else this.pauseIfSpent();
  }

  /** Lets the steps go on whose quota is back. */
  releaseQuotas(now = this.engine.world.now()): void {
    for (const fact of quotaReleases(this.engine.state, now)) this.record(fact);
  }

  /** The first step that a spent budget holds back asks for more, once nothing acts. */
  private pauseIfSpent(): void {
    const { state, world } = this.engine;
    const [next] = this.ready.keys();
    const spent = next && state.acting.size === 0 ? spentBudgets(state, world.now()) : [];
    if (!next || spent.length === 0 || waitsForBudget(state) || [...this.ready.values()].some(needsNoBudget)) return;
    this.record(ask(next, "budget", `The budget is spent: ${spent.map(describeGauge).join(", ")}.`, ["resume"]));
    this.ready.delete(next);
  }

  /** The attempts that may start now. */
  admit({ jobs, owns, running }: Capacity): ReadyAttempt[] {
    const { state, world } = this.engine;
    const now = world.now();
    if (running.some(isExclusive)) return [];
    const isSpent = spentBudgets(state, now).length > 0;
    const admitted: ReadyAttempt[] = [];
    // Each model step will make a call, so no more start than the budget has calls for. A budget of none allows one.
    let callsLeft = Math.max(1, state.budget.apiCalls - state.usage.apiCalls) - running.filter(owesCall).length;
    for (const act of this.ready.values()) {
      const busy = running.length + admitted.length;
      if (busy >= jobs) break;
      if ((act.notBefore ?? 0) > now || (isSpent && !needsNoBudget(act)) || !owns(act)) continue;
      if (callsModel(act.instance.step, act.via) && callsLeft-- <= 0) continue;
      // Later steps wait behind one that must act alone, or it might never get its turn.
      if (isExclusive(act.instance)) return busy === 0 ? [act] : admitted;
      admitted.push(act);
    }
    return admitted;
  }

  /** Attempts that no spent budget holds back. */
  startable(): ReadyAttempt[] {
    const acts = [...this.ready.values()];
    return spentBudgets(this.engine.state, this.engine.world.now()).length > 0 ? acts.filter(needsNoBudget) : acts;
  }

  /** Where the run stands if this executor leaves now. */
  restingStatus(interrupted: boolean): RunState["rest"] {
    const waits = openWaits(this.engine.state);
    const goesOn = this.startable().length > 0 || this.engine.state.acting.size > 0 || owesMemory(this.engine);
    if (goesOn && !interrupted) return "running";
    return waits.some(({ wait }) => wait.kind === "escalation") ? "escalated" : "paused";
  }
}

/** A command that rolls back or cleans up must not wait for a person to raise the budget. */
function needsNoBudget({ instance, via }: ReadyAttempt): boolean {
  const action = effectiveAction(instance.step, via);
  return cleansUp(instance) && !isContainer(action) && hasRole(action, "command");
}

function waitsForBudget(state: RunState): boolean {
  return openWaits(state).some(({ wait }) => wait.kind === "budget");
}

function owesCall(instance: Instance): boolean {
  const attempt = instance.attempts.at(-1);
  return attempt !== undefined && attempt.usage.apiCalls === 0 && callsModel(instance.step, attempt.via);
}

function isExclusive({ step, body }: Instance): boolean {
  return step.exclusive || enclosing(body, ({ owner }) => owner?.instance.step.exclusive === true) !== undefined;
}

export function placeOf({ path, body }: Instance): StepPlace {
  return { path, item: [...outward(body)].findLast(({ item }) => item)?.item?.index };
}
