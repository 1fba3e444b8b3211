// While steps act in a person's checkout, keeps the notes by which their work can be told from the person's after a
// crash: when the executor was last alive, and where HEAD was then.
import { statSync } from "node:fs";
import { join } from "node:path";
import { readHead } from "../../clients/git/checkout.js";
import type { Git } from "../../clients/git/git.js";
import { openRepository } from "../../clients/git/repository.js";
import type { RunFolder } from "../journal/folder.js";
import type { LocalWorkspace } from "../journal/local-workspace.js";
import type { Run } from "../journal/run.js";

export const BEAT_MS = 100;
const FILE = "alive";

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0;

export const lastBeat = (folder: RunFolder) => changedAt(folder.at(FILE));

/** Times are the file system's, since they are compared with those of files. */
export class Heartbeat {
  private acting = 0;
  private timer: NodeJS.Timeout | undefined;
  private noting: Promise<void> = Promise.resolve();
  private headSeenAt = 0;
  private gitDir: string | undefined;

  constructor(
    private readonly run: Run,
    private readonly git: Git,
    private readonly local: LocalWorkspace,
    private readonly save: () => void,
  ) {}

  beat(): number {
    const { journal } = this.run;
    journal.writing(() => journal.folder.touch(FILE));
    return this.last();
  }

  last(): number {
    return lastBeat(this.run.journal.folder);
  }

  /** When HEAD may last have moved, found without running git. */
  async headMovedAt(): Promise<number> {
    const { repo } = this.run.environment;
    this.gitDir ??= (this.git.cwd === repo.root ? repo : await openRepository(this.git.cwd)).gitDir;
    const { gitDir } = this;
    return Math.max(...["HEAD", "logs/HEAD", "index", "reftable"].map((file) => changedAt(join(gitDir, file))));
  }

  async during<T>(act: () => Promise<T>): Promise<T> {
    if (!this.local.visit) return act();
    // If the folder cannot be written, the note at the end says so.
    if (this.acting++ === 0) this.timer = setInterval(() => this.note().catch(() => {}), BEAT_MS);
    const result = await act().finally(() => {
      if (--this.acting === 0) clearInterval(this.timer);
    });
    await this.note();
    return result;
  }

  private note(): Promise<void> {
    const now = async () => {
      const { visit } = this.local;
      const at = this.beat();
      if (!visit || (await this.headMovedAt()) < Math.max(this.headSeenAt, visit.since)) return;
      const head = await readHead(this.git);
      this.headSeenAt = at;
      if (head) visit.lastHead = { head: head.commit, branch: head.branch };
      this.save();
    };
    this.noting = this.noting.then(now, now);
    return this.noting;
  }
}
