import { createOnce, type GitHub } from "./client.js";
import { findOurs, marked } from "./comments.js";

/** Opens an issue, unless one of the newest is ours with the same key. Gives its number. */
export async function ensureIssue({ api, repo }: GitHub, key: string, title: string, body: string): Promise<number> {
  const find = async () => {
    const newest = await api.rest.issues.listForRepo({ ...repo, state: "all", per_page: 100 });
    return findOurs(api, newest.data, key);
  };
  const issue =
    (await find()) ??
    (await createOnce(
      async (once) => (await api.rest.issues.create({ ...repo, title, body: marked(key, body), ...once })).data,
      find,
    ));
  return issue.number;
}

export async function closeIssue({ api, repo }: GitHub, number: number): Promise<void> {
  await api.rest.issues.update({ ...repo, issue_number: number, state: "closed" });
}

/** An issue or a pull request, as a list gives it. */
export interface ListedIssue {
  number: number;
  title: string;
  labels: (string | { name?: string })[];
  created_at: string;
  closed_at: string | null;
  pull_request?: { merged_at?: string | null };
}

export function labelNames({ labels }: Pick<ListedIssue, "labels">): string[] {
  return labels.flatMap((label) => (typeof label === "string" ? label : (label.name ?? [])));
}

export async function getIssue({ api, repo }: GitHub, number: number) {
  return (await api.rest.issues.get({ ...repo, issue_number: number })).data;
}

/** Those that changed last come first. */
export async function* recentIssues({ api, repo }: GitHub): AsyncGenerator<ListedIssue> {
  const query = { ...repo, state: "all", sort: "updated", per_page: 100 } as const;
  for await (const { data } of api.paginate.iterator(api.rest.issues.listForRepo, query)) yield* data;
}

/** A query can name other repositories that the token may read, so their results are dropped. */
export async function searchIssues({ api, repo }: GitHub, query: string, kind: "issue" | "pr"): Promise<ListedIssue[]> {
  const name = `${repo.owner}/${repo.repo}`;
  const { data } = await api.rest.search.issuesAndPullRequests({ q: `repo:${name} is:${kind} ${query}`, per_page: 50 });
  return data.items.filter(({ repository_url }) =>
    repository_url.toLowerCase().endsWith(`/repos/${name.toLowerCase()}`),
  );
}
