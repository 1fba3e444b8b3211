// `baton logs -f`: each attempt's activity as it comes, until the run ends or waits.
import { setTimeout as sleep } from "node:timers/promises";
import { printable } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import { statusOf } from "../engine/state.js";
import { LiveReader } from "../runtime/activity/live-file.js";
import { readOn } from "../runtime/activity/read.js";
import type { Run } from "../runtime/journal/run.js";
import { localExecutors } from "../runtime/journal/run-lock.js";
import { transcriptOf } from "./activity-text.js";
import { type LoggedAttempt, logEntry, logHeading, logText, statusOfResult } from "./run-logs.js";

const POLL_MS = 100;
/** Looking at the journal runs git, so it is done at every third poll. */
const POLLS_FOR_EACH_RELOAD = 3;

/** Gives whole lines. A heading says whose they are, whenever that changes. */
export async function* followLogs(run: Run, attempts: () => LoggedAttempt[], isDone: () => boolean) {
  const readers = new Map<string, LiveReader | "ended">();
  let speaking: string | undefined;

  function* news(attempt: LoggedAttempt): Generator<string> {
    const id = `${attempt.key} ${attempt.attempt}`;
    const reader = readers.get(id) ?? new LiveReader(run.journal.folder, attempt);
    if (reader === "ended") return;
    const { result } = attempt;
    const isFollowed = !result || reader.isFound;
    const text = isFollowed ? printable(transcriptOf(readOn(reader).filter(({ kind }) => kind !== "command"))) : "";
    const isNew = !readers.has(id) && !result;
    readers.set(id, result ? "ended" : reader);
    if (isNew || (text !== "" && speaking !== id)) yield logHeading(attempt, "running");
    if (isNew || text !== "" || result) speaking = id;
    if (text !== "") yield text;
    if (!result) return;
    reader.close();
    if (!isFollowed) yield logText(logEntry(run, attempt));
    else yield logHeading(attempt, statusOfResult(result)) + printable(result.error ? ` ${result.error.message}` : "");
  }

  let known = attempts();
  const reload = async () => {
    await run.reload();
    known = attempts();
  };
  const hasOtherExecutor = () => run.state.executors.size > localExecutors(run).length;
  for (let poll = 1; ; poll++) {
    // One of this clone's that has ended since the last look at the journal would seem to be another's.
    const seemsElsewhere = hasOtherExecutor();
    if (seemsElsewhere) await reload();
    const status = statusOf(run.state);
    const isElsewhere = status === "running" && seemsElsewhere && hasOtherExecutor();
    const isLast = status !== "running" || isElsewhere || isDone();
    for (const attempt of known) yield* news(attempt);
    if (isLast) {
      if (status === "paused" || status === "escalated") yield style.dim(`The run waits: baton status ${run.id}`);
      if (isElsewhere) yield style.dim("The run is at work on another machine. Fetch its ended steps: baton sync");
      return;
    }
    await sleep(POLL_MS);
    if (poll % POLLS_FOR_EACH_RELOAD === 0) await reload();
  }
}
