// Things done by hand at a regular time. Times are those of this machine's clock.
import { type Activity, groupBy } from "./activity.js";

export interface Rhythm {
  /** Five-field cron. */
  schedule: string;
  /** "every day at 08:00" */
  words: string;
  /** The occurrences that kept to it, one a day. */
  onTime: Activity[];
  confidence: number;
}

const DAY_NAMES = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];
const DAY = 1440;
/** Minutes within which two times of day are the same time. */
const WINDOW = 30;
/** People work some ten hours a day, so their times bunch by that much with no habit at all. */
const WORKING_DAY = 600;
const CHANCE = 0.01;
const LEAST_DAYS = 3;
/** The share of the days that a schedule names on which the job must have been done. */
const LEAST_KEPT = 0.7;

/** `occurrences` are oldest first. */
export function rhythmOf(occurrences: Activity[]): Rhythm | undefined {
  let onTime: Activity[] = [];
  let opens = 0;
  const minutes = occurrences.map(minuteOf);
  const after = (minute: number, start: number) => (minute - start + DAY) % DAY;
  for (const start of new Set(minutes)) {
    const within = occurrences.filter((_, index) => after(minutes[index] ?? 0, start) <= WINDOW);
    // A window may span midnight, so days are counted from its middle.
    const daily = [...new Map(within.map((activity) => [dayOf(activity, start + WINDOW / 2), activity])).values()];
    if (daily.length > onTime.length) [onTime, opens] = [daily, start];
  }
  if (onTime.length < LEAST_DAYS || chanceOfBunching(onTime.length, occurrences.length) > CHANCE) return undefined;

  const minute = roundestTime(onTime.map((activity) => opens + after(minuteOf(activity), opens))) % DAY;
  const calendar = calendarOf(onTime.map((activity) => dayOf(activity, minute)));
  if (!calendar) return undefined;
  const [hour, past] = [Math.floor(minute / 60), minute % 60];
  return {
    schedule: `${past} ${hour} * * ${calendar.field}`,
    words: `${calendar.words} at ${[hour, past].map((part) => String(part).padStart(2, "0")).join(":")}`,
    onTime,
    confidence: (calendar.kept * onTime.length) / (onTime.length + 1),
  };
}

function minuteOf({ at }: Activity): number {
  const date = new Date(at);
  return date.getHours() * 60 + date.getMinutes();
}

/** The number of the day whose `minute` is nearest, counted from 1970. */
function dayOf({ at }: Activity, minute: number): number {
  return Math.round((at / 60_000 - new Date(at).getTimezoneOffset() - minute) / DAY);
}

/** An upper bound on the chance that `bunched` of `all` times spread over a working day fall in one window. */
function chanceOfBunching(bunched: number, all: number): number {
  let logChance = Math.log(all);
  for (let more = 1; more < bunched; more++) logChance += Math.log((((all - more) / more) * WINDOW) / WORKING_DAY);
  return Math.exp(logChance);
}

/** Someone who starts at 08:02, 08:06 and 08:11 means 08:00. */
function roundestTime(minutes: number[]): number {
  const sorted = minutes.toSorted((one, other) => one - other);
  const [first = 0, middle = 0, last = 0] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  const rounded = [60, 30, 15, 5].map((unit) => Math.round(middle / unit) * unit);
  return rounded.find((minute) => minute >= first - 5 && minute <= last + 5) ?? middle;
}

/** The days of the week that fit best, and the share of them that were kept. */
function calendarOf(days: number[]): { field: string; words: string; kept: number } | undefined {
  const weekday = (day: number) => (day + 4) % 7;
  const first = Math.min(...days);
  const span = Array.from({ length: Math.max(...days) - first + 1 }, (_, index) => first + index);
  const usual = groupBy(days, weekday)
    .flatMap((same) => (same.length > 1 ? weekday(same[0] ?? 0) : []))
    .sort();
  const calendars = [
    { field: "*", words: "every day", weekdays: [0, 1, 2, 3, 4, 5, 6] },
    { field: "1-5", words: "every weekday", weekdays: [1, 2, 3, 4, 5] },
  ];
  if (usual.length <= 4) {
    calendars.push({
      field: usual.join(),
      words: `every ${usual.map((day) => DAY_NAMES[day]).join(", ")}`,
      weekdays: usual,
    });
  }
  const [best] = calendars
    .map(({ weekdays, ...calendar }) => {
      const named = span.filter((day) => weekdays.includes(weekday(day)));
      // Days that it names and were missed count against it, and so do days that it leaves out.
      const kept = named.filter((day) => days.includes(day)).length / new Set([...named, ...days]).size;
      return { ...calendar, kept };
    })
    .sort((one, other) => other.kept - one.kept);
  return best && best.kept >= LEAST_KEPT ? best : undefined;
}
