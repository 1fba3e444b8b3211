// A repository's environments, secrets and Actions settings, as an admin sees them.
import { UserError } from "../../base/errors.js";
import { type GitHub, unlessMissing } from "./client.js";

export interface Reviewer {
  type: "User" | "Team";
  id: number;
}

export async function environmentState(github: GitHub, name: string): Promise<"missing" | "open" | "reviewed"> {
  const environment = await readEnvironment(github, name);
  if (!environment) return "missing";
  const isReviewed = environment.protection_rules?.some((rule) => "reviewers" in rule && rule.reviewers?.length);
  return isReviewed ? "reviewed" : "open";
}

/** Creates the environment if need be. The call replaces all of its rules, so the others are sent back as they were. */
export async function requireReviewers(
  github: GitHub,
  name: string,
  reviewers: Reviewer[],
  preventSelfReview: boolean,
) {
  const before = await readEnvironment(github, name);
  await github.api.rest.repos.createOrUpdateEnvironment({
    ...github.repo,
    environment_name: name,
    reviewers,
    prevent_self_review: preventSelfReview,
    wait_timer: before?.protection_rules?.flatMap((rule) => ("wait_timer" in rule ? [rule.wait_timer] : []))[0],
    deployment_branch_policy: before?.deployment_branch_policy,
  });
}

/** A login, or a team as `org/team`. */
export async function findReviewer({ api }: GitHub, given: string): Promise<Reviewer> {
  const [owner = "", team] = given.trim().replace(/^@/, "").split("/");
  const found = team
    ? await unlessMissing(api.rest.teams.getByName({ org: owner, team_slug: team }))
    : await unlessMissing(api.rest.users.getByUsername({ username: owner }));
  if (!found) throw new UserError(`GitHub knows no ${team ? "team" : "user"} "${given}"`, "Give a login, or org/team.");
  return { type: team ? "Team" : "User", id: found.id };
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

export async function environmentSecrets({ api, repo }: GitHub, name: string): Promise<string[]> {
  const page = { ...repo, environment_name: name, per_page: 100 };
  return (await api.paginate(api.rest.actions.listEnvironmentSecrets, page)).map((secret) => secret.name);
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

function readEnvironment({ api, repo }: GitHub, name: string) {
  return unlessMissing(api.rest.repos.getEnvironment({ ...repo, environment_name: name }));
}
