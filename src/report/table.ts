import { widthOf } from "./width.js";

const GAP = "  ";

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

/** Aligns columns, counting a Chinese character as two. On a terminal the last column, plain text, is cut to fit. */
export function table(rows: string[][], columns: number | undefined = process.stdout.columns): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, index) => {
      widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
    });
  }
  return rows
    .map((row) => {
      const cells = row.slice(0, -1).map((cell, index) => cell + " ".repeat((widths[index] ?? 0) - widthOf(cell)));
      const start = cells.map((cell) => cell + GAP).join("");
      const last = row.at(-1) ?? "";
      return (start + (columns ? fit(last, Math.max(12, columns - widthOf(start))) : last)).trimEnd();
    })
    .join("\n");
}
