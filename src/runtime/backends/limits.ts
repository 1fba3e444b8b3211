// When a rate limit or a quota ends, by what the vendor says.
import { Cron } from "croner";
import type { Fault } from "./faults.js";

const UNIT_SECONDS: Record<string, number> = { ms: 0.001, milli: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const AMOUNT = /(\d+(?:\.\d+)?) ?(ms|milli|[smhd])[a-z]*/gi;
const DELAY = /(?:try again|retry|resets?) (?:in|after) ((?:\d+(?:\.\d+)? ?[a-z]+[, ]*)+)|"retryDelay": ?"([\d.]+s)"/i;
/** As in "resets 4am (UTC)", "resets Jan 3, 4pm (Europe/Paris)" and "try again at Jan 3rd, 2099 4:10 AM". */
const CLOCK_TIME =
  /(?:try again at|resets?(?: at| on)?) (?:([a-z]{3})[a-z]* (\d\d?)(?:st|nd|rd|th)?,? (?:(\d{4}),? )?(?:at )?)?(\d\d?)(?::(\d\d))? ?([ap])m(?: \(([\w/+-]+)\))?/i;
/** Gemini's daily quotas end at midnight there, whatever delay the response names. */
const GEMINI_DAY = { pattern: "0 0 * * *", timezone: "America/Los_Angeles" };

/** How long the server wants to be left alone, if it says. */
export function secondsToWait({ headers = {}, message }: Fault, now: number): number | undefined {
  const header = (name: string) => [headers[name]].flat()[0] ?? "";
  const number = (text = "") => (/^\d+(\.\d+)?$/.test(text) ? Number(text) : Number.NaN);
  const until = (time: number) => (time - now) / 1000;
  // A subscription's reset is also named while it has quota left.
  const isSpent = !header("anthropic-ratelimit-unified-status").startsWith("allowed");
  const delay = DELAY.exec(message);
  const seconds = [
    /"quotaId": ?"\w*PerDay/.test(message) ? until(nextTime(GEMINI_DAY, now)) : Number.NaN,
    number(header("retry-after-ms")) / 1000,
    number(header("retry-after")),
    until(Date.parse(header("retry-after"))),
    isSpent ? until(number(header("anthropic-ratelimit-unified-reset")) * 1000) : Number.NaN,
    until(number(/(?:"resets_at": ?|limit reached\|)(\d{10})/.exec(message)?.[1]) * 1000),
    until(
      Date.parse(`${/regain access on (\d{4}-\d\d-\d\d at \d\d:\d\d) UTC/.exec(message)?.[1]?.replace(" at ", "T")}Z`),
    ),
    secondsIn(delay?.[1] ?? delay?.[2] ?? ""),
    until(clockTime(message, now)),
  ].find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}

function secondsIn(text: string): number {
  const parts = [...text.matchAll(AMOUNT)];
  const seconds = parts.map(([, amount, unit = ""]) => Number(amount) * (UNIT_SECONDS[unit.toLowerCase()] ?? 0));
  return parts.length > 0 ? seconds.reduce((a, b) => a + b) : Number.NaN;
}

/** With no zone it is this machine's time, since the CLI that printed it ran here. */
function clockTime(message: string, now: number): number {
  const [, month, day, year, hours, minute = "0", half = "", timezone] = CLOCK_TIME.exec(message) ?? [];
  if (hours === undefined) return Number.NaN;
  const hour = (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0);
  if (year) return Date.parse(`${month} ${day} ${year} ${hour}:${minute}`);
  // The time is given to the minute, so one that has only just passed is not tomorrow's.
  return nextTime({ pattern: `${Number(minute)} ${hour} ${day ?? "*"} ${month ?? "*"} *`, timezone }, now - 120_000);
}

function nextTime({ pattern, timezone }: { pattern: string; timezone?: string }, after: number): number {
  try {
    return new Cron(pattern, { timezone }).nextRun(new Date(after))?.getTime() ?? Number.NaN;
  } catch {
    return Number.NaN;
  }
}
