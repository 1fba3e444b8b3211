// Makes a registry's index again from its default branch, and pushes it if it has changed.
import { count } from "../../base/text/amounts.js";
import { GitError } from "../../clients/git/git.js";
import { commitFiles, fetchDefaultBranch, remoteTip } from "../../clients/git/remote-branch.js";
import { createApi } from "../../clients/github/client.js";
import type { JobContext } from "../github-runs/job.js";
import { buildIndex } from "./build-index.js";
import { formatIndex, INDEX_FILE, requireIndex } from "./index-file.js";
import { withIssues } from "./issues.js";
import { pushIndex } from "./push-index.js";
import { commitShelf } from "./shelves.js";

const PUSH_TRIES = 5;

export async function updateIndex({ git, github, eventName, log }: JobContext): Promise<void> {
  const paced = { ...github, api: createApi(github.token, process.env, { bulk: true }) };
  for (let tries = 1; ; tries++) {
    const { branch, commit } = await fetchDefaultBranch(git, "origin");
    const shelf = commitShelf(git, commit);
    const previous = requireIndex(shelf, "this repository");
    const { index, problems } = buildIndex(shelf, previous);
    const workflows = await withIssues(paced, index.workflows, { count: eventName !== "push" });
    const text = formatIndex({ ...index, workflows });
    const changed = text !== formatIndex(previous);
    try {
      if (changed) {
        const next = await commitFiles(git, commit, new Map([[INDEX_FILE, text]]), "Update the community index");
        await pushIndex(git, github, branch, next, commit);
      }
    } catch (error) {
      // Another merge got in first, so the index is made again with it.
      const overtaken =
        error instanceof GitError && (await remoteTip(git, "origin", `refs/heads/${branch}`)) !== commit;
      if (overtaken && tries < PUSH_TRIES) continue;
      throw error;
    }
    for (const problem of problems) log.annotate("warning", `Left out of the index: ${problem}`);
    return log.info(
      `The index ${changed ? "now lists" : "is up to date, with"} ${count(workflows.length, "workflow")}.`,
    );
  }
}
