// Takes one attempt's activity, masks it, and passes it on: to a listener, to the live file, and to the result.
import type { Activity, TimedActivity } from "../../engine/activity.js";
import type { Run } from "../journal/run.js";
import { type AttemptId, LiveWriter } from "./live-file.js";
import { OutputReader, type Stream } from "./output.js";

const FLUSH_MS = 100;
/** Characters of one event's text. */
const LONGEST = { text: 64_000, result: 4000 };
/** Characters of events that a result keeps, and that one write adds to the live file. */
const MOST_KEPT = 8 * 1024 * 1024;
const MOST_UNWRITTEN = 1024 * 1024;

export interface ActivityListener {
  /** Each event, with secrets masked. */
  onActivity?(key: string, event: TimedActivity): void;
  /** `onActivity` gets every line of a flood, and the step waits for it. Otherwise it gets the latest. */
  everyLine?: boolean;
}

export class ActivityRecorder {
  private command: string | undefined;
  private readonly kept = new KeptEvents(MOST_KEPT);
  private readonly output: OutputReader;
  private file: LiveWriter | undefined;
  private unwritten = new KeptEvents(MOST_UNWRITTEN);
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    private readonly run: Run,
    private readonly id: AttemptId,
    private readonly listener: ActivityListener,
  ) {
    this.output = new OutputReader(run.secrets, (event) => this.passOn(event));
  }

  readonly emit = (event: Activity): void => {
    // What was printed before it comes before it.
    if (event.kind !== "command") this.readOutput();
    this.passOn(this.masked(event));
  };

  readonly print = (chunk: Buffer, stream: Stream): void => {
    this.output.add(chunk, stream);
    if (this.listener.everyLine) this.readOutput();
    this.flushSoon();
  };

  /** For when a program has exited. Its last line may have no line break. */
  endOutput(): void {
    // A command's result holds its output, so one that ends before anyone could look is not masked twice.
    if (this.command !== undefined && !this.file && !this.listener.everyLine) return;
    this.readOutput();
    this.output.end();
  }

  /** Gives what the result is to keep. A command's output is not among it: the result has that whole. */
  close(): { command?: string; activity?: TimedActivity[] } {
    this.isClosed = true;
    if (this.file) this.flush();
    clearTimeout(this.timer);
    const events = this.kept.events();
    return { command: this.command, activity: events.some(({ kind }) => kind !== "usage") ? events : undefined };
  }

  private masked(event: Activity): Activity {
    if (!("text" in event)) return event;
    const { text, ...rest } = this.run.secrets.redactJson(event);
    const longest = event.kind === "result" ? LONGEST.result : LONGEST.text;
    const over = text.length - longest;
    return { ...rest, text: over > 0 ? `${text.slice(0, longest)} [${over} more characters]` : text };
  }

  private passOn(activity: Activity): void {
    const event = { ...activity, at: Date.now() };
    const isPrinted = event.kind === "output" || event.kind === "gap";
    if (event.kind === "command") this.command ??= event.text;
    else if (event.kind !== "progress" && !(isPrinted && this.command !== undefined)) this.kept.add(event);
    this.unwritten.add(event);
    this.listener.onActivity?.(this.id.key, event);
    this.flushSoon();
  }

  private readOutput(): void {
    // The step may have just written the `.env` file that it now prints.
    this.run.secrets.refresh();
    this.output.read();
  }

  private flushSoon(): void {
    if (!this.isClosed) this.timer ??= setTimeout(() => this.flush(), FLUSH_MS).unref();
  }

  private flush(): void {
    try {
      this.readOutput();
      const events = this.unwritten.events();
      this.unwritten = new KeptEvents(MOST_UNWRITTEN);
      this.file ??= new LiveWriter(this.run.journal.folder, this.id);
      if (events.length > 0) this.file.append(toLines(events));
    } catch {
      // Only watchers lose by it. On a full disk the journal's own next write says so.
    }
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}

export function toLines(events: TimedActivity[]): string {
  return events.map((event) => `${JSON.stringify(event)}\n`).join("");
}

/** Events of bounded size: past the limit, the first and the latest. */
class KeptEvents {
  private readonly head: TimedActivity[] = [];
  private readonly tail = new Set<TimedActivity>();
  private headSize = 0;
  private tailSize = 0;
  private gapAt: number | undefined;

  constructor(private readonly limit: number) {}

  add(event: TimedActivity): void {
    if (this.headSize < this.limit / 2) {
      this.head.push(event);
      this.headSize += sizeOf(event);
      return;
    }
    this.tail.add(event);
    this.tailSize += sizeOf(event);
    for (const oldest of this.tail) {
      if (this.tailSize <= this.limit / 2 || oldest === event) break;
      this.tail.delete(oldest);
      this.tailSize -= sizeOf(oldest);
      this.gapAt ??= oldest.at;
    }
  }

  events(): TimedActivity[] {
    const gap = this.gapAt === undefined ? [] : [{ kind: "gap", at: this.gapAt } as const];
    return [...this.head, ...gap, ...this.tail];
  }
}

/** Roughly, as JSON. */
function sizeOf(event: TimedActivity): number {
  return 60 + ("text" in event ? event.text.length : 0);
}
