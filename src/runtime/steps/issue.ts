import { prose, title as titleOf } from "../../base/text/markdown.js";
import { upsertComment } from "../../clients/github/comments.js";
import { closeIssue } from "../../clients/github/issues.js";
import { changeIssue, ourIssues, upsertIssue } from "../../clients/github/own-issues.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";
import { beforeStart, namesIn, numberIn, withoutRounds } from "./github-subject.js";

export const writeIssue: GitHubPerformer<"issue"> = async (task, _context, link, run) => {
  const { values } = task.work;
  const named = values.issue === undefined ? undefined : numberIn("issue", values.issue, "an issue");
  const title = titleOf(link.redact(values.title ?? ""));
  if (title === "" && named === undefined) return failure("the issue's title is empty", false);
  const fields = {
    body: prose(link.redact(values.body ?? "")) || undefined,
    state: values.state,
    labels: values.labels,
    assignees: namesIn(values.assignees).map((name) => name.replace(/^@/, "")),
  };
  const github = await link.github();
  const key = `issue/${run.state.workflow.name}/${task.path}`;
  const by = { run: run.id, item: withoutRounds(task.key), started: run.state.start.at };
  const { number, url, author } = await (named === undefined
    ? upsertIssue(github, { key, by, since: beforeStart(run) }, { ...fields, title })
    : changeIssue(github, named, { ...fields, title: title || undefined }));

  const open = values.close_older ? await ourIssues(github, key, { state: "open", creator: author }) : [];
  const closed = open.filter((one) => one.started < by.started && one.number !== number).map((one) => one.number);
  for (const issue of closed) {
    await upsertComment(github, { issue, key: "replaced", body: `Replaced by #${number}.` });
    await closeIssue(github, issue);
  }
  return { output: url, data: { number, url, closed } };
};
