import { refuse } from "../replies.ts";

export const routes = {
  "POST /repos/{owner}/{repo}/statuses/{sha}": ({ repo, params, body, need }) => {
    need("statuses", "write");
    if (body.description?.length > 140) refuse(422, "description is too long (maximum is 140 characters)");
    repo.statuses.push({ sha: params.sha, ...body });
    return body;
  },
};
