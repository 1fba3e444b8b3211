// Turns what a step's program prints into masked `output` and `progress` events.
import { lineSplitter } from "../../base/capture.js";
import { lastDrawn } from "../../base/text/plain.js";
import type { Activity } from "../../engine/activity.js";
import type { Secrets } from "../journal/secrets.js";

export type Stream = "stdout" | "stderr";

/** Masking costs more than printing. Of what arrives between two reads only this much is masked: the latest. */
const MOST_UNREAD = 512 * 1024;
/** After a gap this much is masked and then dropped, as it may end a secret that began in the gap. */
const LEAD_IN = 64 * 1024;

export class OutputReader {
  private unread: { chunk: Buffer; stream: Stream }[] = [];
  private unreadBytes = 0;
  private hasGap = false;
  private streams: Partial<Record<Stream, MaskedLines>> = {};

  constructor(
    private readonly secrets: Secrets,
    private readonly emit: (event: Activity) => void,
  ) {}

  add(chunk: Buffer, stream: Stream): void {
    this.unread.push({ chunk, stream });
    this.unreadBytes += chunk.length;
    while (this.unreadBytes > MOST_UNREAD && this.unread.length > 1) {
      this.unreadBytes -= this.unread.shift()?.chunk.length ?? 0;
      this.hasGap = true;
    }
  }

  read(): void {
    const { unread, hasGap } = this;
    this.unread = [];
    this.unreadBytes = 0;
    this.hasGap = false;
    if (hasGap) {
      this.emit({ kind: "gap" });
      this.streams = { stdout: this.open("stdout", LEAD_IN), stderr: this.open("stderr", LEAD_IN) };
    }
    for (const { chunk, stream } of unread) {
      this.streams[stream] ??= this.open(stream, 0);
      this.streams[stream].add(chunk);
    }
  }

  /** For when the program has exited. */
  end(): void {
    this.read();
    for (const lines of Object.values(this.streams)) lines.end();
    this.streams = {};
  }

  private open(stream: Stream, leadIn: number): MaskedLines {
    return new MaskedLines(this.secrets, stream, leadIn, this.emit);
  }
}

class MaskedLines {
  private ready: string[] = [];
  /** Lines that the masking holds back. */
  private held = 0;
  private redrawn: string | undefined;
  private readonly masking;
  private readonly splitter = lineSplitter((line) => {
    this.held++;
    this.masking.write(line);
    this.leadIn -= line.length + 1;
  });

  constructor(
    private readonly secrets: Secrets,
    private readonly stream: Stream,
    private leadIn: number,
    private readonly emit: (event: Activity) => void,
  ) {
    this.masking = secrets.stream((line) => {
      this.held = 0;
      if (this.leadIn <= 0) this.ready.push(lastDrawn(line));
    });
  }

  add(chunk: Buffer): void {
    this.splitter.add(chunk);
    this.passOn();
    if (this.leadIn > 0 || this.held > 0 || !chunk.includes("\r")) return;
    // The drawing under way may stop in the middle of a secret, so the one before it is shown.
    const unfinished = this.splitter.unfinished().slice(-LEAD_IN);
    const drawn = unfinished.slice(0, unfinished.lastIndexOf("\r") + 1);
    const isLineEnd = !drawn.slice(0, -1).includes("\r") && drawn === unfinished;
    const text = isLineEnd ? "" : lastDrawn(this.secrets.redact(drawn));
    if (text !== "" && text !== this.redrawn) this.emit({ kind: "progress", text });
    this.redrawn = text;
  }

  end(): void {
    this.splitter.end();
    this.masking.end();
    this.passOn();
  }

  private passOn(): void {
    if (this.ready.length > 0) this.emit({ kind: "output", stream: this.stream, text: this.ready.join("\n") });
    this.ready = [];
  }
}
