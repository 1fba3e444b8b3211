const STREAM_LIMIT = 16 * 1024 * 1024;
const HALF = STREAM_LIMIT / 2;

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

  text(): string {
    const parts = [...this.head];
    if (this.tail && !this.cut) parts.push(this.tail.subarray(0, this.size - HALF));
    if (this.tail && this.cut) {
      const oldest = this.size % HALF;
      const gap = Buffer.from(`\n[... ${this.size - STREAM_LIMIT} bytes cut ...]\n`);
      parts.push(gap, this.tail.subarray(oldest), this.tail.subarray(0, oldest));
    }
    return Buffer.concat(parts).toString();
  }
}

/** Turns chunks into lines. A line with no end in sight is passed on in pieces. */
export function lineSplitter(onLine: (line: string) => void): { add(chunk: Buffer): void; end(): void } {
  const decoder = new TextDecoder();
  let pending = "";
  const end = () => {
    if (pending !== "") onLine(pending);
    pending = "";
  };
  return {
    add(chunk) {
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
