// Who may start a run, and how often.

import { UserError } from "../../base/errors.js";
import { readCommit } from "../../clients/git/facts.js";
import { RUNNER_IDENTITY } from "../../clients/git/publish.js";
import { fetchCommits } from "../../clients/git/remote-branch.js";
import { ACTIONS_BOT, isMarked, loginOf } from "../../clients/github/comments.js";
import { canWrite, isAmong } from "../../clients/github/people.js";
import type { Allow, Json, Workflow } from "../../workflow/language/model.js";
import { matchEvent } from "../../workflow/triggers/events.js";
import { matchKeyword } from "../../workflow/triggers/keyword.js";
import { checkedCommit, senderOf } from "./event.js";
import { type JobContext, orWarn } from "./job.js";
import { changeEntries } from "./records.js";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const OUTSIDERS_RUNS_AN_HOUR = 5;
/** A refused run starts no other, so a chain ends at the first of these that it reaches. */
const OWN_RUNS_A_DAY = { onSubject: 10, inAll: 50 };

/** GitHub itself lets only people with write access cause these. */
const WRITERS_EVENTS = ["workflow_dispatch", "repository_dispatch", "schedule", "push", "release", "merge_group"];

/** Nothing is to start, and that is no fault of the job's. */
export class Declined extends UserError {}

/** The workflow applies, but may not run for whoever asks, or on that code. */
export class Refused extends Declined {}

export interface Starter {
  /** `own` is one of Baton's writes. An `outsider` is let in by `allow: anyone` alone. */
  kind: "trusted" | "own" | "outsider";
  /** Every step of the run is confined. */
  untrusted: boolean;
}

export function lacksAccess(login: string): Refused {
  return new Refused(`${login} has no write access to this repository`);
}

/** The `allow` of each command trigger that a comment fires. An order in words, such as "run workflow", fires none. */
export function allowsOfCommand(workflow: Workflow, body: string): Allow[] {
  if (!/^\s*[/／]/.test(body)) return [];
  return workflow.triggers.flatMap((trigger) =>
    trigger.type === "command" && matchKeyword(body, [{ ...workflow, triggers: [trigger] }]).length > 0
      ? [trigger.allow]
      : [],
  );
}

/** The `allow` of each trigger that the job's event fires. */
export function allowsOfEvent(workflow: Workflow, { eventName, payload }: JobContext): Allow[] {
  return workflow.triggers.flatMap((trigger) => {
    const fired = matchEvent([trigger], { name: eventName, payload: payload as Json });
    return fired ? [fired.allow] : [];
  });
}

/** Throws unless the event's sender has write access, or one of `allows` lets them in. */
export async function admit(context: JobContext, allows: Allow[]): Promise<Starter> {
  const { eventName, github } = context;
  const sender = senderOf(context);
  const isOwn = await isOwnWrite(context, sender);
  const isNamed = allows.some((allow) => Array.isArray(allow) && isAmong(allow, sender));
  if (isNamed || WRITERS_EVENTS.includes(eventName) || (await canWrite(github, sender)))
    return { kind: isOwn ? "own" : "trusted", untrusted: false };
  // An agent may have written the commit. With the job's own token, GitHub has asked a writer before it ran anything.
  if (isOwn && commitOfEvent(context)) return { kind: "own", untrusted: sender !== ACTIONS_BOT };
  if (allows.includes("anyone")) return { kind: isOwn ? "own" : "outsider", untrusted: true };
  throw lacksAccess(sender);
}

/** The commit whose arrival, or whose checks, the event tells of. A label may be an outsider's choice, so it has none. */
function commitOfEvent(context: JobContext): string | undefined {
  const { payload } = context;
  return payload.label ? undefined : (checkedCommit(context) ?? payload.workflow_run?.head_sha);
}

/** With `github.token` set, GitHub starts workflows for Baton's writes as for anyone's. Throws for Baton's own text. */
async function isOwnWrite(context: JobContext, sender: string): Promise<boolean> {
  const { eventName, payload, author, github, git } = context;
  const text = payload.comment ?? payload.review ?? (payload.action === "opened" ? payload.issue : undefined);
  // A comment is a command only if it opens with one, and Baton's open with a marker.
  if (["workflow_dispatch", "schedule", "issue_comment"].includes(eventName)) return false;
  const login = author === github ? undefined : await orWarn(context, "tell whose `token` is", loginOf(author.api));
  if (!isAmong([ACTIONS_BOT, login ?? ACTIONS_BOT], sender)) return false;
  if (isMarked(text?.body)) throw new Declined("Baton wrote that itself");
  // A person whose token Baton has also pushes by hand. Nothing tells their other events from Baton's.
  const commit = sender.endsWith("[bot]") ? undefined : commitOfEvent(context);
  if (!commit) return true;
  await fetchCommits(git, "origin", [commit]);
  return (await readCommit(git, commit)).committer === RUNNER_IDENTITY.email;
}

interface Counted {
  run: string;
  /** An outsider's login, or the workflow that Baton's own write started. */
  by: string;
  subject?: string;
  at: number;
}

/** Counts a run against its starter's limit, and throws once that is reached. */
export async function countStart(
  context: JobContext,
  { kind }: Starter,
  { workflow, id, subject }: { workflow: string; id: string; subject?: string },
): Promise<void> {
  if (kind === "trusted") return;
  const sender = senderOf(context);
  const now = Date.now();
  const run = `${workflow}/${id}`;
  const by = kind === "own" ? workflow : `@${sender.toLowerCase()}`;
  await changeEntries<Counted>(context, "refs/baton/starts", (entries) => {
    if (entries.some((entry) => entry.run === run)) return entries;
    const recent = entries.filter(({ at }) => at > now - DAY);
    const theirs = recent.filter((entry) => entry.by === by);
    if (kind === "outsider" && theirs.filter(({ at }) => at > now - HOUR).length >= OUTSIDERS_RUNS_AN_HOUR) {
      throw new Refused(
        `${sender} has started ${OUTSIDERS_RUNS_AN_HOUR} runs within an hour, which is the limit without write access`,
      );
    }
    const here = theirs.filter((entry) => entry.subject === subject);
    if (kind === "own" && (here.length >= OWN_RUNS_A_DAY.onSubject || theirs.length >= OWN_RUNS_A_DAY.inAll)) {
      throw new Refused(
        `Baton's own writes have started ${workflow} ${theirs.length} times within a day, so the chain stops here`,
      );
    }
    return [...recent, { run, by, subject, at: now }];
  });
}
