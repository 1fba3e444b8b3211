import { UsageError, UserError } from "../../base/errors.js";
import { listing } from "../../base/text/table.js";
import { openRepository } from "../../clients/git/repository.js";
import { listRuns, openRun } from "../../runtime/api.js";
import { RunFolder } from "../../runtime/journal/folder.js";
import { readLocalWorkspace } from "../../runtime/journal/local-workspace.js";
import { Held } from "../../runtime/journal/run-lock.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { loadCandidates } from "../../workflow/triggers/candidates.js";
import { scheduledRunId, timetable } from "../../workflow/triggers/schedule.js";
import { carryOn } from "../carry-on.js";
import { crontabLine } from "../crontab.js";
import type { Handler } from "../define.js";
import { durationFlag } from "../flags.js";
import { type LaunchOptions, launch } from "../launch.js";
import { Launches } from "../launches.js";
import { localEnvironment } from "../session.js";

interface Options extends LaunchOptions {
  within?: string;
  now?: string;
  dryRun?: boolean;
  crontab?: boolean;
}

type State = "due" | "started" | "already_started" | "too_late" | "refused" | "not_due";

export const triggerScheduled: Handler<Options> = async (_, options) => {
  const within = (durationFlag("--within", options.within) ?? Infinity) * 1000;
  const fixedNow = options.now === undefined ? undefined : timeFlag(options.now);
  const project = await openProject();
  if (options.crontab) {
    const line = crontabLine(project.root, options.within);
    return { json: { crontab: line }, text: line };
  }
  const { candidates, broken } = loadCandidates(project, { listeningOnly: true });
  const launches = new Launches();
  // A broken file may hold a schedule, and nobody is watching to see a warning.
  for (const entry of broken)
    launches.refuse(entry, new UserError("it is not valid", `See why: baton validate ${entry}`));

  const driving = { ...options, yes: true, agrees: options.yes === true, unattended: true, wait: true };
  const resumed = await resumeParked(project, driving, launches, fixedNow);

  const schedules: { workflow: string; due?: Date; next?: Date; run?: string; state: State }[] = [];
  for (const loaded of candidates) {
    const { name, triggers } = loaded.workflow;
    if (launches.stopped || !triggers.some(({ type }) => type === "cron")) continue;
    // Read anew for each, since the run before it may have taken hours.
    const now = fixedNow ?? new Date();
    const { due, next } = timetable(triggers, now);
    const id = due && scheduledRunId(name, due);
    const start = () => launch(project, loaded, {}, driving, { id, origin: { trigger: "cron" } }).catch(unlessHeld);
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
  const parked = resumed.map((run) => `The quota of run ${run} is due back.`);
  return launches.reply({ schedules, resumed }, [...parked, text].join("\n"));
};

/** Goes on with this clone's runs whose quota is due back, and gives their ids. */
async function resumeParked(
  project: Project,
  options: Options,
  launches: Launches,
  now = new Date(),
): Promise<string[]> {
  const environment = await localEnvironment(project);
  const due = (await listRuns(environment.repo)).filter(
    ({ run, status, waiting, marks }) =>
      status !== "running" &&
      waiting.some(({ kind, deadline = "" }) => kind === "quota" && Date.parse(deadline) <= now.getTime()) &&
      // The sweep looks after runs on GitHub, and a run that was only fetched is its own clone's.
      !marks["github/home"] &&
      readLocalWorkspace(new RunFolder(environment.repo, run)) !== undefined,
  );
  for (const { workflow, run: id } of options.dryRun ? [] : due.toReversed()) {
    if (launches.stopped) break;
    await launches.attempt(`${workflow}/${id}`, async () => {
      const run = await openRun(environment, id);
      return carryOn(run, options, { onClaim: () => run.scheduler.releaseQuotas(now.getTime()) }).catch(unlessHeld);
    });
  }
  return due.map(({ run }) => run);
}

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
