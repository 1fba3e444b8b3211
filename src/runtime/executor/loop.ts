// The executor's loop: record what has come back, settle, start what may start, wait.

import { setImmediate as nextTurn } from "node:timers/promises";
import { ClockWatch } from "../../base/clock.js";
import { messageOf } from "../../base/errors.js";
import { GitError } from "../../clients/git/git.js";
import { stubsFor } from "../../engine/decide.js";
import { INTERRUPTED } from "../../engine/failures.js";
import { enclosing, type Instance } from "../../engine/state.js";
import { isSteered, STEERED } from "../../engine/steering.js";
import { STEPS_AT_ONCE } from "../../workflow/plan/estimate.js";
import { type AttemptId, removeLiveFile } from "../activity/live-file.js";
import { answerRequests } from "../journal/inbox.js";
import { noteAlive } from "../journal/last-seen.js";
import type { Run } from "../journal/run.js";
import { publish, pull } from "../journal/sharing.js";
import type { Workspace } from "../workspace/workspace.js";
import { quotesDiff, refreshDiff } from "./diff.js";
import { type ExecutorOptions, ownedBy } from "./options.js";
import { perform } from "./perform.js";
import { needsPreparing, prepare } from "./prepare.js";
import { toResult } from "./results.js";

/** How often requests, deadlines and backoffs are looked at while nothing else happens. */
const TICK_MS = 100;
const CHECKPOINT_MS = 1000;
/** For each executor at work. GitHub advises at most six pushes a minute. */
const PUSH_MS = 15_000;

interface Acting {
  instance: Instance;
  stop: AbortController;
  done: Promise<void>;
}

export function doSteps(run: Run, options: ExecutorOptions, workspace: Workspace): Promise<void> {
  return new Loop(run, options, workspace).finish();
}

class Loop {
  private readonly acting = new Map<string, Acting>();
  /** Results wait here, so that none is recorded between a snapshot and the push that it goes with. */
  private readonly returns: (() => void)[] = [];
  /** Attempts whose live files go once their results are on the disk. */
  private readonly recorded: AttemptId[] = [];
  private wake = () => {};
  private trouble: { error: unknown } | undefined;
  private checkpointing: Promise<void> | undefined;
  private mustPush = false;
  private readonly last = { tick: -Infinity, checkpoint: performance.now(), push: performance.now() };

  constructor(
    private readonly run: Run,
    private readonly options: ExecutorOptions,
    private readonly workspace: Workspace,
  ) {}

  async finish(): Promise<void> {
    const clock = new ClockWatch();
    this.run.clock = clock;
    try {
      if (quotesDiff(this.run.state.workflow)) await refreshDiff(this.run);
      while (await this.tick()) await this.pause();
    } finally {
      this.stopAll();
      await Promise.all([...[...this.acting.values()].map(({ done }) => done), this.checkpointing]);
      clock.stop();
      this.run.clock = undefined;
    }
    if (this.trouble) throw this.trouble.error;
  }

  /** Says whether there is more to do. */
  private async tick(): Promise<boolean> {
    const { run, options } = this;
    if (this.trouble) throw this.trouble.error;
    run.watchClock();
    for (const record of this.returns.splice(0)) record();
    if (this.isDue("tick", TICK_MS)) {
      answerRequests(run);
      this.stopSteered();
      run.scheduler.releaseQuotas();
      run.journal.writing(() => run.groups.strikeOutEnded());
      run.journal.writing(() => noteAlive(run.journal.folder));
    }
    if (run.remoteHead && (this.mustPush || this.isDue("push", PUSH_MS * run.state.executors.size))) await this.share();
    run.scheduler.settle();
    if (!run.state.end && !options.signal?.aborted) await this.startSteps();
    // New commands' shells are started first, so that they load while the log is synced.
    await nextTurn();
    const stopping = run.state.end !== undefined || options.signal?.aborted === true;
    if (stopping) this.stopAll();
    run.journal.flush();
    for (const attempt of this.recorded.splice(0)) removeLiveFile(run.journal.folder, attempt);
    if (!this.checkpointing && this.isDue("checkpoint", CHECKPOINT_MS)) {
      this.checkpointing = run.checkpoint().then(
        () => {
          this.checkpointing = undefined;
        },
        (error: unknown) => this.giveUp(error),
      );
    }
    if (this.acting.size > 0) return true;
    return !stopping && run.scheduler.startable().some(ownedBy(options));
  }

  private isDue(what: keyof Loop["last"], every: number): boolean {
    const due = performance.now() - this.last[what] >= every;
    if (due) this.last[what] = performance.now();
    return due;
  }

