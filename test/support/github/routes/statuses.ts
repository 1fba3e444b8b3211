import { refuse } from "../replies.ts";

export const routes = {
  "POST /repos/{owner}/{repo}/statuses/{sha}": ({ repo, params, body, need }) => {
    need("statuses", "write");
    if (body.description?.length > 140) refuse(422, "description is too long (maximum is 140 characters)");
    try {
      repo.git("cat-file", "-e", params.sha);
    } catch {
      refuse(422, `No commit found for SHA: ${params.sha}`);
    }
    repo.statuses.push({ sha: params.sha, ...body });
    return body;
  },

  "GET /repos/{owner}/{repo}/commits/{ref}/statuses": ({ repo, params, need }) => {
    need("statuses", "read");
    return repo.statuses.flatMap(({ sha, ...status }) => (sha === params.ref ? status : [])).reverse();
  },
};
