// Turns what a step's program prints into masked `output` and `progress` events.
import { lineSplitter } from "../../base/capture.js";
import { lastDrawn } from "../../base/text/plain.js";
import type { Activity } from "../../engine/activity.js";
import type { Secrets } from "../journal/secrets.js";

export type Stream = "stdout" | "stderr";

/** Masking costs more than printing. Of what a stream brings between two reads only this much is masked: the latest. */
const MOST_UNREAD = 512 * 1024;
/** After a gap this much is masked and then dropped, as it may end a secret that began in the gap. */
const LEAD_IN = 64 * 1024;
/** Once some is lost anyway, a screenful after the lead-in will do. A chunk is at most 64 KiB. */
const MOST_OF_FLOOD = LEAD_IN + 72 * 1024;
const LONGEST_DRAWING = 4096;

export class OutputReader {
  private unread: { chunk: Buffer; stream: Stream }[] = [];
  private unreadBytes = { stdout: 0, stderr: 0 };
  /** The streams that have lost a chunk since the last read. */
  private readonly broken = new Set<Stream>();
  private streams: Partial<Record<Stream, MaskedLines>> = {};

  constructor(
    private readonly secrets: Secrets,
    private readonly emit: (event: Activity) => void,
  ) {}

  add(chunk: Buffer, stream: Stream): void {
    const { unread, unreadBytes } = this;
    unread.push({ chunk, stream });
    unreadBytes[stream] += chunk.length;
    while (unreadBytes[stream] > (this.broken.has(stream) ? MOST_OF_FLOOD : MOST_UNREAD + chunk.length)) {
      const [oldest] = unread.splice(
        unread.findIndex((one) => one.stream === stream),
        1,
      );
      unreadBytes[stream] -= oldest?.chunk.length ?? 0;
      this.broken.add(stream);
    }
  }

  read(): void {
    const { unread, broken } = this;
    this.unread = [];
    this.unreadBytes = { stdout: 0, stderr: 0 };
    if (broken.size > 0) this.emit({ kind: "gap" });
    for (const stream of broken) this.streams[stream] = this.open(stream, LEAD_IN);
    broken.clear();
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
  private unmasked: string[] = [];
  /** The end of the stream so far. It starts as if a line had just ended. */
  private recent = Buffer.from("\n");
  private redrawn: string | undefined;
  private readonly masking;
  private readonly splitter = lineSplitter((line) => {
    this.unmasked.push(line);
    const endsLeadIn = this.leadIn > 0 && this.leadIn <= line.length + 1;
    if (endsLeadIn) this.mask();
    this.leadIn -= line.length + 1;
  });

  constructor(
    private readonly secrets: Secrets,
    private readonly stream: Stream,
    private leadIn: number,
    private readonly emit: (event: Activity) => void,
  ) {
    this.masking = secrets.stream((line) => {
      if (this.leadIn <= 0) this.ready.push(lastDrawn(line));
    });
  }

  add(chunk: Buffer): void {
    this.splitter.add(chunk);
    this.mask();
    this.passOn();
    this.recent = Buffer.concat([this.recent, chunk.subarray(-LONGEST_DRAWING)]).subarray(-LONGEST_DRAWING);
    if (this.leadIn > 0 || this.masking.isHolding || !chunk.includes("\r")) return;
    const drawings = this.recent.toString("utf8", this.recent.lastIndexOf("\n") + 1).split("\r");
    // The first may have lost its start, and the last may stop inside a secret. A lone `\r` may be half of a line break.
    const whole = drawings.slice(this.recent.includes("\n") ? 0 : 1, -1);
    const text = drawings.length === 2 && drawings[1] === "" ? "" : this.secrets.redact(lastDrawn(whole.join("\r")));
    if (text !== "" && text !== this.redrawn) this.emit({ kind: "progress", text });
    this.redrawn = text;
  }

  end(): void {
    this.splitter.end();
    this.mask();
    this.masking.end();
    this.passOn();
  }

  private mask(): void {
    this.masking.write(this.unmasked.splice(0));
  }

  private passOn(): void {
    if (this.ready.length > 0) this.emit({ kind: "output", stream: this.stream, text: this.ready.join("\n") });
    this.ready = [];
  }
}
