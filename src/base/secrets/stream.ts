// Masks a text that comes a line at a time.
import { MASK, merged, plainMasks, replaceSpans, type Span } from "./masks.js";

/** A full line of wrapped base64 or hex, or a key's first. A commit's hash is shorter, so its line does not wait. */
const WRAPPED = /^[\w+/-]{56}$/;
const KEY_BEGINS = /-----BEGIN [A-Z ]+-----$/;
const MOST_HELD = 256;

export interface LineStream {
  /** Lines that came together are searched together, which is many times faster. */
  write(lines: string[]): void;
  /** Whether any line is held back. */
  readonly isHolding: boolean;
  /** Passes on the lines that were held back. */
  end(): void;
}

function mayGoOn(line: string): boolean {
  const end = line.slice(-80, line.endsWith("\r") ? -1 : undefined);
  return WRAPPED.test(end.slice(-56)) || KEY_BEGINS.test(end);
}

/** A line is passed on at once, unless it may hold the start of a secret that goes on in the next. */
export function maskingStream(find: (text: string) => Span[], onLine: (line: string) => void): LineStream {
  let held: string[] = [];
  let inKey = false;
  const release = (lines: number) => {
    const text = held.join("\n");
    const spans = merged(find(text));
    let cut = held.slice(0, lines).join("\n").length;
    for (const { start, end } of spans) {
      if (start <= cut && cut < end) cut = `${text}\n`.indexOf("\n", end);
    }
    held = cut < text.length ? text.slice(cut + 1).split("\n") : [];
    const before = spans.filter(({ end }) => end <= cut);
    for (const line of plainMasks(replaceSpans(text.slice(0, cut), before, () => MASK)).split("\n")) onLine(line);
  };
  return {
    write(lines) {
      let whole = 0;
      for (const line of lines) {
        held.push(line);
        const goesOn = mayGoOn(line);
        inKey = !line.includes("-----END ") && (inKey || (goesOn && line.includes("-----BEGIN ")));
        if (!goesOn && !inKey) whole = held.length;
        else if (held.length - whole >= MOST_HELD) {
          inKey = false;
          release(whole + MOST_HELD / 2);
          whole = 0;
        }
      }
      if (whole === 0) return;
      const waiting = held.splice(whole);
      release(whole);
      held = waiting;
    },
    get isHolding() {
      return held.length > 0;
    },
    end() {
      if (held.length > 0) release(held.length);
    },
  };
}
