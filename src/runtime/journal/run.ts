// A run: its journal, and the state that the journal folds to.

import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { ClockWatch } from "../../base/clock.js";
import { messageOf, nextCommand, UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { Repository } from "../../clients/git/repository.js";
import type { Upload } from "../../clients/github/artifacts.js";
import type { GitHub } from "../../clients/github/client.js";
import type { Fact, RunEvent, Text } from "../../engine/events.js";
import { apply, fold } from "../../engine/fold.js";
import { Scheduler } from "../../engine/scheduler.js";
import { type EngineContext, type Instance, type RunState, statusOf, type World } from "../../engine/state.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { folderOf } from "../workspace/carried.js";
import { latestSnapshots } from "../workspace/snapshots.js";
import { GroupRecord } from "./groups.js";
import type { Digest, Journal } from "./journal.js";
import { readLocalWorkspace } from "./local-workspace.js";
import { type Pinned, unpin } from "./pin.js";
import { Secrets } from "./secrets.js";
import { stepRecords, summarise } from "./summary.js";
import { worldOf } from "./world.js";

/** Where runs are kept, and what their steps may draw on. */
export interface RunEnvironment {
  repo: Repository;
  settings: Settings;
  /** The environment, secrets included. */
  env: Environment;
  /** What any step may see of it, where that is less. Secrets are taken out afterwards. */
  stepEnv?: Environment;
  /** More values to redact. */
  secrets?: string[];
  /** On a runner: how to reach Actions artifacts. Elsewhere they are fetched with the person's token. */
  artifacts?: { github: GitHub; upload?: Upload };
}

export class Run implements EngineContext {
  /** Names this process in the events that it writes, and as an executor. */
  readonly writer = randomBytes(6).toString("base64url");
  readonly listeners = new Set<(event: RunEvent) => void>();
  readonly groups: GroupRecord;
  /** Each of these is replaced when the run is folded again. */
  state!: RunState;
  pinned!: Pinned;
  secrets!: Secrets;
  world!: World;
  workspace: string;
  /** The work in the workspace, as this process last read it. Until then the snapshots tell it. */
  diff: { text: string; readAt: number } | undefined;
  /** Where origin had the run when last asked. Absent while the run is local. */
  remoteHead: string | undefined;
  /** Set while this process does steps. */
  clock: ClockWatch | undefined;
  private written = 0;
  private pinText: Text | undefined;
  private currentScheduler: Scheduler | undefined;

  /** `known` spares parsing a workflow that the caller has just loaded. */
  constructor(
    readonly environment: RunEnvironment,
    readonly journal: Journal,
    known?: Pinned & { text: Text },
  ) {
    const worktree = readLocalWorkspace(journal.folder)?.worktree;
    this.workspace = worktree && existsSync(worktree) ? worktree : environment.repo.root;
    this.groups = new GroupRecord(journal.folder);
    if (known) this.usePin(known.text, known);
    this.refold();
  }

  get id(): string {
    return this.journal.id;
  }

  get scheduler(): Scheduler {
    this.currentScheduler ??= new Scheduler(this, (fact) => this.write(fact));
    return this.currentScheduler;
  }

  /** A copy under another id, not yet stored. */
  branch(id: string): Run {
    return new Run(this.environment, this.journal.branch(id), { ...this.pinned, text: this.pinText ?? "" });
  }

  /** Records a jump of the clock, which must come before anything that is timed across it. */
  watchClock(): void {
    const by = this.clock?.takeJump();
    if (by) this.scheduler.record({ type: "jumped", by });
  }

  record(fact: Fact): void {
    this.watchClock();
    this.scheduler.record(fact);
    if (fact.type === "reopened" && fact.adopt) this.refold();
  }

  /** Records files under another executor's claim, so that it shares the fate of that one's events. */
  recordFor(executor: string, fact: Fact & { type: "snapshot" | "carried" }): void {
    this.write(fact, `${executor}.${this.writer}`);
  }

  private write(fact: Fact, writer = this.writer): Iterable<Instance> {
    const event = { ...fact, event: `${writer}.${++this.written}`, at: Date.now() };
    this.journal.add(event);
    const touched = apply(this.state, event);
    for (const listener of this.listeners) listener(event);
    return touched;
  }

  /** Catches up with what the disk holds. */
  async reload(): Promise<void> {
    if (await this.journal.load()) this.refold();
  }

  /** Folds the journal afresh, as after another writer's events have come in. */
  refold(): void {
    const { events } = this.journal;
    const [start] = events;
    if (start?.type !== "started") throw this.journal.damaged("it does not begin with a start");
    try {
      const adopted = events.flatMap((event) => (event.type === "reopened" && event.adopt) || []);
      this.usePin((adopted.at(-1) ?? start).pin);
      this.state = fold(start, this.pinned.workflow, events);
    } catch (error) {
      throw error instanceof UserError ? error : this.journal.damaged(messageOf(error));
    }
    this.currentScheduler = undefined;
  }

  /** Follows another workflow from the next fold on. */
  usePin(text: Text, known?: Pinned): void {
    if (isDeepStrictEqual(text, this.pinText)) return;
    const { settings, env, secrets, stepEnv } = this.environment;
    this.pinText = text;
    this.pinned = known ?? unpin(this.journal.read(text));
    this.secrets = new Secrets(this.pinned.workflow, settings, env, secrets, stepEnv, {
      folder: this.journal.folder,
      checkouts: () => [this.environment.repo.root, this.workspace],
    });
    this.world = worldOf({
      settings,
      team: this.pinned.pin.team,
      secrets: this.secrets,
      workspace: () => this.workspace,
      runDir: folderOf(this.environment, this.id, "runDir"),
      memory: folderOf(this.environment, this.id, "memory"),
      diff: () =>
        this.diff?.text ??
        latestSnapshots(this)
          .map(({ diff = "" }) => this.journal.read(diff))
          .join("\n"),
      read: (stored) => this.journal.read(stored),
    });
  }

  /** Records all that follows from the state, and where the run stands if no step acts. */
  settle({ interrupted = false } = {}): void {
    this.scheduler.settle();
    if (this.state.end) return;
    const status = this.scheduler.restingStatus(interrupted);
    if (status !== this.state.rest) this.record({ type: "rested", status });
  }

  digest(): Digest {
    const texts: Digest["texts"] = { "state.json": `${JSON.stringify(summarise(this.state), null, 1)}\n` };
    const atRest = this.state.executors.size === 0 && this.state.instances.size > this.state.root.unfinished;
    if (atRest && !this.state.start.stubs) texts["steps.json"] = JSON.stringify(stepRecords(this.state));
    return { message: statusOf(this.state), texts };
  }

  /** Moves the pending events into the ref. */
  async checkpoint(): Promise<void> {
    const { journal } = this;
    if (journal.pending.length === 0) return;
    journal.flush();
    if (await journal.accept(await journal.prepare(this.digest()))) return;
    throw new UserError(
      `something else moved ${journal.ref}`,
      nextCommand("Nothing is lost. Go on with", "resume", this.id),
    );
  }
}
