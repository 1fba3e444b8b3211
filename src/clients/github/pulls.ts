import { UserError } from "../../base/errors.js";
import { createOnce, type GitHub, unlessMissing } from "./client.js";

export interface PullRequest {
  number: number;
  url: string;
}

export interface Head {
  /** The account whose repository holds the branch. */
  owner: string;
  branch: string;
}

/** The open pull request from a branch, if there is one. */
export async function findPull(github: GitHub, head: Head): Promise<PullRequest | undefined> {
  const pull = await openFrom(github, head);
  return pull && { number: pull.number, url: pull.html_url };
}

export async function openFrom({ api, repo }: GitHub, { owner, branch }: Head) {
  const pulls = await api.paginate(api.rest.pulls.list, {
    ...repo,
    state: "open",
    head: `${owner}:${branch}`,
    per_page: 100,
  });
  // Gitea ignores the `head` filter.
  return pulls.find(({ head }) => head.ref === branch && head.repo?.owner.login.toLowerCase() === owner.toLowerCase());
}

/** The description of the newest pull request from a branch, open or not. */
export async function latestBodyFrom({ api, repo }: GitHub, { owner, branch }: Head): Promise<string | undefined> {
  const { data } = await api.rest.pulls.list({ ...repo, state: "all", head: `${owner}:${branch}`, per_page: 1 });
  return data[0]?.body ?? undefined;
}

/** Whether a pull request from one of the repository's own branches was merged after that time. */
export async function wasMergedSince({ api, repo }: GitHub, branch: string, time: number): Promise<boolean> {
  const { data } = await api.rest.pulls.list({ ...repo, state: "closed", head: `${repo.owner}:${branch}` });
  return data.some(
    ({ head, base, merged_at }) =>
      head.ref === branch && head.repo?.id === base.repo.id && merged_at && Date.parse(merged_at) > time,
  );
}

export function createPull(
  github: GitHub,
  head: Head,
  fields: { base: string; title: string; body: string; draft?: boolean },
): Promise<PullRequest> {
  const { api, repo } = github;
  const from = head.owner === repo.owner ? head.branch : `${head.owner}:${head.branch}`;
  return createOnce(
    async (once) => {
      const { data } = await api.rest.pulls.create({ ...repo, ...fields, head: from, ...once });
      return { number: data.number, url: data.html_url };
    },
    () => findPull(github, head),
  );
}

export async function updatePull(
  { api, repo }: GitHub,
  { number }: PullRequest,
  text: { title?: string; body?: string },
) {
  await api.rest.pulls.update({ ...repo, pull_number: number, ...text });
}

export interface PullFacts {
  number: number;
  base: string;
  head: string;
  /** The head commit. */
  sha: string;
  isFork: boolean;
}

export async function lookUpPull({ api, repo }: GitHub, number: number): Promise<PullFacts> {
  const pull = await unlessMissing(api.rest.pulls.get({ ...repo, pull_number: number }));
  if (!pull) throw new UserError(`${repo.owner}/${repo.repo} has no pull request #${number}`);
  const { base, head } = pull;
  // A deleted fork leaves no `repo`.
  return { number, base: base.ref, head: head.ref, sha: head.sha, isFork: head.repo?.id !== base.repo.id };
}

/** Each is a login or `org/team`, with or without an `@`. */
export async function requestReviews({ api, repo }: GitHub, number: number, names: string[]): Promise<void> {
  const bare = names.map((name) => name.replace(/^@/, ""));
  await api.rest.pulls.requestReviewers({
    ...repo,
    pull_number: number,
    reviewers: bare.filter((name) => !name.includes("/")),
    team_reviewers: bare.flatMap((name) => name.split("/").slice(1)),
  });
}
