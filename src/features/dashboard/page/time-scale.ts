// Places moments along the timeline. A run may wait days for a person between two minutes of work, so a long stretch
// in which no step acts is drawn narrow.
import type { Span } from "./tree.js";

/** An idle stretch is drawn no wider than this share of the time in which steps acted. */
const WIDEST_IDLE = 0.1;
const SHORTEST_SQUEEZED_MS = 1000;

export interface Scale {
  /** From 0 to 1. */
  place(at: number): number;
  /** The moment at a place. */
  momentAt(place: number): number;
  squeezed: Span[];
}

export function timeScale(whole: Span, acting: Span[]): Scale {
  const idle: Span[] = [];
  let reached = whole.from;
  for (const { from, to } of [...acting.toSorted((a, b) => a.from - b.from), { from: whole.to, to: whole.to }]) {
    if (from > reached) idle.push({ from: reached, to: from });
    reached = Math.max(reached, to);
  }
  const length = ({ from, to }: Span) => to - from;
  const busy = length(whole) - idle.reduce((sum, span) => sum + length(span), 0);
  const drawn = Math.max(1, busy * WIDEST_IDLE);
  const squeezed = idle.filter((span) => length(span) > Math.max(2 * drawn, SHORTEST_SQUEEZED_MS));
  const savedBefore = (at: number) =>
    squeezed.reduce((sum, span) => {
      const passed = Math.min(1, Math.max(0, (at - span.from) / length(span)));
      return sum + passed * (length(span) - drawn);
    }, 0);
  const total = Math.max(1, length(whole) - savedBefore(whole.to));
  const place = (at: number) => (at - whole.from - savedBefore(at)) / total;

  function momentAt(wanted: number): number {
    const last = squeezed.findLast(({ from }) => place(from) <= wanted);
    if (!last) return whole.from + wanted * total;
    const past = (wanted - place(last.to)) * total;
    return last.to + (past < 0 ? (past / drawn) * length(last) : past);
  }

  return { place, momentAt, squeezed };
}
