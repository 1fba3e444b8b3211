import { expect, test } from "vitest";
import { timetable } from "../../../src/workflow/triggers/schedule.js";

test.each([
  ["0 8 * * *", undefined, "2027-01-04T08:00:00Z", "2027-01-04T08:00", "2027-01-05T08:00"],
  ["0 8 * * *", undefined, "2027-01-04T07:59:59.999Z", "2027-01-03T08:00", "2027-01-04T08:00"],
  ["0 8 * * *", "Asia/Shanghai", "2027-01-04T01:00:00Z", "2027-01-04T00:00", "2027-01-05T00:00"],
  ["0/15 * * * *", undefined, "2027-01-04T08:44:00Z", "2027-01-04T08:30", "2027-01-04T08:45"],
  ["0 0 29 2 *", undefined, "2027-01-04T00:00:00Z", "2024-02-29T00:00", "2028-02-29T00:00"],
  // New York's 01:30 comes twice on 7 November 2027, and its 02:30 never on 14 March.
  ["30 1 * * *", "America/New_York", "2027-11-07T06:45:00Z", "2027-11-07T05:30", "2027-11-08T06:30"],
  ["30 2 * * *", "America/New_York", "2027-03-14T12:00:00Z", "2027-03-14T07:00", "2027-03-15T06:30"],
])("%s in %s at %s", (schedule, timezone, now, due, next) => {
  expect(timetable([{ type: "cron", schedule, timezone }], new Date(now))).toEqual({
    due: new Date(`${due}Z`),
    next: new Date(`${next}Z`),
  });
});

test("several schedules make one timetable", () => {
  const triggers = ["0 6 * * *", "0 9 * * *", "0 18 * * *"].map((schedule) => ({ type: "cron", schedule }));
  expect(timetable(triggers, new Date("2027-01-04T12:00Z"))).toEqual({
    due: new Date("2027-01-04T09:00Z"),
    next: new Date("2027-01-04T18:00Z"),
  });
});
