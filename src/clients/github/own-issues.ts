// The issues that an `issue` step opens and changes.
import { z } from "zod";
import { UserError } from "../../base/errors.js";
import { fitComment } from "../../base/text/markdown.js";
import { createOnce, type GitHub } from "./client.js";
import { isOurs, marked, noteIn, openingOf } from "./comments.js";
import { getIssue } from "./issues.js";
import { addLabels } from "./labels.js";

export interface Issue {
  number: number;
  url: string;
}

export interface IssueFields {
  title?: string;
  body?: string;
  state?: "open" | "closed";
  labels: string[];
  assignees: string[];
}

/** Which run opened an issue, and for which of its step's items. */
const maker = z.object({ run: z.string(), item: z.string(), started: z.number() });
export type Maker = z.infer<typeof maker>;

/** The issues that we opened with this key, newest first. */
export async function ourIssues(
  { api, repo }: GitHub,
  key: string,
  query: { state: "open" | "all"; creator?: string; since?: string },
): Promise<(Issue & Maker)[]> {
  const ours: (Issue & Maker)[] = [];
  const pages = api.paginate.iterator(api.rest.issues.listForRepo, { ...repo, ...query, per_page: 100 });
  for await (const { data } of pages) {
    for (const issue of data) {
      const note = (await isOurs(api, issue, key)) && noteIn(issue.body, maker);
      if (note) ours.push({ number: issue.number, url: issue.html_url, ...note });
    }
  }
  return ours;
}

/** Opens an issue, or updates the one that this run has opened for the same item. Also gives its author. */
export async function upsertIssue(
  github: GitHub,
  { key, by, since }: { key: string; by: Maker; since: Date },
  fields: IssueFields & { title: string },
): Promise<Issue & { author?: string }> {
  const { api, repo } = github;
  const find = async (): Promise<Issue | undefined> =>
    (await ourIssues(github, key, { state: "all", since: since.toISOString() })).find(
      ({ run, item }) => run === by.run && item === by.item,
    );
  const earlier = await find();
  if (earlier) return changeIssue(github, earlier.number, fields);
  const { title, labels, assignees } = fields;
  const body = marked(key, fields.body ?? "", by);
  return createOnce(async (once) => {
    const { data } = await api.rest.issues.create({ ...repo, title, body, labels, assignees, ...once });
    return { number: data.number, url: data.html_url, author: data.user?.login };
  }, find);
}

/** What is not given stays. Labels and assignees are added to those that it has. */
export async function changeIssue(
  github: GitHub,
  number: number,
  { title, body, state, labels, assignees }: IssueFields,
): Promise<Issue & { author?: string }> {
  const { api, repo } = github;
  const issue = { ...repo, issue_number: number };
  const data = await getIssue(github, number);
  if (data.pull_request) throw new UserError(`#${number} is a pull request, and an \`issue\` step changes only issues`);
  if (title !== undefined || body !== undefined || state !== undefined) {
    const opening = openingOf(data.body);
    const text = body === undefined ? undefined : opening + fitComment(body, opening.length);
    await api.rest.issues.update({ ...issue, title, body: text, state });
  }
  if (labels.length > 0) await addLabels(github, number, labels);
  if (assignees.length > 0) await api.rest.issues.addAssignees({ ...issue, assignees });
  return { number, url: data.html_url, author: data.user?.login };
}
