// Tells people how a run stands. Nothing here may lose a run, so what fails is a warning.

import { writeJson } from "../../base/json.js";
import { code, fitSummary } from "../../base/text/markdown.js";
import { keysOn, updateComment, upsertComment } from "../../clients/github/comments.js";
import { closeIssue, ensureIssue } from "../../clients/github/issues.js";
import { statusOf } from "../../engine/state.js";
import { runJson } from "../../report/run-json.js";
import { issueOf, markOf, openGates, parkedWaits } from "../../runtime/journal/marks.js";
import type { Run } from "../../runtime/journal/run.js";
import { update } from "../../runtime/journal/run-lock.js";
import { postMention } from "../notify/mention.js";
import { owesMention, sendNotices } from "../notify/notify.js";
import { postRunStatus } from "./commit-status.js";
import { orDefer, orWarn } from "./job.js";
import { markIssue } from "./marks.js";
import { type Session, urlOf } from "./session.js";
import { jobSummary, statusComment } from "./status-text.js";

const STATUS = "status/";
/** A job's outputs may come to 1 MB in all, counted as UTF-16. */
const OUTPUTS_LIMIT = 400_000;

/** Updates the commit's status and the comment, and sends the notices that are due. `isStuck`: only a person can help. */
export async function announce(session: Session, run: Run, { isStuck = false } = {}): Promise<void> {
  const needsPerson = !run.state.end && (isStuck || parkedWaits(run).length > 0);
  await postRunStatus(session, run);
  if (await orDefer(session, "post the run's status", postStatus(session, run, needsPerson))) return;
  // A notice is tried once, so the issue for its mentions must be there first.
  if (owesMention(run) && (await orDefer(session, "open an issue", ownIssue(session, run)))) return;
  const notices = sendNotices(run, {
    url: urlOf(session, run),
    mention: async (people, notice, key) => {
      // The job's own token cannot see an organization's teams, so its mention of one reaches nobody.
      const poster = people.some((name) => name.includes("/")) ? session.author : session.github;
      await postMention(poster, await ownIssue(session, run), people, notice, key);
    },
    warn: (text) => session.log.annotate("warning", text),
  });
  await orWarn(session, "send notices", notices);
}

/** A run that nobody asked for by comment says nothing there, until it needs a person. */
async function postStatus(session: Session, run: Run, needsPerson: boolean): Promise<void> {
  const { github } = session;
  const { start, end } = run.state;
  const issue = needsPerson ? await ownIssue(session, run) : issueOf(run);
  if (issue === undefined) return;
  const body = run.secrets.redact(statusComment(run, urlOf(session, run)));
  const post = needsPerson || start.origin.trigger === "command" ? upsertComment : updateComment;
  await post(github, { issue, key: STATUS + run.journal.name, body });
  if (end && end.status !== "failed" && issue === markOf(run, "github/issue")) await closeIssue(github, issue);
}

/** The runs with a status comment on an issue, newest first, each as `<workflow>/<id>`. */
export async function runsOn({ github }: Session, issue: number): Promise<string[]> {
  const keys = (await keysOn(github, issue)).filter((key) => /^status\/[a-z0-9-]+\/[\w-]+$/.test(key));
  return [...new Set(keys.map((key) => key.slice(STATUS.length)))].reverse();
}

/** The issue on which the run is discussed, opened now if it has none. */
async function ownIssue(session: Session, run: Run): Promise<number> {
  const known = issueOf(run);
  if (known !== undefined) return known;
  const issue = await openIssueFor(session, run);
  await update(run, () => markIssue(run, issue));
  return issue;
}

export function openIssueFor({ github }: Session, run: Run): Promise<number> {
  const { name } = run.state.workflow;
  const body = `Run ${code(run.id)} of the workflow ${code(name)} reports here.`;
  return ensureIssue(github, `run/${run.journal.name}`, `${name}: run ${run.id}`, body);
}

/** Sets the job's outputs, summary and annotations. */
export async function report(session: Session, run: Run, review?: string): Promise<void> {
  const outputs = writeJson(run.state.end?.outputs ?? {});
  session.log.setOutput("run", run.id);
  session.log.setOutput("status", statusOf(run.state));
  if (outputs.length <= OUTPUTS_LIMIT) session.log.setOutput("outputs", outputs);
  else
    session.log.annotate(
      "warning",
      `The outputs are too large for a job. Read them with: baton status ${run.id} --json`,
    );
  await session.log.writeSummary(fitSummary(run.secrets.redact(jobSummary(run, urlOf(session, run), review))));

  for (const warning of runJson(run).warnings) session.log.annotate("warning", `Run ${run.id}: ${warning}.`);
  const issue = issueOf(run);
  const waits = parkedWaits(run).map(({ key, kind }) => `${key} (${kind})`);
  const gates = markOf(run, "github/trouble") ? [] : openGates(run);
  if (waits.length > 0) {
    session.log.annotate(
      "warning",
      `Run ${run.id} waits for a person at ${waits.join(", ")}.${issue ? ` Answer on #${issue}.` : ""}`,
    );
  }
  if (gates.length > 0)
    session.log.annotate(
      "notice",
      `Run ${run.id} waits for a review of ${gates.map(({ environment }) => environment).join(", ")}.`,
    );
}
