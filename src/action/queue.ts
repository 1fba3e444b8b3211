// One run acts at a time for each workflow and subject. GitHub's `concurrency` key cannot do this: it drops pending
// runs, and a job that waits for a reviewer holds it.
import { createHash } from "node:crypto";
import { UserError } from "../errors.js";
import { changeRecord, listRecords } from "../git/remote-record.js";
import { hasEnded } from "../github/actions.js";
import { isRecord, parseJson } from "../language/values.js";
import type { Subject } from "../triggers/events.js";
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

  static of(context: ActionContext, workflow: string, subject: Subject): Queue {
    // Hashed, because the branches `a` and `a/b` could not both be refs.
    const name =
      "number" in subject ? subject.number : createHash("sha256").update(subject.name).digest("hex").slice(0, 16);
    return new Queue(context, `${PREFIX}${workflow}/${subject.kind}-${name}`);
  }

  static async all(context: ActionContext): Promise<Queue[]> {
    return (await listRecords(context.git, PREFIX)).map((ref) => new Queue(context, ref));
  }

  /** Takes the turn for this Actions run, or joins the line. Gives the runs that are ahead, the acting one first. */
  async enter(run: string): Promise<string[]> {
    const { run: id, attempt } = this.context.actions;
    const line = await this.change(async ({ holder, waiting }) => {
      if (await this.isHeldByAnother(holder)) return { holder, waiting: [...new Set([...waiting, run])] };
      // A later job of the holder keeps a request that came meanwhile, since that may be for an earlier job.
      const rest = holder?.actions.run === id ? waiting : waiting.filter((other) => other !== run);
      return { holder: { run, actions: { run: id, attempt } }, waiting: rest };
    });
    if (!line.holder || line.holder.actions.run === id) return [];
    return [line.holder.run, ...line.waiting.slice(0, line.waiting.indexOf(run))];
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
