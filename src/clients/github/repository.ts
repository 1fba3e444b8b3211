// A repository's own settings, and the names of its secrets.
import type { GitHub } from "./client.js";

export async function isPrivateRepository({ api, repo }: GitHub): Promise<boolean> {
  return (await api.rest.repos.get({ ...repo })).data.private;
}

export async function defaultBranch({ api, repo }: GitHub): Promise<string> {
  return (await api.rest.repos.get({ ...repo })).data.default_branch;
}

export async function isAdmin({ api, repo }: GitHub): Promise<boolean> {
  return (await api.rest.repos.get({ ...repo })).data.permissions?.admin === true;
}

/** The names of the secrets that every job can read: the repository's own, and those its organization shares. */
export async function repositorySecrets({ api, repo }: GitHub): Promise<string[]> {
  const page = { ...repo, per_page: 100 };
  const own = await api.paginate(api.rest.actions.listRepoSecrets, page);
  const inOrganization = (await api.rest.repos.get({ ...repo })).data.owner.type === "Organization";
  const shared = inOrganization ? await api.paginate(api.rest.actions.listRepoOrganizationSecrets, page) : [];
  return [...own, ...shared].map(({ name }) => name);
}

export async function actionsMayOpenPulls({ api, repo }: GitHub): Promise<boolean> {
  const { data } = await api.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository({ ...repo });
  return data.can_approve_pull_request_reviews;
}

/** The call takes the token's default permissions too, so they are sent back as they were. */
export async function letActionsOpenPulls({ api, repo }: GitHub): Promise<void> {
  const { data } = await api.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository({ ...repo });
  await api.rest.actions.setGithubActionsDefaultWorkflowPermissionsRepository({
    ...repo,
    default_workflow_permissions: data.default_workflow_permissions,
    can_approve_pull_request_reviews: true,
  });
}
