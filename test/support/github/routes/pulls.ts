import { found, refuse } from "../replies.ts";

const pullOf = (repo, params) => found(repo.pulls.find(({ number }) => number === Number(params.pull_number)));
const invalid = (message) =>
  refuse(422, "Validation Failed", { errors: [{ resource: "PullRequest", code: "custom", message }] });

export const routes = {
  "GET /repos/{owner}/{repo}/pulls": ({ repo, query: { state = "open", head, base } }) =>
    repo.pulls
      .filter((issue) => state === "all" || issue.state === state)
      .filter(({ pull }) => (!head || head === `${pull.headRepo.owner}:${pull.head}`) && (!base || base === pull.base))
      .map((issue) => repo.pullJson(issue))
      .reverse(),

  "POST /repos/{owner}/{repo}/pulls": ({ github, repo, actor, body, need }) => {
    need("pull-requests", "write", "read");
    if (actor.login === "github-actions[bot]" && !repo.actionsMayOpenPulls) {
      refuse(403, "GitHub Actions is not permitted to create or approve pull requests.");
    }
    const [head, owner = repo.owner] = body.head.split(":").reverse();
    const network = [repo, ...[...github.repositories.values()].filter((other) => other.parent === repo)];
    const headRepo = network.find((other) => other.owner === owner);
    if (!headRepo?.sha(head) || !repo.sha(body.base)) invalid("head or base is invalid");
    if (headRepo.sha(head) === repo.sha(body.base)) invalid(`No commits between ${body.base} and ${head}`);
    if (repo.pulls.some(({ state, pull }) => state === "open" && pull.headRepo === headRepo && pull.head === head)) {
      invalid(`A pull request already exists for ${owner}:${head}.`);
    }
    const { title, base, draft } = body;
    return repo.pullJson(repo.addPull({ user: actor.login, title, body: body.body, head, headRepo, base, draft }));
  },

  "GET /repos/{owner}/{repo}/pulls/{pull_number}": ({ repo, params }) => {
    const issue = pullOf(repo, params);
    return { ...repo.pullJson(issue), merged: Boolean(issue.pull.merged) };
  },

  "PATCH /repos/{owner}/{repo}/pulls/{pull_number}": ({ repo, actor, params, body, need }) => {
    const issue = pullOf(repo, params);
    need("pull-requests", "write", issue.user.login === actor.login ? "read" : "write");
    return repo.pullJson(Object.assign(issue, body));
  },

  "GET /repos/{owner}/{repo}/pulls/{pull_number}/files": ({ repo, params, need }) => {
    need("pull-requests", "read");
    return repo.reviews.files(pullOf(repo, params));
  },

  "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers": ({ repo, params, body, need }) => {
    need("pull-requests", "write");
    const issue = pullOf(repo, params);
    const { reviewers = [], team_reviewers = [] } = body;
    if (reviewers.some((login) => !repo.roles.has(login)))
      refuse(422, "Reviews may only be requested from collaborators.");
    issue.pull.reviewers = [...new Set([...issue.pull.reviewers, ...reviewers, ...team_reviewers])];
    return repo.pullJson(issue);
  },
};
