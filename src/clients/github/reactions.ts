import type { GitHub } from "./client.js";
import type { CommentId } from "./comments.js";

export type ReactionContent = "+1" | "-1" | "laugh" | "confused" | "heart" | "hooray" | "rocket" | "eyes";

export interface Reaction {
  /** Gitea gives none. */
  id?: number;
  /** `null` for a deleted account. */
  user: { login: string; type?: string } | null;
  content: ReactionContent;
  created_at: string;
}

/** Every issue, oldest first, each with the number of its reactions. */
export async function listIssues({ api, repo }: GitHub) {
  const issues = await api.paginate(api.rest.issues.listForRepo, { ...repo, state: "all", per_page: 100 });
  return issues.filter((issue) => !issue.pull_request).reverse();
}

export function listReactions({ api, repo }: GitHub, issue: number): Promise<Reaction[]> {
  return api.paginate(api.rest.reactions.listForIssue, { ...repo, issue_number: issue, per_page: 100 });
}

/** Adding one that the person holds already changes nothing, not even its date. */
export async function addReaction(
  { api, repo }: GitHub,
  issue: number,
  content: ReactionContent,
  request?: { retries: 0 },
): Promise<void> {
  await api.rest.reactions.createForIssue({ ...repo, issue_number: issue, content, ...(request && { request }) });
}

export async function removeReaction({ api, repo }: GitHub, issue: number, { id, content }: Reaction): Promise<void> {
  const place = { ...repo, issue_number: issue };
  if (id !== undefined) await api.rest.reactions.deleteForIssue({ ...place, reaction_id: id });
  else await api.request("DELETE /repos/{owner}/{repo}/issues/{issue_number}/reactions", { ...place, content });
}

export async function reactToComment({ api, repo }: GitHub, comment: CommentId, content: "eyes" | "confused") {
  const { createForIssueComment, createForPullRequestReviewComment } = api.rest.reactions;
  const request = { ...repo, comment_id: comment.id, content };
  await (comment.isOnLine ? createForPullRequestReviewComment(request) : createForIssueComment(request));
}
