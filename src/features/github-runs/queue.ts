// One run acts at a time for each workflow and subject. GitHub's `concurrency` key cannot do this: it drops pending
// runs, and a job that waits for a reviewer holds it.

import { createHash } from "node:crypto";
import { changeRecord, listRecords } from "../../clients/git/remote-record.js";
import { hasEnded } from "../../clients/github/actions.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import type { JobContext } from "./job.js";
import { unreadable } from "./records.js";

const PREFIX = "refs/baton/queues/";
const FORMAT = 1;

interface Holder {
  run: string;
  actions: { run: number; attempt: number };
}

interface QueueState {
  holder?: Holder;
  /** Oldest first. A run stays here until it holds the queue, so a dispatch that is lost can be sent again. */
  waiting: string[];
}

export class Queue {
  private constructor(
    private readonly context: JobContext,
    private readonly ref: string,
  ) {}

  /** `subject` is as in a run's origin. */
  static of(context: JobContext, workflow: string, subject: string): Queue {
    // Hashed, because the branches `a` and `a/b` could not both be refs.
    return new Queue(
      context,
      `${PREFIX}${workflow}/${createHash("sha256").update(subject).digest("hex").slice(0, 16)}`,
    );
  }

  static async all(context: JobContext): Promise<Queue[]> {
    return (await listRecords(context.git, PREFIX)).map((ref) => new Queue(context, ref));
  }

  get workflow(): string {
    return this.ref.slice(PREFIX.length, this.ref.lastIndexOf("/"));
  }

  /** Holds the queue for this Actions run, or waits in it. Gives the run that holds it, if not this one. */
  async enter(run: string): Promise<string | undefined> {
    const { run: id, attempt } = this.context.actions;
    const queue = await this.change(async ({ holder, waiting }) => {
      if (await this.isHeldByAnother(holder)) return { holder, waiting: [...new Set([...waiting, run])] };
      // A later job of the holder keeps a request that came meanwhile, since that may be for an earlier job.
      const rest = holder?.actions.run === id ? waiting : waiting.filter((other) => other !== run);
      return { holder: { run, actions: { run: id, attempt } }, waiting: rest };
    });
    return queue.holder?.actions.run === id ? undefined : queue.holder?.run;
  }

  /** Takes the queue from an older Actions run, and empties it. Gives the runs that lost their place. */
  async seize(run: string): Promise<string[]> {
    const { run: id, attempt } = this.context.actions;
    let displaced: string[] = [];
    await this.change(async (queue) => {
      if (queue.holder && queue.holder.actions.run >= id) return queue;
      const held = (await this.isHeldByAnother(queue.holder)) ? queue.holder?.run : undefined;
      displaced = [...(held ? [held] : []), ...queue.waiting].filter((other) => other !== run);
      return { holder: { run, actions: { run: id, attempt } }, waiting: [] };
    });
    return displaced;
  }

  /** Drops the holder if that is this Actions run, or has ended. Gives the run to dispatch, if the queue is free. */
  async release(isOver: (run: string) => Promise<boolean>): Promise<string | undefined> {
    const queue = await this.change(async ({ holder, waiting }) => {
      const rest = [...waiting];
      while (rest[0] !== undefined && (await isOver(rest[0]))) rest.shift();
      return { holder: (await this.isHeldByAnother(holder)) ? holder : undefined, waiting: rest };
    });
    return queue.holder ? undefined : queue.waiting[0];
  }

  private async isHeldByAnother(holder: Holder | undefined): Promise<boolean> {
    const { github, actions } = this.context;
    return holder !== undefined && holder.actions.run !== actions.run && !(await hasEnded(github, holder.actions));
  }

  private async change(next: (queue: QueueState) => Promise<QueueState>): Promise<QueueState> {
    let queue: QueueState = { waiting: [] };
    await changeRecord(this.context.git, this.ref, async (text) => {
      queue = await next(text === undefined ? { waiting: [] } : this.read(text));
      return queue.holder || queue.waiting.length > 0 ? JSON.stringify({ version: FORMAT, ...queue }) : undefined;
    });
    return queue;
  }

  private read(text: string): QueueState {
    const record = parseJson(text);
    if (!isRecord(record) || record.version !== FORMAT || !Array.isArray(record.waiting)) throw unreadable(this.ref);
    return record as unknown as QueueState;
  }
}
