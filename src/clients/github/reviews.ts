// A pull request's reviews, their threads, and the files that they are about.
import { z } from "zod";
import { createOnce, type GitHub } from "./client.js";
import { type Authored, findOurs, isOurs, marked, noteIn, type Posted } from "./comments.js";
import { graphql } from "./graphql.js";

export interface ThreadComment extends Authored {
  body: string;
  /** OWNER, MEMBER, NONE and so on. */
  association: string;
}

export interface Thread {
  /** The id of its first comment, by which it is answered. */
  id: string;
  node: string;
  path: string;
  line?: number;
  isOutdated: boolean;
  isResolved: boolean;
  resolvedBy?: string;
  first: ThreadComment;
  /** The latest, of `replyCount`. */
  replies: ThreadComment[];
  replyCount: number;
}

export interface InlineComment {
  path: string;
  line: number;
  start_line?: number;
  body: string;
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 50, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id path line originalLine isOutdated isResolved resolvedBy { login }
          opening: comments(first: 1) { nodes { ...said } }
          latest: comments(last: 20) { totalCount nodes { ...said } }
        }
      }
    }
  }
}
fragment said on PullRequestReviewComment { fullDatabaseId body authorAssociation author { __typename login } }`;

interface Said {
  fullDatabaseId: string;
  body: string;
  authorAssociation: string;
  author: { __typename: string; login: string } | null;
}

interface ThreadPage {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: (Pick<Thread, "id" | "path" | "isOutdated" | "isResolved"> & {
    line: number | null;
    originalLine: number | null;
    resolvedBy: { login: string } | null;
    opening: { nodes: Said[] };
    latest: { totalCount: number; nodes: Said[] };
  })[];
}

/** Only GraphQL says which threads are resolved. */
export async function* threadsOn(github: GitHub, number: number): AsyncGenerator<Thread> {
  for (let after: string | null = null, more = true; more; ) {
    const reply: { repository: { pullRequest: { reviewThreads: ThreadPage } } } = await graphql(github, THREADS, {
      ...github.repo,
      number,
      after,
    });
    const { nodes, pageInfo } = reply.repository.pullRequest.reviewThreads;
    for (const { id, line, originalLine, resolvedBy, opening, latest, ...rest } of nodes) {
      const [first] = opening.nodes;
      if (!first) continue;
      yield {
        ...rest,
        id: first.fullDatabaseId,
        node: id,
        line: line ?? originalLine ?? undefined,
        resolvedBy: resolvedBy?.login,
        first: asComment(first),
        replies: latest.nodes.filter((said) => said.fullDatabaseId !== first.fullDatabaseId).map(asComment),
        replyCount: latest.totalCount - 1,
      };
    }
    ({ endCursor: after, hasNextPage: more } = pageInfo);
  }
}

/** GraphQL gives a bot's login without the `[bot]` that it has everywhere else. */
function asComment({ body, author, authorAssociation }: Said): ThreadComment {
  const user = author && { login: author.__typename === "Bot" ? `${author.login}[bot]` : author.login };
  return { body, user, association: authorAssociation };
}

/** GitHub asks for write access to contents for this. */
export async function resolveThread(github: GitHub, { node }: Thread): Promise<void> {
  await graphql(github, "mutation ($node: ID!) { resolveReviewThread(input: {threadId: $node}) { thread { id } } }", {
    node,
  });
}

/** Answers a thread, or updates the answer with that key, which is no older than `since`. */
export async function upsertReply(
  { api, repo }: GitHub,
  reply: { number: number; thread: number; key: string; body: string; since: Date },
): Promise<Posted> {
  const pull = { ...repo, pull_number: reply.number };
  const body = marked(reply.key, reply.body);
  const find = async () => {
    const recent = { ...pull, since: reply.since.toISOString(), per_page: 100 };
    const all = await api.paginate(api.rest.pulls.listReviewComments, recent);
    const inThread = all.filter((comment) => comment.in_reply_to_id === reply.thread);
    return findOurs(api, inThread, reply.key);
  };
  const create = async (once: object) =>
    (await api.rest.pulls.createReplyForReviewComment({ ...pull, comment_id: reply.thread, body, ...once })).data;
  const comment = (await find()) ?? (await createOnce(create, find));
  if (comment.body !== body) await api.rest.pulls.updateReviewComment({ ...repo, comment_id: comment.id, body });
  return { id: comment.id, url: comment.html_url };
}

export async function* reviewsOn({ api, repo }: GitHub, number: number) {
  const query = { ...repo, pull_number: number, per_page: 100 };
  for await (const { data } of api.paginate.iterator(api.rest.pulls.listReviews, query)) yield* data;
}

export interface OurReview extends Posted {
  body: string;
  /** The latest commit of which it is the review. */
  commit?: string;
}

export function reviewKey(workflow: string): string {
  return `review/${workflow}`;
}

/** A workflow's reviews, oldest first. */
export async function ourReviews(github: GitHub, number: number, workflow: string): Promise<OurReview[]> {
  const ours: OurReview[] = [];
  for await (const review of reviewsOn(github, number)) {
    if (!(await isOurs(github.api, review, reviewKey(workflow)))) continue;
    const { id, html_url: url, body } = review;
    ours.push({ id, url, body, ...noteIn(body, z.object({ commit: z.string().regex(/^[0-9a-f]+$/) })) });
  }
  return ours;
}

/** It neither approves nor requests changes. `find` gives the review, if a call that failed posted it all the same. */
export function postReview(
  { api, repo }: GitHub,
  review: { number: number; commit: string; body: string; comments: InlineComment[] },
  find: () => Promise<Posted | undefined>,
): Promise<Posted> {
  const { number: pull_number, commit: commit_id, body } = review;
  const comments = review.comments.map((comment) => ({
    ...comment,
    side: "RIGHT",
    start_side: comment.start_line === undefined ? undefined : "RIGHT",
  }));
  return createOnce(async (once) => {
    const fields = { ...repo, pull_number, commit_id, body, comments, ...once };
    const { data } = await api.rest.pulls.createReview({ ...fields, event: "COMMENT" });
    return { id: data.id, url: data.html_url };
  }, find);
}

export async function updateReview({ api, repo }: GitHub, number: number, id: number, body: string): Promise<void> {
  await api.rest.pulls.updateReview({ ...repo, pull_number: number, review_id: id, body });
}

/** GitHub lists at most 3,000, and gives no `patch` for a binary or a very large one. */
export async function* filesOf({ api, repo }: GitHub, number: number) {
  const query = { ...repo, pull_number: number, per_page: 100 };
  for await (const { data } of api.paginate.iterator(api.rest.pulls.listFiles, query)) yield* data;
}
