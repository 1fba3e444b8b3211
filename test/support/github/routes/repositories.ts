import { refuse, userJson } from "../replies.ts";

export const routes = {
  "GET /user": ({ actor }) => {
    if (!actor) refuse(401, "Requires authentication");
    if (actor.grant) refuse(403, "Resource not accessible by integration");
    // A field that only the signed-in person is shown.
    return { ...userJson(actor), two_factor_authentication: true };
  },

  "GET /repos/{owner}/{repo}": ({ github, repo, actor }) => {
    const may = (role) => github.may(actor, repo, "contents", role);
    const permissions = { admin: may("admin"), push: may("write"), pull: true };
    return { ...repo.json(), permissions, parent: repo.parent?.json() };
  },

  "GET /repos/{owner}/{repo}/collaborators/{username}/permission": ({ github, repo, params }) => {
    const role = params.username.endsWith("[bot]") ? "none" : repo.roleOf(params.username);
    return { permission: role, role_name: role, user: userJson(github.account(params.username)) };
  },
};
