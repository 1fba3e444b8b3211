import { checkedBody, found, Reply, userJson } from "../replies.ts";

const scopeOf = (issue) => (issue.pull ? "pull-requests" : "issues");
const commentOf = (repo, params) => found(repo.comments.find(({ id }) => id === Number(params.comment_id)));

/** Either permission will do. */
function needToRead({ github, actor, repo, need }) {
  if (repo.private && !github.may(actor, repo, "pull-requests", "read")) need("issues", "read");
}

/** GitHub creates a label that the repository lacks, and ignores case. */
function labelsNamed(repo, names = []) {
  return names.map((name) => {
    const known = repo.labels.find((label) => label.toLowerCase() === name.toLowerCase());
    if (!known) repo.labels.push(name);
    return known ?? name;
  });
}

export const routes = {
  "GET /repos/{owner}/{repo}/issues": ({ repo, query: { state = "open", labels, creator, since = "" } }) =>
    repo.issues
      .filter((issue) => (state === "all" || issue.state === state) && issue.createdAt >= since)
      .filter((issue) => !creator || issue.user.login === creator)
      .filter((issue) => !labels || labels.split(",").every((label) => issue.labels.includes(label)))
      .map((issue) => repo.issueJson(issue))
      .reverse(),

  "POST /repos/{owner}/{repo}/issues": ({ repo, actor, body, need }) => {
    need("issues", "write", "read");
    const fields = { ...body, body: checkedBody(body.body), labels: labelsNamed(repo, body.labels) };
    return repo.issueJson(repo.addIssue({ user: actor.login, ...fields }));
  },

  // As on GitHub, each `repo:` adds a repository to the search.
  "GET /search/issues": ({ github, actor, query: { q } }) => {
    const terms = q.toLowerCase().split(" ");
    const named = terms.flatMap((term) => github.repositories.get(term.replace(/^repo:/, "")) ?? []);
    const items = named
      .filter((repo) => github.may(actor, repo, "issues", "read"))
      .flatMap((repo) => repo.issues.map((issue) => repo.issueJson(issue)))
      .filter(({ pull_request }) => terms.includes(pull_request ? "is:pr" : "is:issue"))
      .filter(({ title, body }) =>
        terms.every((term) => term.includes(":") || `${title} ${body}`.toLowerCase().includes(term)),
      );
    return { total_count: items.length, items };
  },

  "GET /repos/{owner}/{repo}/labels": (call) => {
    needToRead(call);
    return call.repo.labels.map((name) => ({ name }));
  },

  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}": ({ repo, params, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write");
    const label = found(issue.labels.find((name) => name.toLowerCase() === params.name.toLowerCase()));
    issue.labels = issue.labels.filter((name) => name !== label);
    return issue.labels.map((name) => ({ name }));
  },

  "POST /repos/{owner}/{repo}/issues/{issue_number}/assignees": ({ repo, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write");
    issue.assignees = [...new Set([...(issue.assignees ?? []), ...body.assignees])];
    return repo.issueJson(issue);
  },

  "GET /repos/{owner}/{repo}/issues/{issue_number}": (call) => {
    needToRead(call);
    return call.repo.issueJson(found(call.repo.issue(call.params.issue_number)));
  },

  "PATCH /repos/{owner}/{repo}/issues/{issue_number}": ({ repo, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write");
    checkedBody(body.body);
    return repo.issueJson(Object.assign(issue, body));
  },

  "POST /repos/{owner}/{repo}/issues/{issue_number}/labels": ({ repo, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write");
    issue.labels = [...new Set([...issue.labels, ...labelsNamed(repo, body.labels)])];
    return issue.labels.map((name) => ({ name }));
  },

  "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": ({ repo, params }) => {
    const { number } = found(repo.issue(params.issue_number));
    return repo.comments.filter(({ issue }) => issue === number).map((comment) => repo.commentJson(comment));
  },

  "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": ({ repo, actor, params, body, need }) => {
    const issue = found(repo.issue(params.issue_number));
    need(scopeOf(issue), "write", "read");
    return repo.commentJson(repo.addComment(issue.number, actor.login, checkedBody(body.body)));
  },

  "GET /repos/{owner}/{repo}/issues/comments/{comment_id}": ({ repo, params, need }) => {
    const comment = commentOf(repo, params);
    if (repo.private) need(scopeOf(repo.issue(comment.issue)), "read");
    return repo.commentJson(comment);
  },

  "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": ({ repo, actor, params, body, need }) => {
    const comment = commentOf(repo, params);
    need(scopeOf(repo.issue(comment.issue)), "write", comment.user.login === actor.login ? "read" : "write");
    return repo.commentJson(Object.assign(comment, { body: checkedBody(body.body) }));
  },

  "POST /repos/{owner}/{repo}/issues/comments/{comment_id}/reactions": ({ repo, actor, params, body, need }) => {
    const comment = commentOf(repo, params);
    need(scopeOf(repo.issue(comment.issue)), "write", "read");
    const isRepeat = comment.reactions.includes(body.content);
    if (!isRepeat) comment.reactions.push(body.content);
    return new Reply(isRepeat ? 200 : 201, { content: body.content, user: userJson(actor) });
  },
};
