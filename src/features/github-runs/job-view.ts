// One job's view of a compiled workflow: which steps are its own, and which jobs are to run after it.

import type { Snapshot } from "../../engine/events.js";
import { placeOf, type StepPlace } from "../../engine/scheduler.js";
import { type Instance, openWaits } from "../../engine/state.js";
import type { Run } from "../../runtime/journal/run.js";
import type { Gate, Job, Layout } from "../../workflow/plan/jobs.js";
import { guardsIn } from "../../workflow/plan/jobs-guards.js";
import type { Need } from "./project-context.js";

export class JobView {
  private readonly guardsOf: (path: string) => Gate[];

  constructor(
    private readonly run: Run,
    readonly layout: Layout,
    readonly job: Job,
    readonly shard: number | undefined,
    private readonly needs: Map<string, Need>,
  ) {
    this.guardsOf = guardsIn(run.state.workflow, layout.gates);
  }

  /**
   * Whether this Actions run has passed a gate. A gate's job sets `ready` only once it has, and GitHub carries that
   * output, not the journal. This job's own gate is checked before anything asks.
   */
  private hasPassed(gate: Gate): boolean {
    return gate.job === this.job.id || Boolean(this.needs.get(gate.job)?.outputs?.ready);
  }

  /** A review names an environment and no job. So each gate in a row with one environment takes one more. */
  reviewsNeeded(gate: Gate): number {
    const needed = new Map<Gate, number>();
    for (const { gate: own, behind } of this.layout.jobs) {
      if (own?.environment.toLowerCase() !== gate.environment.toLowerCase() || !this.hasPassed(own)) continue;
      needed.set(own, 1 + Math.max(0, ...behind.map((earlier) => needed.get(earlier) ?? 0)));
    }
    return needed.get(gate) ?? 1;
  }

  /** The gates that must be passed for these steps of a job. Any other gate before it may have been skipped. */
  private gatesFor(job: Job, paths: string[]): Gate[] {
    const guards = new Set(paths.flatMap(this.guardsOf));
    return job.behind.filter((gate) => guards.has(gate) || instanceOf(this.run, gate)?.end?.status === "success");
  }

  /** The first gate that this job's due steps stand behind, and that this Actions run has not passed. */
  shutGate(): Gate | undefined {
    const paths = this.due().get(this.job);
    return paths && this.gatesFor(this.job, paths).find((gate) => !this.hasPassed(gate));
  }

  owns({ path, item = 0 }: StepPlace): boolean {
    const { id, spread } = this.job;
    if (this.layout.jobOf.get(path) !== id || (spread && item % spread !== this.shard)) return false;
    return this.gatesFor(this.job, [path]).every((gate) => this.hasPassed(gate));
  }

  /** Whether a job is one that `job` neither follows nor leads to. */
  isBeside(id: string | undefined, job = this.job): boolean {
    const other = this.layout.jobs.find((candidate) => candidate.id === id);
    return other !== undefined && other !== job && !job.upstream.includes(other.id) && !other.upstream.includes(job.id);
  }

  /** A job builds on all work but that of the jobs beside it, which its reviewer was not shown. */
  sees(job = this.job): (work: Pick<Snapshot, "job">) => boolean {
    return (work) => !this.isBeside(work.job, job);
  }

  /** The jobs that have a step to start or a gate to ask at, with those steps' paths. */
  due(): Map<Job, string[]> {
    const { state, scheduler } = this.run;
    const gates = new Set(this.layout.gates.map(({ step }) => step));
    const paths = [
      ...scheduler.startable().map(({ instance }) => placeOf(instance).path),
      ...openWaits(state).flatMap(({ instance, wait }) =>
        wait.kind === "approve" && gates.has(instance.path) ? instance.path : [],
      ),
    ];
    const byJob = this.layout.jobs.map((job): [Job, string[]] => [
      job,
      paths.filter((path) => this.layout.jobOf.get(path) === job.id),
    ]);
    return new Map(byJob.filter(([, own]) => own.length > 0));
  }

  /** The jobs to run next. One behind a gate that only an earlier Actions run passed brings that gate back. */
  ready(): Job[] {
    if (this.run.state.end) return [];
    const due = this.due();
    const isLater = (job: Job) => job.upstream.includes(this.job.id);
    // A gate that is not listed now is skipped for good, so the jobs that will become due count as well.
    const isComing = (job: Job) => [...due.keys()].some(({ id }) => job.upstream.includes(id)) && this.hasWorkLeft(job);
    const wanted = new Set<string>();
    for (const job of this.layout.jobs.filter((one) => isLater(one) && (due.has(one) || isComing(one)))) {
      // A job beside this one answers for its own gate.
      const shut = this.gatesFor(job, due.get(job) ?? []).filter(
        (gate) => !this.hasPassed(gate) && !this.isBeside(gate.job),
      );
      for (const gate of shut) wanted.add(gate.job);
      if (shut.length === 0 && due.has(job)) wanted.add(job.id);
    }
    // A job after a wanted one is listed by that one, which knows more.
    const listed = this.layout.jobs.filter((job) => wanted.has(job.id) && isLater(job));
    return this.withJoins(listed.filter((job) => !listed.some((other) => job.upstream.includes(other.id))));
  }

  /** GitHub keeps a matrix's last output that is not empty, but act keeps its first. So a join is listed ahead. */
  private withJoins(listed: Job[]): Job[] {
    const all = new Set(listed);
    for (const matrix of all) {
      const joins = this.layout.jobs.filter(({ needs }) => matrix.spread && needs.includes(matrix.id));
      for (const job of joins) if (!job.gate && job.behind.length === matrix.behind.length) all.add(job);
    }
    return [...all];
  }

  private hasWorkLeft({ id }: Job): boolean {
    return [...this.run.state.instances.values()].some(({ path, end }) => !end && this.layout.jobOf.get(path) === id);
  }

  /** Whether another part of this job's matrix has work, now or yet to start. */
  matrixGoesOn(): boolean {
    const atWork = [...this.run.state.executors.values()].some(({ actions }) => actions?.job === this.job.id);
    return this.job.spread !== undefined && (atWork || this.due().has(this.job));
  }

  /** Whether steps will act in this Actions run with no person to wait for. */
  goesOn(ready: Job[]): boolean {
    const next = [...ready, ...[...this.due().keys()].filter(({ id }) => this.isBeside(id))];
    return this.run.state.executors.size > 0 || this.matrixGoesOn() || next.some(({ gate }) => !gate);
  }
}

export function instanceOf({ state }: Run, gate: Gate): Instance | undefined {
  return [...state.instances.values()].findLast(({ path }) => path === gate.step);
}