  private pause(): Promise<void> | undefined {
    if (this.returns.length > 0) return undefined;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, TICK_MS);
      this.wake = () => {
        clearTimeout(timer);
        // Steps that end together share one write to the disk.
        setImmediate(resolve);
      };
    });
  }

  private admit() {
    const running = [...this.acting.values()].map(({ instance }) => instance);
    return this.run.scheduler.admit({ jobs: this.options.jobs ?? STEPS_AT_ONCE, owns: ownedBy(this.options), running });
  }

  private async startSteps(): Promise<void> {
    const { run, options, workspace } = this;
    let acts = this.admit();
    const mustPrepare = needsPreparing(run, workspace) && acts.some(({ instance }) => !stubsFor(run.state, instance));
    // Away from GitHub's limits, a look at origin before each step shows at once if the run was taken over.
    const mustLook = run.remoteHead && !options.runner;
    if (acts.length > 0 && (mustPrepare || mustLook)) {
      if (mustPrepare) await prepare(run, options, workspace);
      // Either may have taken long enough for someone to abort the run, here or elsewhere.
      if (run.remoteHead) await this.toleratingOutage(() => pull(run));
      answerRequests(run);
      run.scheduler.settle();
      acts = options.signal?.aborted ? [] : this.admit();
    }
    if (acts.length > 0 && options.beforeSteps) {
      await options.beforeSteps();
      acts = options.signal?.aborted ? [] : this.admit();
    }
    for (const { instance, via } of acts) {
      run.record({
        type: "attempted",
        key: instance.key,
        attempt: instance.attempts.length + 1,
        via,
        executor: run.writer,
      });
    }
    run.scheduler.settle();
    if (run.remoteHead && acts.some(({ instance }) => instance.step.once)) {
      this.mustPush = true;
      await this.share();
      answerRequests(run);
    }
    // A push may have brought an abort, or a state folded afresh.
    if (!run.state.end) for (const { instance } of acts) this.start(run.state.instances.get(instance.key) ?? instance);
  }

  private start(instance: Instance): void {
    const { run, options } = this;
    const { key, step } = instance;
    const attempt = instance.attempts.at(-1);
    if (!attempt) return;
    const stop = new AbortController();
    const done = this.workspace
      .lend(instance, (folder) => perform(run, options, instance, attempt, stop, folder), watchesWorkspace(instance))
      .then(async (draft) => {
        if (quotesDiff(run.state.workflow)) await refreshDiff(run);
        this.returns.push(() => {
          this.acting.delete(key);
          // An answer that was given just as a message came has not heard it.
          const error = isSteered(run.state, key, attempt.number) ? STEERED : draft.error;
          run.record({ type: "returned", key, attempt: attempt.number, result: toResult(run, { ...draft, error }) });
          this.mustPush ||= step.once;
          this.recorded.push({ key, attempt: attempt.number });
        });
        this.wake();
      })
      .catch((error: unknown) => this.giveUp(error));
    this.acting.set(key, { instance, stop, done });
  }

  /** Around a `once` step the push must succeed. Otherwise the next one may do. */
  private async share(): Promise<void> {
    const { run } = this;
    const exchange = async () => {
      await this.checkpointing;
      const hasNews = run.journal.pending.length > 0 || run.journal.committed.head !== run.remoteHead;
      if (!hasNews) return void (await pull(run));
      // Without their files, finished steps would be of no use to the next executor.
      const snapshot = await this.workspace.snapshot();
      if (this.mustPush || !snapshot?.withheld) await publish(run);
    };
    await (this.mustPush ? exchange() : this.toleratingOutage(exchange));
    this.mustPush = false;
    this.last.push = performance.now();
  }

  private async toleratingOutage(exchange: () => Promise<unknown>): Promise<void> {
    try {
      await this.checkpointing;
      await exchange();
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.options.onNotice?.(`Could not reach origin, and will try again: ${messageOf(error)}`);
    }
  }

  private giveUp(error: unknown): void {
    this.trouble ??= { error };
    this.wake();
  }

  private stopSteered(): void {
    for (const [key, { instance, stop }] of this.acting) {
      if (isSteered(this.run.state, key, instance.attempts.length)) stop.abort(STEERED);
    }
  }

  private stopAll(): void {
    for (const { stop } of this.acting.values()) stop.abort(INTERRUPTED);
  }
}

export function watchesWorkspace({ body }: Instance): boolean {
  const stalls = ({ action }: Instance["step"]) => action.type === "loop" && action.stallAfter !== undefined;
  return enclosing(body, ({ owner }) => owner !== undefined && stalls(owner.instance.step)) !== undefined;
}
