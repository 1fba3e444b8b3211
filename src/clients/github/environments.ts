// A repository's environments: their rules, and the names of their secrets.
import { UserError } from "../../base/errors.js";
import { type GitHub, unlessMissing } from "./client.js";

export interface Reviewer {
  type: "User" | "Team";
  id: number;
}

export interface Protection {
  hasReviewers: boolean;
  preventSelfReview: boolean;
  hasBranchRules: boolean;
}

export async function protectionOf(github: GitHub, name: string): Promise<Protection> {
  return protectionIn(await readEnvironment(github, name));
}

export async function environmentState(github: GitHub, name: string): Promise<"missing" | "open" | "reviewed"> {
  const environment = await readEnvironment(github, name);
  if (!environment) return "missing";
  return protectionIn(environment).hasReviewers ? "reviewed" : "open";
}

function protectionIn(environment: Awaited<ReturnType<typeof readEnvironment>>): Protection {
  const rules = (environment?.protection_rules ?? []).flatMap((rule) => ("reviewers" in rule ? [rule] : []));
  return {
    hasReviewers: rules.some(({ type, reviewers }) => type === "required_reviewers" && reviewers?.length),
    preventSelfReview: rules.some((rule) => rule.prevent_self_review),
    hasBranchRules: Boolean(environment?.deployment_branch_policy),
  };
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

export async function environmentSecrets({ api, repo }: GitHub, name: string): Promise<string[]> {
  const page = { ...repo, environment_name: name, per_page: 100 };
  return (await api.paginate(api.rest.actions.listEnvironmentSecrets, page)).map((secret) => secret.name);
}

function readEnvironment({ api, repo }: GitHub, name: string) {
  return unlessMissing(api.rest.repos.getEnvironment({ ...repo, environment_name: name }));
}
