// `mode: registry`: checks a pull request that publishes; on any other event, brings the index up to date.

import { UserError } from "../base/errors.js";
import { count } from "../base/text/amounts.js";
import { fitSummary, inline, sections } from "../base/text/markdown.js";
import { mergeBase } from "../clients/git/facts.js";
import { GitError } from "../clients/git/git.js";
import { changedFiles } from "../clients/git/history-files.js";
import { commitFiles, fetchCommits, fetchDefaultBranch, remoteTip } from "../clients/git/remote-branch.js";
import { createApi } from "../clients/github/client.js";
import type { JobContext } from "../features/github-runs/job.js";
import { buildIndex } from "../features/registry/build-index.js";
import { checkSubmission } from "../features/registry/check.js";
import { formatIndex, INDEX_FILE, requireIndex } from "../features/registry/index-file.js";
import { withIssues } from "../features/registry/issues.js";
import { pushIndex } from "../features/registry/push-index.js";
import { packageMarkdown } from "../features/registry/report.js";
import { commitShelf } from "../features/registry/shelves.js";
import type { Mode } from "./context.js";
import { annotate, fail, log, writeSummary } from "./log.js";

const PUSH_TRIES = 5;

export const registry: Mode = (context) => (context.payload.pull_request ? check(context) : updateIndex(context));

async function check({ git, payload }: JobContext): Promise<void> {
  const pull = payload.pull_request;
  const author: string = pull?.user.login;
  const head: string = pull?.head.sha;
  // The event's base is that of when it fired, and a name may have been taken since.
  const base = await remoteTip(git, "origin", `refs/heads/${pull?.base.ref}`);
  if (!base) throw new UserError(`the branch ${pull?.base.ref} no longer exists`);
  await fetchCommits(git, "origin", [base, head], { whole: true });
  const start = await mergeBase(git, base, head);
  const { problems, accepted } = checkSubmission({
    author,
    changed: await changedFiles(git, start, head),
    base: commitShelf(git, base),
    start: commitShelf(git, start),
    head: commitShelf(git, head),
  });
  for (const { message, hint } of problems.slice(0, 50)) fail(hint ? `${message}\n${hint}` : message);
  for (const { name, version } of accepted) log(`${name}@${version} may be published by ${author}.`);
  if (problems.length + accepted.length === 0) log("This pull request publishes nothing.");
  const refusals = problems.map(({ message }) => `- ${inline(message)}`).join("\n");
  const described = accepted.map((workflow) => packageMarkdown(workflow));
  await writeSummary(fitSummary(sections(refusals && `## Refused\n\n${refusals}`, ...described)));
}

async function updateIndex({ git, github, eventName }: JobContext): Promise<void> {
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
    for (const problem of problems) annotate("warning", `Left out of the index: ${problem}`);
    return log(`The index ${changed ? "now lists" : "is up to date, with"} ${count(workflows.length, "workflow")}.`);
  }
}
