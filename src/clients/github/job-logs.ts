// Failed Actions jobs and their logs.
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { type GitHub, unlessMissing } from "./client.js";
import { GitHubError } from "./errors.js";

export interface FailedJob {
  id: number;
  /** The workflow's name, then the job's. */
  name: string;
  step?: string;
  url: string;
}

const FAILED = ["failure", "timed_out", "startup_failure"];
const BATONS_FILE = /^\.github\/workflows\/baton([-_][^/]*)?\.yml/;

const isFailed = ({ conclusion }: { conclusion: string | null }) => FAILED.includes(conclusion ?? "");
/** GitHub says this of a job that ran out of time, too. */
const isCancelled = ({ conclusion }: { conclusion: string | null }) => conclusion === "cancelled";

/** The latest run of each workflow on a commit, less Baton's own and those that passed. One that goes on may have a failed job. */
export async function unpassedRuns({ api, repo }: GitHub, commit: string): Promise<number[]> {
  const runs = await api.paginate(api.rest.actions.listWorkflowRunsForRepo, {
    ...repo,
    head_sha: commit,
    per_page: 100,
  });
  const latest = new Map(runs.sort((a, b) => a.id - b.id).map((run) => [`${run.path} ${run.event}`, run]));
  return [...latest.values()]
    .filter((run) => !BATONS_FILE.test(run.path) && (isFailed(run) || isCancelled(run) || run.status === "in_progress"))
    .map(({ id }) => id);
}

export async function failedJobs({ api, repo }: GitHub, run: number): Promise<FailedJob[]> {
  const jobs = await api.paginate(api.rest.actions.listJobsForWorkflowRun, { ...repo, run_id: run, per_page: 100 });
  // One failure cancels the rest of a matrix, whose logs say nothing.
  const isCause = jobs.some(isFailed) ? isFailed : isCancelled;
  return jobs.filter(isCause).map(({ id, name, workflow_name, steps, html_url }) => ({
    id,
    name:
      (workflow_name ? `${workflow_name} / ${name}` : name) + (isCause === isFailed ? "" : " (cancelled or timed out)"),
    step: steps?.find(isCause)?.name,
    url: html_url ?? "",
  }));
}

/** Line by line, since a log may be very large. Gives nothing for one that GitHub no longer keeps. */
export async function logOf({ api, repo }: GitHub, job: number): Promise<AsyncIterable<string> | undefined> {
  const request = { parseSuccessResponseBody: false };
  const call = api.rest.actions.downloadJobLogsForWorkflowRun({ ...repo, job_id: job, request });
  const body: unknown = await unlessMissing(call).catch((error: unknown) => {
    if (!(error instanceof GitHubError) || error.status !== 410) throw error;
  });
  return body instanceof ReadableStream
    ? createInterface({ input: Readable.from(body), crlfDelay: Infinity })
    : undefined;
}

export async function recentRuns({ api, repo }: GitHub, branch?: string) {
  return (await api.rest.actions.listWorkflowRunsForRepo({ ...repo, branch, per_page: 50 })).data.workflow_runs;
}
