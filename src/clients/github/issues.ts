import { createOnce, type GitHub } from "./client.js";
import { findOurs, marked } from "./comments.js";

/** Opens an issue, unless one of the newest is ours with the same key. Gives its number. */
export async function ensureIssue({ api, repo }: GitHub, key: string, title: string, body: string): Promise<number> {
  const find = async () => {
    const newest = await api.rest.issues.listForRepo({ ...repo, state: "all", per_page: 100 });
    return findOurs(api, newest.data, key);
  };
  const issue =
    (await find()) ??
    (await createOnce(
      async (once) => (await api.rest.issues.create({ ...repo, title, body: marked(key, body), ...once })).data,
      find,
    ));
  return issue.number;
}

export async function closeIssue({ api, repo }: GitHub, number: number): Promise<void> {
  await api.rest.issues.update({ ...repo, issue_number: number, state: "closed" });
}

export async function react(
  { api, repo }: GitHub,
  comment: { id: number; isOnLine: boolean },
  content: "eyes" | "confused",
) {
  const { createForIssueComment, createForPullRequestReviewComment } = api.rest.reactions;
  const request = { ...repo, comment_id: comment.id, content };
  await (comment.isOnLine ? createForPullRequestReviewComment(request) : createForIssueComment(request));
}
