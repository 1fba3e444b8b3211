import { indent } from "./plain.js";
import { style } from "./style.js";
import { widthOf } from "./width.js";
import { wrap } from "./wrap.js";

const GAP = "  ";
/** The least room in which a last column can be read. */
const READABLE = 20;

/** Cuts plain text to a width in terminal columns. */
export function fit(text: string, width: number): string {
  const head = text.slice(0, Math.max(0, width) * 4);
  if (head === text && widthOf(text) <= width) return text;
  let kept = "";
  let used = 0;
  for (const character of head) {
    used += widthOf(character);
    if (used >= width) break;
    kept += character;
  }
  return `${kept}…`;
}

/**
 * Aligns columns, and loses nothing: on a terminal the last column wraps, or goes below its row where there is no room.
 * With 0 columns each row is one line.
 */
export function table(rows: string[][], columns: number | undefined = process.stdout.columns): string {
  const lines = aligned(rows).map(({ start, last }) => {
    const room = columns ? columns - widthOf(start) : Infinity;
    if (last === "" || widthOf(last) <= room) return (start + last).trimEnd();
    const beside = wrap(last, Math.max(room, READABLE)).split("\n");
    if (beside.every((line) => widthOf(line) <= room)) return start + beside.join(`\n${" ".repeat(widthOf(start))}`);
    const margin = " ".repeat(Math.min(start.search(/\S|$/), 2 * GAP.length)) + GAP;
    return [start.trimEnd(), indent(wrap(last, columns - margin.length), margin)].filter(Boolean).join("\n");
  });
  return lines.join("\n");
}

/** One line to a row: on a terminal the last column, plain text, is cut to fit. */
export function briefTable(rows: string[][], columns: number | undefined = process.stdout.columns): string {
  const lines = aligned(rows).map(({ start, last }) => {
    const room = columns ? columns - widthOf(start) : Infinity;
    return (start + (room > 1 ? fit(last, room) : "")).trimEnd();
  });
  return lines.join("\n");
}

/** A brief table under a header. A narrow terminal goes without the `spare` columns, first to last, until it fits. */
export function listing(
  header: string[],
  rows: string[][],
  spare: string[],
  columns: number | undefined = process.stdout.columns,
): string {
  let all = [header, ...rows];
  for (const title of spare) {
    if (!columns || aligned(all).every(({ start, last }) => widthOf(start + fit(last, READABLE)) <= columns)) break;
    const at = all[0]?.indexOf(title);
    all = all.map((row) => row.filter((_, index) => index !== at));
  }
  return briefTable(all, columns).replace(/.*/, (titles) => style.bold(titles));
}

/** Each row's last cell, and the padded cells before it. A column that is empty in every row takes no room. */
function aligned(rows: string[][]): { start: string; last: string }[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, index) => {
      widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
    });
  }
  const padded = (cell: string, index: number) =>
    widths[index] ? cell + " ".repeat(widths[index] - widthOf(cell)) + GAP : "";
  return rows.map((row) => ({ start: row.slice(0, -1).map(padded).join(""), last: row.at(-1) ?? "" }));
}
