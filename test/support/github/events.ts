// Webhook payloads, each as `{event, payload, actor}` and more, to spread into `runAction` or `act`.
import { userJson } from "./replies.ts";

/** Posts a comment, and gives the event that it causes. */
export function commentEvent(repo, issue, user, body) {
  const comment = repo.commentJson(repo.addComment(issue, user, body));
  const payload = { action: "created", issue: repo.issueJson(repo.issue(issue)), comment };
  return { event: "issue_comment", actor: user, payload };
}

/** The job checks out GitHub's test merge, which this makes. */
export function pullRequestEvent(repo, issue, action = "opened") {
  const { number, pull } = issue;
  const [head, ref] = [`refs/pull/${number}/head`, `refs/pull/${number}/merge`];
  repo.git("fetch", "-q", pull.headRepo.dir, `+refs/heads/${pull.head}:${head}`);
  const tree = repo.git("merge-tree", "--write-tree", pull.base, head);
  repo.git("update-ref", ref, repo.git("commit-tree", tree, "-p", pull.base, "-p", head, "-m", "Merge"));
  const payload = { action, number, pull_request: repo.pullJson(issue) };
  return { event: "pull_request", actor: issue.user.login, ref, payload };
}

/** Submits a review, with the options of `repo.reviews.add`, and gives the event that it causes. */
export function reviewEvent(repo, issue, user, options) {
  const review = repo.reviews.json(repo.reviews.add(issue, user, options));
  const { ref, payload } = pullRequestEvent(repo, issue);
  const about = { review: { ...review, state: review.state.toLowerCase() }, pull_request: payload.pull_request };
  return { event: "pull_request_review", actor: user, ref, payload: { action: "submitted", ...about } };
}

/** Comments on a line, and gives the event that it causes. */
export function reviewCommentEvent(repo, issue, user, line) {
  repo.reviews.add(issue, user, { comments: [line] });
  const { ref, payload } = pullRequestEvent(repo, issue);
  const about = { comment: repo.reviews.commentJson(repo.reviews.comments.at(-1)), pull_request: payload.pull_request };
  return { event: "pull_request_review_comment", actor: user, ref, payload: { action: "created", ...about } };
}

/** A push of the branch's newest commit. */
export function pushEvent(repo, user, branch = repo.defaultBranch) {
  const ref = `refs/heads/${branch}`;
  return { event: "push", actor: user, ref, payload: { ref, after: repo.sha(ref) } };
}

/** The end of a workflow of the repository's own, on a pull request's head. GitHub lists no fork's pull request. */
export function workflowRunEvent(repo, issue, { actor = issue.user.login, ...fields } = {}) {
  const { head, base } = repo.pullJson(issue);
  const side = ({ ref, sha, repo: { id } }) => ({ ref, sha, repo: { id } });
  const pull = { number: issue.number, head: side(head), base: side(base) };
  const workflow_run = {
    id: repo.github.nextId(),
    name: "CI",
    path: ".github/workflows/ci.yml",
    conclusion: "failure",
    head_sha: head.sha,
    head_branch: head.ref,
    head_repository: head.repo,
    pull_requests: issue.pull.headRepo === repo ? [pull] : [],
    ...fields,
  };
  return { event: "workflow_run", actor, payload: { action: "completed", workflow_run } };
}

export function issueEvent(repo, issue, action = "opened") {
  return { event: "issues", actor: issue.user.login, payload: { action, issue: repo.issueJson(issue) } };
}

/** Takes the oldest dispatch that the repository has received. */
export function dispatchEvent(repo) {
  const dispatch = repo.dispatches.shift();
  if (!dispatch) throw new Error("no workflow was dispatched");
  const { file, ref, inputs, actor } = dispatch;
  return { event: "workflow_dispatch", actor, ref, file, payload: { inputs } };
}

/** With what every payload holds. */
export function wholePayload(repo, actor, payload) {
  return { repository: repo.json(), sender: userJson(repo.github.account(actor)), ...payload };
}
