// The pull requests that `open_pr` opens and adds to.
import { z } from "zod";
import type { GitHub } from "./client.js";
import { type Authored, findOurs, isOurs, marked, marker, noteIn, withoutMarker } from "./comments.js";
import { createPull, openFrom, type PullRequest, updatePull } from "./pulls.js";

const KEY = "pull";
/** A search for a workflow's pull request looks at this many of the newest. */
const MOST_PAGES = 10;

const source = z.object({
  workflow: z.string(),
  /** The issue that it was opened for. */
  issue: z.number().optional(),
  /** The tip of the branch when it last held one run's commits alone. */
  commit: z.string().optional(),
  /** The commit on which that run began. It may be a person's. */
  began: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .optional(),
});
export type PullSource = z.infer<typeof source>;

export interface OpenPull extends PullRequest {
  base: string;
  head: string;
  sha: string;
  description: string;
  isOurs: boolean;
  source?: PullSource;
}

interface ListedPull extends Authored {
  number: number;
  html_url: string;
  base: { ref: string };
  head: { ref: string; sha: string };
}

async function asOpenPull({ api }: GitHub, pull: ListedPull): Promise<OpenPull> {
  const { number, html_url: url, base, head, body } = pull;
  const ours = await isOurs(api, pull, KEY);
  const facts = { number, url, base: base.ref, head: head.ref, sha: head.sha, description: withoutMarker(body) };
  return { ...facts, isOurs: ours, source: ours ? noteIn(body, source) : undefined };
}

export async function openPullFrom(github: GitHub, branch: string): Promise<OpenPull | undefined> {
  const pull = await openFrom(github, { owner: github.repo.owner, branch });
  return pull && asOpenPull(github, pull);
}

/** Whether one of ours was closed with its branch at that commit. */
export async function hasClosedPull({ api, repo }: GitHub, branch: string, commit: string): Promise<boolean> {
  const { data } = await api.rest.pulls.list({ ...repo, state: "closed", head: `${repo.owner}:${branch}` });
  const endedThere = data.filter(({ head }) => head.sha === commit);
  return (await findOurs(api, endedThere, KEY)) !== undefined;
}

export async function isOurPull({ api, repo }: GitHub, number: number): Promise<boolean> {
  return isOurs(api, (await api.rest.pulls.get({ ...repo, pull_number: number })).data, KEY);
}

/** The open pull request that a workflow made for an issue. */
export async function findFollowUp(github: GitHub, workflow: string, issue: number): Promise<OpenPull | undefined> {
  const { api, repo } = github;
  let pages = 0;
  for await (const { data } of api.paginate.iterator(api.rest.pulls.list, { ...repo, state: "open", per_page: 100 })) {
    for (const listed of data) {
      if (!listed.body?.startsWith(marker(KEY)) || listed.head.repo?.id !== listed.base.repo.id) continue;
      const pull = await asOpenPull(github, listed);
      if (pull.source?.workflow === workflow && pull.source.issue === issue) return pull;
    }
    if (++pages === MOST_PAGES) break;
  }
  return undefined;
}

export function openOurPull(
  github: GitHub,
  branch: string,
  { body, ...fields }: { base: string; title: string; body: string; draft: boolean },
  from: PullSource,
): Promise<PullRequest> {
  return createPull(github, { owner: github.repo.owner, branch }, { ...fields, body: marked(KEY, body, from) });
}

/** What is not given stays as it is. */
export async function updateOurPull(
  github: GitHub,
  pull: OpenPull,
  { title, body, from }: { title?: string; body?: string; from?: PullSource },
): Promise<void> {
  if (title === undefined && body === undefined && from === undefined) return;
  const opening = marked(KEY, "", from ?? pull.source);
  const text = body === undefined ? opening + pull.description : marked(KEY, body, from ?? pull.source);
  await updatePull(github, pull, { title, body: text });
}
