// A person's request reaches an executor that is at work through a file, and the reply comes back the same way.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type NextCommand, UserError } from "../../base/errors.js";
import { holderOf } from "../../base/lock.js";
import { ancestry } from "../../base/processes.js";
import { factsFor, type Request } from "../../engine/requests.js";
import { recordedGroups } from "./groups.js";
import type { Run } from "./run.js";

const POLL_MS = 25;

/** Records a person's request, or throws. The caller holds the run. */
export function recordRequest(run: Run, request: Request): void {
  const text = request.text && run.secrets.conceal(request.text);
  // A `resume` after a crash means "go on". It does not answer a question that the crash has only now raised.
  const unseen = new Set(run.journal.unlogged.flatMap((event) => (event.type === "asked" ? event.id : [])));
  for (const fact of factsFor(run.state, { ...request, text }, Date.now())) {
    if (fact.type !== "decided" || fact.choice !== "resume" || !unseen.has(fact.wait)) run.record(fact);
  }
}

/** A step must not decide on its own run. It is known by its environment, its ancestors or its process group. */
export function refuseOwnStep(run: Run): void {
  const { folder } = run.journal;
  const executor = holderOf(folder.lock)?.pid;
  const groups = new Set(recordedGroups(folder).map(({ pid }) => pid));
  const inside =
    run.environment.env.BATON_RUN === run.id ||
    ancestry().some(({ pid, group }) => (pid === executor && pid !== process.pid) || groups.has(group));
  if (inside)
    throw new UserError(`a step of run ${run.id} cannot decide on that run`, "Only a person can, from outside it.");
}

/** Says whether the executor took it. If it ended first, the caller records the request itself. */
export async function sendRequest(run: Run, request: Request): Promise<boolean> {
  const { folder } = run.journal;
  const name = `${Date.now()}-${randomBytes(4).toString("hex")}`;
  folder.write(`inbox/${name}`, JSON.stringify(request));
  try {
    for (;;) {
      const working = holderOf(folder.lock);
      const reply = folder.read(`replies/${name}`);
      if (reply !== "") {
        const { message, hint }: { message?: string; hint?: string | NextCommand } = JSON.parse(reply);
        if (message) throw new UserError(message, hint);
        return true;
      }
      if (!working) return false;
      await sleep(POLL_MS);
    }
  } finally {
    folder.remove(`inbox/${name}`);
    folder.remove(`replies/${name}`);
  }
}

export function answerRequests(run: Run): void {
  const { folder } = run.journal;
  for (const name of folder.list("inbox").sort()) {
    const text = folder.read(`inbox/${name}`);
    folder.remove(`inbox/${name}`);
    if (text === "") continue;
    let reply = {};
    try {
      recordRequest(run, JSON.parse(text));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      reply = { message: error.message, hint: error.next ?? error.hint };
    }
    run.journal.flush();
    folder.write(`replies/${name}`, JSON.stringify(reply));
  }
}
