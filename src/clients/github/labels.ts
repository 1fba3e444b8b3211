import { type GitHub, unlessMissing } from "./client.js";

export function repositoryLabels({ api, repo }: GitHub): Promise<{ name: string; description: string | null }[]> {
  return api.paginate(api.rest.issues.listLabelsForRepo, { ...repo, per_page: 100 });
}

/** GitHub creates a label that the repository lacks. */
export async function addLabels({ api, repo }: GitHub, number: number, labels: string[]): Promise<void> {
  await api.rest.issues.addLabels({ ...repo, issue_number: number, labels });
}

/** One that the issue does not have is no error. */
export async function removeLabel({ api, repo }: GitHub, number: number, name: string): Promise<void> {
  await unlessMissing(api.rest.issues.removeLabel({ ...repo, issue_number: number, name }));
}
