// Drives a run from a terminal or a pipe: progress, Ctrl-C, and questions asked in place.

import { constants } from "node:os";
import { nextReset } from "../engine/quota.js";
import type { WaitJson } from "../report/run-json.js";
import { type Decision, decideRun, endsRun, resumeRun } from "../runtime/api.js";
import type { ExecutorOptions } from "../runtime/executor/options.js";
import { openGates } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { NoSandbox } from "../runtime/sandbox/availability.js";
import { adoptedText } from "./adoption.js";
import { canAsk } from "./ask.js";
import { askAboutOwnCommits, type ConsentOptions } from "./consent.js";
import { EXIT, type Reply } from "./define.js";
import { numberFlag } from "./flags.js";
import { githubSteps } from "./github-steps.js";
import type { Told } from "./host-reply.js";
import { askingAboutSandbox } from "./no-sandbox.js";
import { tell } from "./notes.js";
import { notifyFromHere } from "./notices.js";
import { Progress } from "./progress.js";
import { waitForReset } from "./quota-wait.js";
import { localPerson, runReply } from "./session.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface DriveOptions extends ConsentOptions {
  jobs?: string;
  wait?: boolean;
  takeOver?: boolean;
  verbose?: boolean;
  /** Nobody waits with a run that parks: a later call goes on with it. */
  unattended?: boolean;
  /** Its questions are not put to the terminal. */
  asksLater?: boolean;
}

export function queueing({ wait }: DriveOptions): ExecutorOptions["onQueued"] {
  let told: string | undefined;
  const onQueued = (holder: string) => {
    if (holder !== told) tell(`Waiting for ${holder}`);
    told = holder;
  };
  return wait ? onQueued : undefined;
}

interface Continuation extends Pick<ExecutorOptions, "hasCheckout" | "onClaim" | "onStart"> {
  /** Made first. */
  decision?: Decision;
  /** What a host agent knew before its command. Unless given, all that has happened. */
  told?: Told;
}

export async function carryOn(run: Run, options: DriveOptions, first: Continuation = {}): Promise<Reply> {
  return outlastQuotas(run, options, await driveAndAsk(run, options, first));
}

/** Goes on after each reset of a spent quota, in a terminal or with `--wait`. It holds no lock meanwhile. */
export async function outlastQuotas(run: Run, options: DriveOptions, stopped: Reply): Promise<Reply> {
  const waits = !options.unattended && (options.wait || (!options.json && canAsk()));
  let reply = stopped;
  while (waits && reply.exitCode === EXIT.waiting && nextReset(run.state) !== undefined) {
    if (!(await waitForReset(run))) return runReply(run, options);
    reply = await driveAndAsk(run, { ...options, wait: true }, {});
  }
  return reply;
}

/** Where a run has stopped, with the question for the terminal if there is one. */
interface Stop {
  reply: Reply;
  wait?: WaitJson;
}

export async function driveAndAsk(run: Run, options: DriveOptions, first: Continuation): Promise<Reply> {
  return askAndGoOn(run, options, await driveToStop(run, options, first));
}

export async function driveToStop(run: Run, options: DriveOptions, first: Continuation): Promise<Stop> {
  if (!first.decision || !endsRun(first.decision)) await askAboutOwnCommits(run, options);
  return nextStop(run, options, first);
}

async function nextStop(run: Run, options: DriveOptions, first: Continuation): Promise<Stop> {
  const host = run.state.start.driver === "host" ? await import("./host-reply.js") : undefined;
  const told = first.told ?? host?.toldSoFar(run);
  const { signal, isHandedOver } = await askingAboutSandbox(options, () => driveOnce(run, options, first));
  if (isHandedOver) {
    tell("Recorded. The executor that has the run goes on with it.");
    return { reply: runReply(run, options) };
  }
  await notifyFromHere(run);
  if (host) return { reply: await host.hostReply(run, told) };
  const reply = runReply(run, options);
  if (signal && !run.state.end) return { reply: { ...reply, exitCode: 128 + constants.signals[signal] } };
  const wait = reply.json.waiting.find(({ kind }) => kind !== "quota");
  if (wait?.kind === "interrupted" || options.yes || options.json || options.asksLater || !canAsk()) return { reply };
  // GitHub is asking its reviewers.
  return openGates(run).length > 0 && !options.takeOver ? { reply } : { reply, wait };
}

/** Call it with no lock held: the question may stay open for hours, and be answered from elsewhere. */
export async function askAndGoOn(run: Run, options: DriveOptions, { reply, wait }: Stop): Promise<Reply> {
  const request = wait && (await (await import("./ask-in-place.js")).askInPlace(run, wait));
  if (!request) return reply;
  const by = await localPerson(run.environment.repo.root);
  const decision = { ...request, by, takeOver: options.takeOver };
  return askAndGoOn(run, options, await nextStop(run, options, { decision }));
}

/** Gives the signal that cut it short, if one did. */
async function driveOnce(
  run: Run,
  options: DriveOptions,
  { decision, hasCheckout, onClaim: withClaim, onStart }: Continuation,
): Promise<{ signal?: (typeof SIGNALS)[number]; isHandedOver: boolean }> {
  const jobs = numberFlag("--jobs", options.jobs, { least: 1 });
  const progress = new Progress(run, options.verbose === true);
  const stop = new AbortController();
  const onSignal = (signal: NodeJS.Signals) => {
    if (!stop.signal.aborted) progress.print("Stopping the steps. The run can be resumed.");
    stop.abort(signal);
  };
  // Until it has the run there is nothing to tidy, and a signal ends the process as usual.
  const onClaim = () => {
    for (const signal of SIGNALS) process.off(signal, onSignal).on(signal, onSignal);
    return withClaim?.();
  };
  const executor: ExecutorOptions = {
    jobs,
    takeOver: options.takeOver,
    onQueued: queueing(options),
    signal: stop.signal,
    ...progress.callbacks,
    ...githubSteps(run),
    hasCheckout,
    onClaim,
    onStart,
  };
  const onAdopted = (changed: string[]) => progress.print(adoptedText(run, changed));
  try {
    const outcome = await (decision ? decideRun(run, decision, { executor, onAdopted }) : resumeRun(run, executor));
    return { signal: stop.signal.reason, isHandedOver: outcome === "handed-over" };
  } catch (error) {
    // Progress has shown it as made.
    if (decision && error instanceof NoSandbox)
      progress.print("Your decision is not recorded, and the run is as it was.");
    throw error;
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}
