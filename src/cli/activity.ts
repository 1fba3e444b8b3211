// A line on the terminal that says what a slow command is doing.

import { oneLine } from "../base/text/plain.js";
import { progressStyle as colours } from "../base/text/style.js";
import { fit } from "../base/text/table.js";

export const REDRAW_MS = 120;
const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";

let timer: NodeJS.Timeout | undefined;

export function canRedraw(): boolean {
  return process.stderr.isTTY === true && process.env.TERM !== "dumb";
}

export function spinner(): string {
  return colours.cyan(SPINNER[Math.floor(Date.now() / REDRAW_MS) % SPINNER.length]);
}

/** Shows `label` until the work is done, or something else is said. */
export async function during<Result>(label: string, work: () => Promise<Result>): Promise<Result> {
  if (!canRedraw()) return work();
  endActivity();
  process.stderr.write(`${spinner()} ${fit(oneLine(label), (process.stderr.columns || 80) - 4)} `);
  // Only the first cell is redrawn, so a question that ssh puts on this line can be read.
  timer = setInterval(() => process.stderr.write(`\x1b7\r${spinner()}\x1b8`), REDRAW_MS).unref();
  try {
    return await work();
  } finally {
    endActivity();
  }
}

export function endActivity(): void {
  if (timer) process.stderr.write("\r\x1b[K");
  clearInterval(timer);
  timer = undefined;
}
