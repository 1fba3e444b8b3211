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
import { type ProjectContext, urlOf } from "./project-context.js";
import { jobSummary, statusComment } from "./status-text.js";

const STATUS = "status/";
/** A job's outputs may come to 1 MB in all, counted as UTF-16. */
const OUTPUTS_LIMIT = 400_000;

/** Updates the commit's status and the comment, and sends the notices that are due. `isStuck`: only a person can help. */
export async function announce(context: ProjectContext, run: Run, { isStuck = false } = {}): Promise<void> {
  const needsPerson = !run.state.end && (isStuck || parkedWaits(run).length > 0);
  await postRunStatus(context, run);
  if (await orDefer(context, "post the run's status", postStatus(context, run, needsPerson))) return;
  // A notice is tried once, so the issue for its mentions must be there first.
  if (owesMention(run) && (await orDefer(context, "open an issue", ownIssue(context, run)))) return;
  const notices = sendNotices(run, {
    url: urlOf(context, run),
    mention: async (people, notice, key) => {
      // The job's own token cannot see an organization's teams, so its mention of one reaches nobody.
      const poster = people.some((name) => name.includes("/")) ? context.author : context.github;
      await postMention(poster, await ownIssue(context, run), people, notice, key);
    },
    warn: (text) => context.log.annotate("warning", text),
  });
  await orWarn(context, "send notices", notices);
}

/** A run that nobody asked for by comment says nothing there, until it needs a person. */
async function postStatus(context: ProjectContext, run: Run, needsPerson: boolean): Promise<void> {
  const { github } = context;
  const { start, end } = run.state;
  const issue = needsPerson ? await ownIssue(context, run) : issueOf(run);
  if (issue === undefined) return;
  const body = run.secrets.redact(statusComment(run, urlOf(context, run)));
  const post = needsPerson || start.origin.trigger === "command" ? upsertComment : updateComment;
  await post(github, { issue, key: STATUS + run.journal.name, body });
  if (end && end.status !== "failed" && issue === markOf(run, "github/issue")) await closeIssue(github, issue);
}

/** The runs with a status comment on an issue, newest first, each as `<workflow>/<id>`. */
export async function runsOn({ github }: ProjectContext, issue: number): Promise<string[]> {
  const keys = (await keysOn(github, issue)).filter((key) => /^status\/[a-z0-9-]+\/[\w-]+$/.test(key));
  return [...new Set(keys.map((key) => key.slice(STATUS.length)))].reverse();
}

/** The issue on which the run is discussed, opened now if it has none. */
async function ownIssue(context: ProjectContext, run: Run): Promise<number> {
  const known = issueOf(run);
  if (known !== undefined) return known;
  const issue = await openIssueFor(context, run);
  await update(run, () => markIssue(run, issue));
  return issue;
}

export function openIssueFor({ github }: ProjectContext, run: Run): Promise<number> {
  const { name } = run.state.workflow;
  const body = `Run ${code(run.id)} of the workflow ${code(name)} reports here.`;
  return ensureIssue(github, `run/${run.journal.name}`, `${name}: run ${run.id}`, body);
}

/** Sets the job's outputs, summary and annotations. */
export async function report(context: ProjectContext, run: Run, review?: string): Promise<void> {
  const outputs = writeJson(run.state.end?.outputs ?? {});
  context.log.setOutput("run", run.id);
  context.log.setOutput("status", statusOf(run.state));
  if (outputs.length <= OUTPUTS_LIMIT) context.log.setOutput("outputs", outputs);
  else
    context.log.annotate(
      "warning",
      `The outputs are too large for a job. Read them with: baton status ${run.id} --json`,
    );
  await context.log.writeSummary(fitSummary(run.secrets.redact(jobSummary(run, urlOf(context, run), review))));

  for (const warning of runJson(run).warnings) context.log.annotate("warning", `Run ${run.id}: ${warning}.`);
  const issue = issueOf(run);
  const waits = parkedWaits(run).map(({ key, kind }) => `${key} (${kind})`);
  const gates = markOf(run, "github/trouble") ? [] : openGates(run);
  if (waits.length > 0) {
    context.log.annotate(
      "warning",
      `Run ${run.id} waits for a person at ${waits.join(", ")}.${issue ? ` Answer on #${issue}.` : ""}`,
    );
  }
  if (gates.length > 0)
    context.log.annotate(
      "notice",
      `Run ${run.id} waits for a review of ${gates.map(({ environment }) => environment).join(", ")}.`,
    );
}
