// Keeps the runs that were last looked at open, and makes a run's view again only when there is news.
import { UserError } from "../../base/errors.js";
import { expiredWaits } from "../../runtime/journal/expiry.js";
import type { Run } from "../../runtime/journal/run.js";
import type { RunView } from "./model.js";
import { preparingAttempt, runView } from "./run-view.js";
import type { Source } from "./source.js";
import { Texts } from "./texts.js";

const MOST_OPEN = 8;
export const RUN_NAME = /^[a-z0-9][a-z0-9-]*\/[\w-]+$/;

interface Watched {
  run: Run;
  texts: Texts;
  view: RunView;
  /** What the view rests on besides the journal. */
  circumstances: string;
}

export class Watcher {
  private readonly open = new Map<string, Promise<Watched | undefined>>();

  constructor(
    private readonly source: Source,
    private readonly troubles: Map<string, string>,
  ) {}

  /** As the disk has it now. */
  async fresh(name: string): Promise<Watched> {
    const { open } = this;
    if (!RUN_NAME.test(name)) throw new UserError(`there is no run "${name}"`);
    // One look at a run follows another, so two never load its journal at once.
    const next = Promise.resolve(open.get(name)).then((known) => this.refresh(name, known));
    open.delete(name);
    open.set(
      name,
      next.catch(() => undefined),
    );
    for (const oldest of [...open.keys()].slice(0, -MOST_OPEN)) open.delete(oldest);
    return next;
  }

  /** As it was at the last look. */
  async known(name: string): Promise<Watched> {
    return (await this.open.get(name)) ?? this.fresh(name);
  }

  private async refresh(name: string, known: Watched | undefined): Promise<Watched> {
    const { source } = this;
    const run = known?.run ?? (await source.open(name));
    const hasNews = known !== undefined && (await run.journal.load());
    if (hasNews) run.refold();
    const trouble = this.troubles.get(name);
    const circumstances = JSON.stringify([source.isStranded(run), preparingAttempt(run), trouble]);
    const hasExpiry = expiredWaits(run.state, Date.now()).length > 0;
    if (known && !hasNews && !hasExpiry && circumstances === known.circumstances) return known;
    const texts = new Texts(run.journal);
    const view = runView(run, texts, source);
    if (trouble) view.warnings.push(`the run stopped: ${trouble}`);
    return { run, texts, view, circumstances };
  }
}
