// Masks a text that comes a line at a time.
import { MASK, merged, plainMasks, replaceSpans, type Span } from "./masks.js";

/** A full line of wrapped base64 or hex, or a key's first. A commit's hash is shorter, so its line does not wait. */
const MAY_GO_ON = /[\w+/-]{56}\r?$|-----BEGIN [A-Z ]+-----\r?$/;
const MOST_HELD = 256;

export interface LineStream {
  write(line: string): void;
  /** Passes on the lines that were held back. */
  end(): void;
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
    write(line) {
      held.push(line);
      const goesOn = MAY_GO_ON.test(line.slice(-80));
      inKey = !line.includes("-----END ") && (inKey || (goesOn && line.includes("-----BEGIN ")));
      if (!goesOn && !inKey) release(held.length);
      else if (held.length >= MOST_HELD) {
        inKey = false;
        release(MOST_HELD / 2);
      }
    },
    end() {
      if (held.length > 0) release(held.length);
    },
  };
}
