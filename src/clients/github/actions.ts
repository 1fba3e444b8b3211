// Actions runs: starting and ending them, and the reviews of their environments.
import { type GitHub, repositoryUrl, unlessMissing } from "./client.js";
import { GitHubError } from "./errors.js";

export interface EnvironmentReview {
  user: string;
  approved: boolean;
  environments: string[];
  comment: string;
}

export function actionsRunUrl(github: Pick<GitHub, "server" | "repo">, run: number): string {
  return `${repositoryUrl(github)}/actions/runs/${run}`;
}

/** `ref` is a branch's or a tag's whole name. GitHub documents only the short one. */
export async function dispatch({ api, repo }: GitHub, file: string, ref: string, inputs: Record<string, string>) {
  const name = ref.replace(/^refs\/(heads|tags)\//, "");
  await api.rest.actions.createWorkflowDispatch({ ...repo, workflow_id: file, ref: name, inputs });
}

/** Whether that attempt of an Actions run is over. One that GitHub no longer keeps is. */
export async function hasEnded({ api, repo }: GitHub, { run, attempt }: { run: number; attempt: number }) {
  const found = await unlessMissing(api.rest.actions.getWorkflowRun({ ...repo, run_id: run }));
  return !found || found.status === "completed" || (found.run_attempt ?? 1) > attempt;
}

/** GitHub gives a job six hours. Its first step starts a little after its clock does. */
const OUT_OF_TIME_MS = 355 * 60_000;

/** Whether a job of that attempt was cancelled for running too long. GitHub reports that as any other cancel. */
export async function ranOutOfTime({ api, repo }: GitHub, { run, attempt }: { run: number; attempt: number }) {
  const page = { ...repo, run_id: run, attempt_number: attempt, per_page: 100 };
  const jobs = await api.paginate(api.rest.actions.listJobsForWorkflowRunAttempt, page);
  return jobs.some(({ conclusion, steps, completed_at }) => {
    // The job's own start may be before its wait for a review.
    const took = Date.parse(completed_at ?? "") - Date.parse(steps?.[0]?.started_at ?? "");
    return conclusion === "cancelled" && took >= OUT_OF_TIME_MS;
  });
}

export async function cancel({ api, repo }: GitHub, run: number): Promise<void> {
  try {
    await unlessMissing(api.rest.actions.cancelWorkflowRun({ ...repo, run_id: run }));
  } catch (error) {
    // 409: it has ended by itself.
    if (!(error instanceof GitHubError) || error.status !== 409) throw error;
  }
}

export interface ReviewHistory {
  /** Approvals and rejections. */
  reviews: EnvironmentReview[];
  /** The environments whose reviewers an admin skipped, in lower case. */
  bypassed: string[];
}

/** GitHub documents no entry for a bypass. It is reported to be `skipped`, so any unknown state is taken for one. */
export async function reviewHistory({ api, repo }: GitHub, run: number): Promise<ReviewHistory> {
  const { data } = await api.rest.actions.getReviewsForRun({ ...repo, run_id: run });
  const history: ReviewHistory = { reviews: [], bypassed: [] };
  for (const { user, state, comment, ...entry } of data) {
    const environments = entry.environments.flatMap(({ name }) => name?.toLowerCase() ?? []);
    if (state === "approved" || state === "rejected")
      history.reviews.push({ user: user.login, approved: state === "approved", environments, comment });
    else if (state !== "pending") history.bypassed.push(...environments);
  }
  return history;
}

/** Reviews an environment as the token's owner. */
export async function submitReview(
  { api, repo }: GitHub,
  run: number,
  environment: string,
  { approved, comment }: Pick<EnvironmentReview, "approved" | "comment">,
): Promise<"submitted" | "not-waiting" | "not-a-reviewer"> {
  const pending = await unlessMissing(api.rest.actions.getPendingDeploymentsForRun({ ...repo, run_id: run }));
  const waiting = pending?.find((one) => one.environment.name?.toLowerCase() === environment.toLowerCase());
  if (waiting?.environment.id === undefined) return "not-waiting";
  if (!waiting.current_user_can_approve) return "not-a-reviewer";
  await api.rest.actions.reviewPendingDeploymentsForRun({
    ...repo,
    run_id: run,
    environment_ids: [waiting.environment.id],
    state: approved ? "approved" : "rejected",
    comment,
  });
  return "submitted";
}
