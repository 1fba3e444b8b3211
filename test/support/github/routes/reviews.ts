import { checkedBody, found, refuse } from "../replies.ts";

const STATES = { COMMENT: "COMMENTED", APPROVE: "APPROVED", REQUEST_CHANGES: "CHANGES_REQUESTED" };
const pullOf = (repo, params) => found(repo.pulls.find(({ number }) => number === Number(params.pull_number)));
const commentOf = (repo, params) => found(repo.reviews.comments.find(({ id }) => id === Number(params.comment_id)));

export const routes = {
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": ({ repo, params, need }) => {
    need("pull-requests", "read");
    const pull = pullOf(repo, params);
    return repo.reviews.all.filter(({ issue }) => issue === pull).map((review) => repo.reviews.json(review));
  },

  "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews": ({ repo, actor, params, body, need }) => {
    need("pull-requests", "write", "read");
    const { event, comments = [], commit_id: commit } = body;
    for (const text of [body, ...comments]) checkedBody(text.body);
    const review = { state: STATES[event] ?? "PENDING", body: body.body, comments, commit };
    return repo.reviews.json(repo.reviews.add(pullOf(repo, params), actor.login, review));
  },

  "PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}": ({ repo, params, body, need }) => {
    need("pull-requests", "write");
    const review = found(repo.reviews.all.find(({ id }) => id === Number(params.review_id)));
    return repo.reviews.json(Object.assign(review, { body: checkedBody(body.body) }));
  },

  "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": ({ repo, params, query: { since = "" }, need }) => {
    need("pull-requests", "read");
    const pull = pullOf(repo, params);
    const recent = repo.reviews.comments.filter(({ issue, createdAt }) => issue === pull && createdAt >= since);
    return recent.map((comment) => repo.reviews.commentJson(comment));
  },

  "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies": (call) => {
    const { repo, actor, params, body, need } = call;
    need("pull-requests", "write", "read");
    const first = commentOf(repo, params);
    if (first.issue !== pullOf(repo, params) || first.replyTo) refuse(404, "Parent comment not found");
    return repo.reviews.commentJson(repo.reviews.reply(first, actor.login, checkedBody(body.body)));
  },

  "GET /repos/{owner}/{repo}/pulls/comments/{comment_id}": ({ repo, params, need }) => {
    need("pull-requests", "read");
    return repo.reviews.commentJson(commentOf(repo, params));
  },

  "POST /repos/{owner}/{repo}/pulls/comments/{comment_id}/reactions": ({ repo, params, body, need }) => {
    need("pull-requests", "write", "read");
    const comment = commentOf(repo, params);
    comment.reactions = [...new Set([...(comment.reactions ?? []), body.content])];
    return { content: body.content };
  },

  "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}": ({ repo, params, body, need }) => {
    need("pull-requests", "write");
    return repo.reviews.commentJson(Object.assign(commentOf(repo, params), { body: checkedBody(body.body) }));
  },
};
