import { isUtf8 } from "node:buffer";

const STREAM_LIMIT = 16 * 1024 * 1024;
const HALF = STREAM_LIMIT / 2;
const LONGEST_CUT_LINE = 64 * 1024;

/** Collects a stream of any length in bounded memory: past the limit, its head and its tail. */
export class Capture {
  private readonly head: Buffer[] = [];
  /** A ring, so that a flood allocates nothing more. */
  private tail: Buffer | undefined;
  private size = 0;

  get cut(): boolean {
    return this.size > STREAM_LIMIT;
  }

  add(chunk: Buffer): void {
    let taken = Math.min(chunk.length, Math.max(0, HALF - this.size));
    if (taken > 0) this.head.push(chunk.subarray(0, taken));
    while (taken < chunk.length) {
      this.tail ??= Buffer.allocUnsafe(HALF);
      taken += chunk.copy(this.tail, (this.size + taken) % HALF, taken);
    }
    this.size += chunk.length;
  }

  get notUtf8(): boolean {
    return !this.cut && !isUtf8(this.whole());
  }

  private whole(): Buffer {
    return Buffer.concat(this.tail ? [...this.head, this.tail.subarray(0, this.size - HALF)] : this.head);
  }

  text(): string {
    if (!this.tail || !this.cut) return this.whole().toString();
    const oldest = this.size % HALF;
    const head = Buffer.concat(this.head);
    const tail = Buffer.concat([this.tail.subarray(oldest), this.tail.subarray(0, oldest)]);
    // Half a secret would not be recognised, so the cut takes the whole of a line that it goes through.
    const end = Math.max(head.lastIndexOf("\n"), HALF - LONGEST_CUT_LINE);
    const start = tail.subarray(0, LONGEST_CUT_LINE).indexOf("\n") + 1 || LONGEST_CUT_LINE;
    const gap = this.size - end - (HALF - start);
    return `${head.toString("utf8", 0, end)}\n[... ${gap} bytes cut ...]\n${tail.toString("utf8", start)}`;
  }
}

/** Turns chunks into lines. A line with no end in sight is passed on in pieces. */
export function lineSplitter(onLine: (line: string) => void) {
  const decoder = new TextDecoder();
  let pending = "";
  const end = () => {
    if (pending !== "") onLine(pending);
    pending = "";
  };
  return {
    add(chunk: Buffer) {
      const lines = decoder.decode(chunk, { stream: true }).split("\n");
      const unfinished = lines.pop() ?? "";
      for (const line of lines) {
        onLine(pending + line);
        pending = "";
      }
      pending += unfinished;
      if (pending.length > HALF) end();
    },
    end,
  };
}
