import { found, Reply, refuse, userJson } from "../replies.ts";

const scopeOf = (issue) => (issue.pull ? "pull-requests" : "issues");
const commentOf = (repo, params) => found(repo.comments.find(({ id }) => id === Number(params.comment_id)));

function checked(body) {
  if (body?.length > 65_536) refuse(422, "Validation Failed: body is too long (maximum is 65536 characters)");
  return body;
}

export const routes = {
  "GET /repos/{owner}/{repo}/issues": ({ repo, query: { state = "open", labels, creator } }) =>
    repo.issues
      .filter((issue) => state === "all" || issue.state === state)
      .filter((issue) => !creator || issue.user.login === creator)
      .filter((issue) => !labels || labels.split(",").every((label) => issue.labels.includes(label)))
      .map((issue) => repo.issueJson(issue))
      .reverse(),

  "POST /repos/{owner}/{repo}/issues": ({ repo, actor, body, need }) => {
    need("issues", "write", "read");
    return repo.issueJson(
      repo.addIssue({ user: actor.login, title: body.title, body: checked(body.body), labels: body.labels }),
    );
  },

  "GET /repos/{owner}/{repo}/issues/{issue_number}": ({ repo, params }) =>
    repo.issueJson(found(repo.issue(params.issue_number))),

  "PATCH /repos/{owner}/{repo}/issues/{issue_number}": ({ repo, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write");
    checked(body.body);
    return repo.issueJson(Object.assign(issue, body));
  },

  "POST /repos/{owner}/{repo}/issues/{issue_number}/labels": ({ repo, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write");
    issue.labels = [...new Set([...issue.labels, ...body.labels])];
    return issue.labels.map((name) => ({ name }));
  },

  "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": ({ repo, params }) => {
    const { number } = found(repo.issue(params.issue_number));
    return repo.comments.filter(({ issue }) => issue === number).map((comment) => repo.commentJson(comment));
  },

  "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": ({ repo, actor, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write", "read");
    return repo.commentJson(repo.addComment(issue.number, actor.login, checked(body.body)));
  },

  "GET /repos/{owner}/{repo}/issues/comments/{comment_id}": ({ repo, params }) =>
    repo.commentJson(commentOf(repo, params)),

  "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": ({ repo, actor, params, body, need }) => {
    const comment = commentOf(repo, params);
    need(scopeOf(repo.issue(comment.issue)), "write", comment.user.login === actor.login ? "read" : "write");
    return repo.commentJson(Object.assign(comment, { body: checked(body.body) }));
  },

  "POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions": ({ repo, actor, params, body, need }) => {
    const comment = commentOf(repo, params);
    need(scopeOf(repo.issue(comment.issue)), "write", "read");
    const isRepeat = comment.reactions.includes(body.content);
    if (!isRepeat) comment.reactions.push(body.content);
    return new Reply(isRepeat ? 200 : 201, { content: body.content, user: userJson(actor) });
  },
};
