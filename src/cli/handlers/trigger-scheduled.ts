import { UsageError, UserError } from "../../base/errors.js";
import { listing } from "../../base/text/table.js";
import { openRepository } from "../../clients/git/repository.js";
import { listRuns } from "../../runtime/journal/listing.js";
import { Held } from "../../runtime/journal/run-lock.js";
import { openProject } from "../../workflow/project/project.js";
import { loadCandidates } from "../../workflow/triggers/candidates.js";
import { scheduledRunId, timetable } from "../../workflow/triggers/schedule.js";
import type { Handler } from "../define.js";
import { durationFlag } from "../flags.js";
import { type LaunchOptions, launch } from "../launch.js";
import { Launches } from "../launches.js";

interface Options extends LaunchOptions {
  within?: string;
  now?: string;
  dryRun?: boolean;
}

type State = "due" | "started" | "already_started" | "too_late" | "refused" | "not_due";

export const triggerScheduled: Handler<Options> = async (_, options) => {
  const within = (durationFlag("--within", options.within) ?? Infinity) * 1000;
  const fixedNow = options.now === undefined ? undefined : timeFlag(options.now);
  const project = await openProject();
  const { candidates, broken } = loadCandidates(project, { listeningOnly: true });
  const launches = new Launches();
  // A broken file may hold a schedule, and nobody is watching to see a warning.
  for (const entry of broken)
    launches.refuse(entry, new UserError("it is not valid", `See why: baton validate ${entry}`));

  const schedules: { workflow: string; due?: Date; next?: Date; run?: string; state: State }[] = [];
  for (const loaded of candidates) {
    const { name, triggers } = loaded.workflow;
    if (launches.stopped || !triggers.some(({ type }) => type === "cron")) continue;
    // Read anew for each, since the run before it may have taken hours.
    const now = fixedNow ?? new Date();
    const { due, next } = timetable(triggers, now);
    const id = due && scheduledRunId(name, due);
    const start = () =>
      launch(project, loaded, {}, { ...options, yes: true }, { id, origin: { trigger: "cron" } }).catch(unlessHeld);
    const decide = async (): Promise<State> => {
      if (!due) return "not_due";
      if ((await listRuns(await openRepository(project.root), name)).some(({ run }) => run === id))
        return "already_started";
      if (now.getTime() - due.getTime() > within) return "too_late";
      if (options.dryRun) return "due";
      if (await launches.attempt(name, start)) return "started";
      return launches.isRefused(name) ? "refused" : "already_started";
    };
    const state = await decide();
    schedules.push({ workflow: name, due, next, run: state.endsWith("started") ? id : undefined, state });
  }

  const shown = (time?: Date) => (time ? `${time.toISOString().slice(0, 16)}Z` : "never");
  const rows = schedules.map(({ workflow, due, next, state }) => [
    workflow,
    shown(due),
    shown(next),
    state.replace("_", " "),
  ]);
  const text =
    rows.length > 0
      ? listing(["Workflow", "Due", "Next", "State"], rows, ["Due", "Next"])
      : "No workflow has a schedule.";
  return launches.reply({ schedules }, text);
};

/** Another call is running this very due time. */
function unlessHeld(error: unknown): undefined {
  if (error instanceof Held) return undefined;
  throw error;
}

function timeFlag(text: string): Date {
  const time = new Date(text);
  if (/^\d{4}-\d\d-\d\d[T ]\d/.test(text) && !Number.isNaN(time.getTime())) return time;
  throw new UsageError(`--now takes a time such as 2027-01-04T08:00Z, not "${text}"`);
}
