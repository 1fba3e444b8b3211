// One run acts at a time for each workflow and subject. GitHub's `concurrency` key cannot do this: it drops pending
// runs, and a job that waits for a reviewer holds it.
import { createHash } from "node:crypto";
import { UserError } from "../base/errors.js";
import { changeRecord, listRecords } from "../clients/git/remote-record.js";
import { hasEnded } from "../clients/github/actions.js";
import { isRecord, parseJson } from "../workflow/language/values.js";
import type { ActionContext } from "./context.js";

const PREFIX = "refs/baton/queues/";
const FORMAT = 1;

interface Holder {
  run: string;
  actions: { run: number; attempt: number };
}

interface Line {
  holder?: Holder;
  /** Oldest first. A run stays here until it gets its turn, so a dispatch that is lost can be sent again. */
  waiting: string[];
}

export class Queue {
  private constructor(
    private readonly context: ActionContext,
    private readonly ref: string,
  ) {}

  /** `subject` is as in a run's origin. */
  static of(context: ActionContext, workflow: string, subject: string): Queue {
    // Hashed, because the branches `a` and `a/b` could not both be refs.
    return new Queue(
      context,
      `${PREFIX}${workflow}/${createHash("sha256").update(subject).digest("hex").slice(0, 16)}`,
    );
  }

  static async all(context: ActionContext): Promise<Queue[]> {
    return (await listRecords(context.git, PREFIX)).map((ref) => new Queue(context, ref));
  }

  get workflow(): string {
    return this.ref.slice(PREFIX.length, this.ref.lastIndexOf("/"));
  }

  /** Takes the turn for this Actions run, or joins the line. Gives the run that has the turn, if not this one. */
  async enter(run: string): Promise<string | undefined> {
    const { run: id, attempt } = this.context.actions;
    const line = await this.change(async ({ holder, waiting }) => {
      if (await this.isHeldByAnother(holder)) return { holder, waiting: [...new Set([...waiting, run])] };
      // A later job of the holder keeps a request that came meanwhile, since that may be for an earlier job.
      const rest = holder?.actions.run === id ? waiting : waiting.filter((other) => other !== run);
      return { holder: { run, actions: { run: id, attempt } }, waiting: rest };
    });
    return line.holder?.actions.run === id ? undefined : line.holder?.run;
  }

  /** Takes the turn from an older Actions run, and empties the line. Gives the runs that lost their place. */
  async seize(run: string): Promise<string[]> {
    const { run: id, attempt } = this.context.actions;
    let displaced: string[] = [];
    await this.change(async (line) => {
      if (line.holder && line.holder.actions.run >= id) return line;
      const held = (await this.isHeldByAnother(line.holder)) ? line.holder?.run : undefined;
      displaced = [...(held ? [held] : []), ...line.waiting].filter((other) => other !== run);
      return { holder: { run, actions: { run: id, attempt } }, waiting: [] };
    });
    return displaced;
  }

  /** Gives up this Actions run's turn, or clears one whose job has ended. Gives the run to wake, if it is free. */
  async release(isOver: (run: string) => Promise<boolean>): Promise<string | undefined> {
    const line = await this.change(async ({ holder, waiting }) => {
      const rest = [...waiting];
      while (rest[0] !== undefined && (await isOver(rest[0]))) rest.shift();
      return { holder: (await this.isHeldByAnother(holder)) ? holder : undefined, waiting: rest };
    });
    return line.holder ? undefined : line.waiting[0];
  }

  private async isHeldByAnother(holder: Holder | undefined): Promise<boolean> {
    const { github, actions } = this.context;
    return holder !== undefined && holder.actions.run !== actions.run && !(await hasEnded(github, holder.actions));
  }

  private async change(next: (line: Line) => Promise<Line>): Promise<Line> {
    let line: Line = { waiting: [] };
    await changeRecord(this.context.git, this.ref, async (text) => {
      line = await next(text === undefined ? { waiting: [] } : this.read(text));
      return line.holder || line.waiting.length > 0 ? JSON.stringify({ version: FORMAT, ...line }) : undefined;
    });
    return line;
  }

  private read(text: string): Line {
    const record = parseJson(text);
    if (!isRecord(record) || record.version !== FORMAT || !Array.isArray(record.waiting)) {
      throw new UserError(
        `${this.ref} is damaged, or was written by a newer Baton`,
        "Upgrade Baton, or delete that ref.",
      );
    }
    return record as unknown as Line;
  }
}
