import { messageOf } from "../../base/errors.js";
import { prose } from "../../base/text/markdown.js";
import { oneLine } from "../../base/text/plain.js";
import { currentBranch } from "../../clients/git/checkout.js";
import { commitOnto } from "../../clients/git/commit.js";
import { Git } from "../../clients/git/git.js";
import { isAncestor } from "../../clients/git/journal.js";
import { fetchBase, publishCommit } from "../../clients/git/publish.js";
import { gitCredentials } from "../../clients/github/client.js";
import { addLabels, defaultBranch, requestReviews, upsertPull } from "../../clients/github/pulls.js";
import { isOnRunner, requirePublishable } from "../secrets/outgoing.js";
import { workSoFar } from "../workspace/work-tree.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";

const TITLE_LIMIT = 256;
const OWN_COMMIT = "commit/";

export const openPullRequest: GitHubPerformer<"open_pr"> = async (
  { work: { values, patternBranch } },
  context,
  link,
  run,
) => {
  const title = titleOf(link.redact(values.title));
  if (title === "") return failure("the pull request's title is empty", false);
  const github = await link.github();
  const git = new Git(context.cwd, gitCredentials(github));
  const trunk = await defaultBranch(github);
  const named = values.branch || patternBranch;
  const began = run.state.start.base.branch;
  const base = (values.base ?? (began === named ? trunk : began)) || trunk;
  const isTaken = (name: string) => name === base || name === trunk;
  const current = currentBranch(git);
  const head = named || (current && !isTaken(current) ? current : `baton/${context.run}`);
  if (isTaken(head)) return failure(`open_pr does not push to "${head}": name another \`branch\``, false);

  const work = await workSoFar(run);
  const message = link.redact(values.commit_message ?? "").trim() || title;
  const commit = values.commit === false ? work.head : await commitOnto(git, work.head, work.tree, message);
  // The person's hook is that of their checkout, never one that the run's work supplies.
  const checkout = new Git(run.environment.repo.root, gitCredentials(github));
  const baseTip = await fetchBase(checkout, base);
  if (await isAncestor(checkout, commit, baseTip))
    return failure(`there is no commit beyond "${base}" to open a pull request for`, false);
  await requirePublishable(run, commit, baseTip);
  // HEAD stays where it is, so a later try commits the work afresh and has to know this commit as the run's own.
  if (commit !== work.head) run.record({ type: "marked", name: OWN_COMMIT + commit, value: true });
  run.journal.flush();
  await publishCommit(checkout, commit, head, {
    isOwn: (dropped) => run.state.marks.has(OWN_COMMIT + dropped),
    verify: !isOnRunner(run),
  });

  const body = prose(link.redact(values.body ?? ""));
  const { number, url } = await upsertPull(github, head, { base, title, body, draft: values.draft });
  // The pull request is open by now, and stays worth reporting.
  const noteFailure = (what: string) => (error: unknown) => context.note(`Could not ${what}: ${messageOf(error)}`);
  if (values.labels.length > 0) await addLabels(github, number, values.labels).catch(noteFailure("add labels"));
  if (values.reviewers.length > 0) {
    await requestReviews(github, number, values.reviewers).catch(noteFailure("request reviews"));
  }
  return { output: url, data: { number, url, branch: head } };
};

/** A title is plain text, but a mention in it still reaches the person. */
function titleOf(text: string): string {
  const characters = [...oneLine(text).replace(/(?<!\w)@(?=\w)/g, "@\u200b")];
  return characters.length > TITLE_LIMIT ? `${characters.slice(0, TITLE_LIMIT - 1).join("")}…` : characters.join("");
}
