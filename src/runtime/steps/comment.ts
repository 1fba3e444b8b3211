import { proseFor } from "../../base/text/markdown.js";
import { upsertComment } from "../../clients/github/comments.js";
import { upsertReply } from "../../clients/github/reviews.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";
import { beforeStart, issueToActOn, namesIn, numberIn, pullOf, withoutRounds } from "./github-subject.js";

export const postComment: GitHubPerformer<"comment"> = async ({ key, path, work: { values } }, _context, link, run) => {
  if (values.body.trim() === "") return failure("the comment is empty", false);
  const body = proseFor(link.redact(values.body), namesIn(values.mentions));
  if (values.thread !== undefined) {
    const thread = numberIn("thread", values.thread, "a review thread");
    const number = values.issue ? await issueToActOn(values.issue, link, "answer on") : pullOf(run, "answer on");
    // A thread reads in order, so each run adds an answer of its own.
    const reply = { number, thread, key: `step/${run.id}/${path}`, body, since: beforeStart(run) };
    const { id, url } = await upsertReply(await link.github(), reply);
    return { output: url, data: { id, url, issue: number } };
  }
  const issue = await issueToActOn(values.issue, link, "comment on");
  const { id, url } = await upsertComment(await link.github(), {
    issue,
    key: `step/${link.scope}/${withoutRounds(key)}`,
    body,
  });
  return { output: url, data: { id, url, issue } };
};
