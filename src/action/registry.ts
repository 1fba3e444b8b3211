// `mode: registry`: checks a pull request that publishes; on any other event, brings the index up to date.

import { UserError } from "../base/errors.js";
import { fitSummary, inline, sections } from "../base/text/markdown.js";
import { mergeBase } from "../clients/git/facts.js";
import { changedFiles } from "../clients/git/history-files.js";
import { fetchCommits, remoteTip } from "../clients/git/remote-branch.js";
import type { JobContext } from "../features/github-runs/job.js";
import { checkSubmission } from "../features/registry/check.js";
import { packageMarkdown } from "../features/registry/report.js";
import { commitShelf } from "../features/registry/shelves.js";
import { updateIndex } from "../features/registry/update-index.js";
import type { Mode } from "./context.js";
import { fail, log, writeSummary } from "./log.js";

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
