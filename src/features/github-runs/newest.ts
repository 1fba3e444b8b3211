// Keeps an older run from following a newer one: through a pull request's checks, or through a gate.
import type { Instance } from "../../engine/state.js";
import { markOf } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import type { Gate } from "../../workflow/plan/jobs.js";
import type { JobContext } from "./job.js";
import { changeEntries } from "./records.js";

/** The newest of a workflow's runs to have reached a point. */
interface Entry {
  point: string;
  run: string;
  startedAt: number;
  commit?: string;
}

type Rival = Entry & { isNewer: boolean };

/** For a run that checks a pull request, the run that was the last to check another commit of it. */
export async function rivalOnPull(context: JobContext, run: Run): Promise<Rival | undefined> {
  const { trigger, subject } = run.state.start.origin;
  const commit = markOf(run, "github/commit");
  const rival = trigger === "pull_request" && commit ? await reach(context, run, `checks ${subject}`) : undefined;
  return rival?.commit === commit ? undefined : rival;
}

/** Records that the run passes the gate that it is at, or last passed. If a newer run has, gives that as a reason. */
export async function passGate(context: JobContext, run: Run, gate: Gate | undefined): Promise<string | undefined> {
  const { waits, instances } = run.state;
  const approved = waits.findLast(({ kind, decision }) => kind === "approve" && decision?.choice === "approve");
  const step = gate?.step ?? (approved && instances.get(approved.key)?.path);
  const rival = step ? await reachGate(context, run, step) : undefined;
  return rival?.isNewer ? `the gate ${step} stays shut: the newer run ${rival.run} has passed it` : undefined;
}

/** A run whose `when` waived a gate is past it too. */
export async function recordWaivers(context: JobContext, run: Run): Promise<void> {
  const isWaived = ({ step, end }: Instance) => step.action.type === "approve" && step.when && end?.skip === "when";
  const paths = new Set([...run.state.instances.values()].filter(isWaived).map(({ path }) => path));
  for (const path of paths) await reachGate(context, run, path);
}

async function reachGate(context: JobContext, run: Run, step: string): Promise<Rival | undefined> {
  const { subject = run.id, trigger, issue } = run.state.start.origin;
  // Two mails are two matters, though both runs are on the default branch.
  if (issue === undefined && !markOf(run, "github/commit") && !["manual", "cron", "release"].includes(trigger))
    return undefined;
  // Each version has a tag of its own.
  return reach(context, run, `gate ${step} ${subject.startsWith("tag/") ? "tag" : subject}`);
}

/** Records the run at `point`, unless a newer one is there. Gives the other run that was there, if any. */
async function reach(context: JobContext, run: Run, point: string): Promise<Rival | undefined> {
  const { workflow, start } = run.state;
  const ours: Entry = { point, run: run.id, startedAt: start.at, commit: markOf(run, "github/commit") };
  let other: Entry | undefined;
  await changeEntries<Entry>(context, `refs/baton/newest/${workflow.name}`, (entries) => {
    const found = entries.find((entry) => entry.point === point);
    if (found?.run === run.id) return entries;
    other = found;
    return found && isNewer(found, ours) ? entries : [...entries.filter((entry) => entry !== found), ours];
  });
  return other && { ...other, isNewer: isNewer(other, ours) };
}

/** GitHub numbers Actions runs in the order of their events, and may start their jobs in another. */
function isNewer(one: Entry, other: Entry): boolean {
  const [a, b] = [one, other].map(({ run }) => Number(/^gh-(\d+)$/.exec(run)?.[1]));
  return a && b ? a > b : one.startedAt > other.startedAt;
}
