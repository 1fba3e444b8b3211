import { messageOf } from "../../base/errors.js";
import { prose, sections, title as titleOf } from "../../base/text/markdown.js";
import { readHead } from "../../clients/git/checkout.js";
import { commitOnto } from "../../clients/git/commit.js";
import { Git } from "../../clients/git/git.js";
import { gitCredentials } from "../../clients/github/client.js";
import { addLabels } from "../../clients/github/labels.js";
import { openOurPull, updateOurPull } from "../../clients/github/own-pulls.js";
import { requestReviews } from "../../clients/github/pulls.js";
import type { OpenPrAction } from "../../workflow/step-types/open-pr.js";
import { named } from "../workspace/files.js";
import { workSoFar } from "../workspace/work-tree.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";
import { holdForProtectedPaths, holdIfPrivate } from "./open-pr-protected.js";
import { pushWork } from "./open-pr-push.js";
import { targetOf } from "./open-pr-target.js";

export const openPullRequest: GitHubPerformer<OpenPrAction["type"]> = async (task, context, link, run) => {
  const { values } = task.work;
  const title = titleOf(link.redact(values.title));
  if (title === "") return failure("the pull request's title is empty", false);
  const github = await link.github();
  const git = new Git(context.cwd, gitCredentials(github));
  const target = await targetOf(github, git, run, task.work);
  const { head, base, open } = target;

  const work = await workSoFar(run);
  // The commits that are left would be proposed as if they were what the steps had checked.
  if (values.commit === false && work.stayed.length > 0 && work.head !== (await readHead(git))?.commit)
    return failure(`the run's commits hold work of yours, so none was pushed: ${named(work.stayed)}`, false);
  const message = link.redact(values.commit_message ?? "").trim() || title;
  const commit = values.commit === false ? work.head : await commitOnto(git, work.head, work.tree, message);
  const checkout = new Git(run.environment.repo.root, gitCredentials(github));
  const held =
    (await holdIfPrivate(run, github, work.tree)) ??
    (await holdForProtectedPaths(run, checkout, { commit, base, allowed: values.allow_paths }));
  if (held) return held;
  const { tip, isWhole } = await pushWork({ run, github, git: checkout, target }, commit);

  const body = prose(link.redact(values.body ?? ""));
  const from = {
    workflow: run.state.workflow.name,
    issue: run.state.start.origin.issue,
    commit: isWhole ? tip : undefined,
    began: run.state.start.base.commit,
  };
  // A person's pull request keeps its words.
  if (open?.isOurs) {
    const isAbout = open.number === run.state.start.origin.pr?.number;
    const isRepeat = (isAbout || isWhole) && (open.source ?? from).workflow === from.workflow;
    const words = !isRepeat ? { body: added(open.description, body) } : isAbout ? { body } : { title, body, from };
    await updateOurPull(github, open, { ...words, body: words.body || undefined });
  }
  const { number, url } = open ?? (await openOurPull(github, head, { base, title, body, draft: values.draft }, from));
  // The pull request is open by now, and stays worth reporting.
  const noteFailure = (what: string) => (error: unknown) => context.note(`Could not ${what}: ${messageOf(error)}`);
  if (values.labels.length > 0) await addLabels(github, number, values.labels).catch(noteFailure("add labels"));
  if (values.reviewers.length > 0) {
    await requestReviews(github, number, values.reviewers).catch(noteFailure("request reviews"));
  }
  return { output: url, data: { number, url, branch: head, commit: tip, opened: !open } };
};

/** A run that joined another's pull request describes only its own part. */
function added(description: string, body: string): string {
  return description.includes(body) ? "" : sections(description, description && "---", body);
}
