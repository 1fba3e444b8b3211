// Starts the runs that one event or one look at the schedules calls for, one after another.
import { UserError } from "../base/errors.js";
import { EXIT, type Reply } from "./define.js";
import { complain } from "./notes.js";

/** An exit code above this says that a signal stopped the run. */
const SIGNALLED = 128;

export class Launches {
  private readonly replies: Reply[] = [];
  private readonly refusals: { workflow: string; message: string }[] = [];

  get stopped(): boolean {
    return this.replies.some(({ exitCode = 0 }) => exitCode > SIGNALLED);
  }

  /** Gives whether a run was started. One workflow's refusal is reported, and does not hold up the others. */
  async attempt(workflow: string, start: () => Promise<(Reply & { created?: boolean }) | undefined>): Promise<boolean> {
    try {
      const reply = await start();
      if (reply && reply.created !== false) this.replies.push(reply);
      return reply?.created === true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.refuse(workflow, error);
      return false;
    }
  }

  refuse(workflow: string, { message, hint }: UserError): void {
    this.refusals.push({ workflow, message });
    complain(`${workflow}: ${message}`, hint);
  }

  isRefused(workflow: string): boolean {
    return this.refusals.some((refusal) => refusal.workflow === workflow);
  }

  /** The caller's own fields and text, with the runs added. The worst outcome gives the exit code. */
  reply(json: object, text: string): Reply {
    const codes = this.replies.map(({ exitCode = EXIT.done }) => exitCode);
    const failed = this.refusals.length > 0 || codes.includes(EXIT.failed);
    return {
      json: { ...json, runs: this.replies.map((reply) => reply.json), errors: this.refusals },
      text: [...this.replies.map((reply) => reply.text), text].filter(Boolean).join("\n\n"),
      exitCode: failed && !this.stopped ? EXIT.failed : Math.max(EXIT.done, ...codes),
    };
  }
}
