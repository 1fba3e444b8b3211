import { isUtf8 } from "node:buffer";

const STREAM_LIMIT = 16 * 1024 * 1024;
const HALF = STREAM_LIMIT / 2;
const LONGEST_CUT_LINE = 64 * 1024;
const ROOM_FOR_NOTE = 64;

/** Collects a stream of any length in bounded memory: past the limit, its head and its tail. */
export class Capture {
  private readonly chunks: Buffer[] = [];
  /** Past half the limit: the head, then the tail as a ring, so that a flood allocates nothing more. */
  private store: Buffer | undefined;
  private size = 0;
  private cutText: string | undefined;

  get cut(): boolean {
    return this.size > STREAM_LIMIT;
  }

  add(chunk: Buffer): void {
    let taken = Math.min(chunk.length, Math.max(0, HALF - this.size));
    if (taken > 0) this.chunks.push(chunk.subarray(0, taken));
    while (taken < chunk.length) {
      this.store ??= this.makeStore();
      taken += chunk.copy(this.store.subarray(HALF, STREAM_LIMIT), (this.size + taken) % HALF, taken);
    }
    this.size += chunk.length;
  }

  get notUtf8(): boolean {
    return !this.cut && !isUtf8(this.whole());
  }

  /** For when the stream has ended. */
  text(): string {
    if (!this.store || !this.cut) return this.whole().toString();
    this.cutText ??= this.joinInPlace(this.store);
    return this.cutText;
  }

  private makeStore(): Buffer {
    const store = Buffer.allocUnsafe(STREAM_LIMIT + ROOM_FOR_NOTE);
    let filled = 0;
    for (const chunk of this.chunks.splice(0)) filled += chunk.copy(store, filled);
    return store;
  }

  private whole(): Buffer {
    return this.store?.subarray(0, this.size) ?? Buffer.concat(this.chunks);
  }

  private joinInPlace(store: Buffer): string {
    const oldest = HALF + (this.size % HALF);
    const tail = Buffer.concat([store.subarray(oldest, STREAM_LIMIT), store.subarray(HALF, oldest)]);
    // Half a secret would not be recognised, so the cut takes the whole of a line that it goes through.
    const end = Math.max(store.lastIndexOf("\n", HALF - 1), HALF - LONGEST_CUT_LINE);
    const start = tail.subarray(0, LONGEST_CUT_LINE).indexOf("\n") + 1 || LONGEST_CUT_LINE;
    const noted = end + store.write(`\n[... ${this.size - end - (HALF - start)} bytes cut ...]\n`, end);
    return store.toString("utf8", 0, noted + tail.copy(store, noted, start));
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
