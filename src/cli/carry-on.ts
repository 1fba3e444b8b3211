// Drives a run from a terminal or a pipe: progress, Ctrl-C, and questions asked in place.

import { constants } from "node:os";
import { drive } from "../runtime/executor/drive.js";
import type { ExecutorOptions } from "../runtime/executor/options.js";
import { recordRequest } from "../runtime/journal/inbox.js";
import { openGates } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { canAsk } from "./ask.js";
import type { CommonOptions, Reply } from "./define.js";
import { numberFlag } from "./flags.js";
import { githubSteps } from "./github-steps.js";
import { tell } from "./notes.js";
import { notifyFromHere } from "./notices.js";
import { Progress } from "./progress.js";
import { localPerson, runReply } from "./session.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface DriveOptions extends CommonOptions {
  jobs?: string;
  wait?: boolean;
  takeOver?: boolean;
  verbose?: boolean;
}

export function queueing({ wait }: DriveOptions): ExecutorOptions["onQueued"] {
  let told: string | undefined;
  const onQueued = (holder: string) => {
    if (holder !== told) tell(`Waiting for ${holder}`);
    told = holder;
  };
  return wait ? onQueued : undefined;
}

export async function carryOn(
  run: Run,
  options: DriveOptions,
  first: Pick<ExecutorOptions, "onClaim" | "hasCheckout"> = {},
): Promise<Reply> {
  for (let more = first; ; ) {
    const signal = await driveOnce(run, options, more);
    await notifyFromHere(run);
    if (run.state.start.driver === "host") return (await import("./host-reply.js")).hostReply(run);
    const reply = runReply(run, options);
    if (signal && !run.state.end) return { ...reply, exitCode: 128 + constants.signals[signal] };
    const [wait] = reply.json.waiting;
    if (!wait || wait.kind === "interrupted" || options.yes || options.json || !canAsk()) return reply;
    // GitHub is asking its reviewers.
    if (openGates(run).length > 0 && !options.takeOver) return reply;
    const request = await (await import("./ask-in-place.js")).askInPlace(run.state, wait);
    if (!request) return reply;
    const by = await localPerson(run.environment.repo.root);
    more = { ...first, onClaim: () => recordRequest(run, { ...request, by }) };
  }
}

/** Gives the signal that cut it short, if one did. */
async function driveOnce(
  run: Run,
  options: DriveOptions,
  more: ExecutorOptions,
): Promise<(typeof SIGNALS)[number] | undefined> {
  const jobs = numberFlag("--jobs", options.jobs, { least: 1 });
  const progress = new Progress(run, options.verbose === true);
  const stop = new AbortController();
  const onSignal = (signal: NodeJS.Signals) => {
    if (!stop.signal.aborted) progress.print("Stopping the steps. The run can be resumed.");
    stop.abort(signal);
  };
  // Until it has the run there is nothing to tidy, and a signal ends the process as usual.
  const onClaim = async () => {
    await more.onClaim?.();
    for (const signal of SIGNALS) process.off(signal, onSignal).on(signal, onSignal);
  };
  const host: ExecutorOptions = {
    jobs,
    takeOver: options.takeOver,
    onQueued: queueing(options),
    signal: stop.signal,
    ...progress.callbacks,
    ...githubSteps(run),
    ...more,
    onClaim,
  };
  try {
    await (run.state.start.driver === "host"
      ? (await import("../runtime/executor/hosted.js")).advance(run, host)
      : drive(run, host));
  } finally {
    progress.stop();
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
  return stop.signal.reason;
}
