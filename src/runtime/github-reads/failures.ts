// The failing part of each failed job's log.
import { count, number } from "../../base/text/amounts.js";
import { clip } from "../../base/text/markdown.js";
import { oneLine, printable } from "../../base/text/plain.js";
import { failedJobs, logOf } from "../../clients/github/job-logs.js";
import { type Reader, VALUE_LIMIT } from "./text.js";

const MOST_LOGS = 10;
const LAST_LINES = 120;
const MOST_SIGNS = 60;
const LONGEST_LINE = 400;
const TIMESTAMP = /^\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;
/** A test runner names a failure when it happens, which may be long before its summary. */
const SIGN = /\b(FAIL(ED|URE)?|not ok|panic(ked)?|Traceback|ERROR)\b|(Error|Exception|\berror(\[\w+\]| \w+)?):|[✖✗×]/;
/** What follows a step's last error is the job's clean-up. */
const ERROR = "##[error]";
const LINES_AFTER_SIGN = 4;

interface Line {
  at: number;
  text: string;
}

/** Empty if no job failed. */
export async function failuresText(reader: Reader, runs: number[]): Promise<string> {
  const jobs = [];
  for (const run of runs) jobs.push(...(await failedJobs(reader.github, run)));
  const limit = VALUE_LIMIT / Math.min(jobs.length, MOST_LOGS);
  const blocks: string[] = [];
  for (const [index, { id, name, step, url }] of jobs.entries()) {
    const log = index < MOST_LOGS ? await logOf(reader.github, id) : undefined;
    const missing =
      index < MOST_LOGS ? "[GitHub has no log of it.]" : `[Cut: only ${count(MOST_LOGS, "log")} are read.]`;
    const part = log ? clip(await failingPart(log, reader.redact), limit) : missing;
    blocks.push(
      `## Job ${oneLine(name)}${step ? `, step ${oneLine(step)}` : ""}\n${url}\n${part.replace(/^/gm, "    ")}`,
    );
  }
  return blocks.join("\n\n");
}

/** The lines that lead up to the last error, after the first signs of failure. Only these are held in memory. */
async function failingPart(log: AsyncIterable<string>, redact: (text: string) => string): Promise<string> {
  const signs: Line[] = [];
  let recent: Line[] = [];
  let beforeError: Line[] | undefined;
  let total = 0;
  let following = 0;
  for await (const text of log) {
    const line = { at: ++total, text };
    recent.push(line);
    if (recent.length === 2 * LAST_LINES) recent = recent.slice(LAST_LINES);
    const start = text.slice(0, LONGEST_LINE);
    if (start.includes(ERROR)) beforeError = recent.slice(-LAST_LINES);
    if (signs.length === MOST_SIGNS) continue;
    if (start.includes(ERROR)) following = 1;
    else if (SIGN.test(printable(start))) following = LINES_AFTER_SIGN + 1;
    if (following-- > 0) signs.push(line);
  }
  const kept = [...new Set([...signs, ...(beforeError ?? recent.slice(-LAST_LINES))])].sort((a, b) => a.at - b.at);
  const gap = (lines: number) => (lines > 0 ? [`[Cut: ${count(lines, "line")}.]`] : []);
  const shown = kept.flatMap(({ at, text }, index) => {
    const whole = redact(printable(text.replace(TIMESTAMP, "")));
    const rest = whole.length > LONGEST_LINE ? ` [Cut: ${number(whole.length - LONGEST_LINE)} characters.]` : "";
    return [...gap(at - (kept[index - 1]?.at ?? 0) - 1), whole.slice(0, LONGEST_LINE) + rest];
  });
  return [...shown, ...gap(total - (kept.at(-1)?.at ?? 0))].join("\n");
}
