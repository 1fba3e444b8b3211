import { setTimeout as delay } from "node:timers/promises";
import { UserError } from "../../base/errors.js";
import { type Git, GitError } from "../git/git.js";
import { remoteTip } from "../git/remote-branch.js";
import { type GitHub, type Repository, repositoryUrl, unlessMissing } from "./client.js";

/** GitHub makes a fork in the background, normally within five minutes. These add up to a little more. */
const WAIT_SECONDS = [0.25, 1, 2, 4, 8, 15, 30, 60, 60, 60, 60];

/** Where a person can push a branch for this repository: the repository itself, or their fork, made if need be. */
export async function writableCopy(github: GitHub, login: string, git: Git): Promise<Repository> {
  const { api, repo, server } = github;
  const { data: upstream } = await api.rest.repos.get({ ...repo });
  if (upstream.permissions?.push) return repo;
  const namesake = await unlessMissing(api.rest.repos.get({ owner: login, repo: repo.repo }));
  if (namesake?.parent?.id === upstream.id) return { owner: login, repo: repo.repo };

  // Gitea wants a body, and this one also keeps the fork small.
  const { data } = await api.rest.repos.createFork({ ...repo, default_branch_only: true });
  const fork = { owner: data.owner.login, repo: data.name };
  const url = repositoryUrl({ server, repo: fork });
  for (const seconds of WAIT_SECONDS) {
    if (await hasCommits(git, url)) return fork;
    await delay(seconds * 1000);
  }
  throw new UserError(`the fork ${url} is not ready after five minutes`, "Try again later.");
}

async function hasCommits(git: Git, url: string): Promise<boolean> {
  try {
    return (await remoteTip(git, url, "HEAD")) !== undefined;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}
