// When a schedule was last due, and the one run that answers it.
import { Cron } from "croner";
import type { Trigger } from "../language/model.js";

export interface Timetable {
  /** The latest due time up to now. Earlier ones that were missed are not made up. */
  due?: Date;
  next?: Date;
}

/** Over all of a workflow's schedules. As on GitHub, one with no time zone is in UTC. */
export function timetable(triggers: Trigger[], now: Date): Timetable {
  const crons = triggers.flatMap((trigger) =>
    trigger.type === "cron"
      ? new Cron(trigger.schedule, { timezone: trigger.timezone ?? "UTC", sloppyRanges: true })
      : [],
  );
  const inOrder = (dates: Date[]) => dates.sort((one, other) => one.getTime() - other.getTime());
  return {
    due: inOrder(crons.flatMap((cron) => cron.previousRuns(1, new Date(now.getTime() + 1)))).at(-1),
    next: inOrder(crons.flatMap((cron) => cron.nextRun(now) ?? []))[0],
  };
}

/** The same for every caller, so only one of them can create the run. It sorts among other ids by its time. */
export function scheduledRunId(workflow: string, due: Date): string {
  const time = due.toISOString().replace(/^\d\d|[-:]|\..*/g, "");
  return `${time.replace("T", "-")}-${workflow}`;
}
