import { createOnce, type GitHub } from "./client.js";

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
export async function findPull({ api, repo }: GitHub, { owner, branch }: Head): Promise<PullRequest | undefined> {
  const pulls = await api.paginate(api.rest.pulls.list, {
    ...repo,
    state: "open",
    head: `${owner}:${branch}`,
    per_page: 100,
  });
  // Gitea ignores the `head` filter.
  const pull = pulls.find(
    ({ head }) => head.ref === branch && head.repo?.owner.login.toLowerCase() === owner.toLowerCase(),
  );
  return pull && { number: pull.number, url: pull.html_url };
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
  text: { title: string; body: string },
) {
  await api.rest.pulls.update({ ...repo, pull_number: number, ...text });
}
