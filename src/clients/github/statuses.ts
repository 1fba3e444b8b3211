import type { GitHub } from "./client.js";

const LONGEST_DESCRIPTION = 140;

export interface CommitStatus {
  context: string;
  state: "pending" | "success" | "failure" | "error";
  description: string;
  url?: string;
}

export async function setStatus({ api, repo }: GitHub, sha: string, { url, description, ...status }: CommitStatus) {
  // GitHub refuses a description with a character of four bytes.
  const fitted = description.replace(/[\u{10000}-\u{10ffff}]/gu, "").slice(0, LONGEST_DESCRIPTION);
  await api.rest.repos.createCommitStatus({ ...repo, sha, ...status, description: fitted, target_url: url });
}

export async function latestState({ api, repo }: GitHub, ref: string, context: string): Promise<string | undefined> {
  const newestFirst = await api.paginate(api.rest.repos.listCommitStatusesForRef, { ...repo, ref, per_page: 100 });
  return newestFirst.find((status) => status.context === context)?.state;
}
