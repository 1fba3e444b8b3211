import type { z } from "zod";
import { fitComment } from "../../base/text/markdown.js";
import { type Api, createOnce, type GitHub, unlessMissing } from "./client.js";
import { GitHubError } from "./errors.js";
import { graphql } from "./graphql.js";

export const ACTIONS_BOT = "github-actions[bot]";

/** Comments on the lines of a pull request are numbered apart from the others. */
export type CommentId = { id: number; isOnLine: boolean };

export interface Posted {
  id: number;
  url: string;
}

export interface Authored {
  body?: string | null;
  user: { login: string } | null;
}

export interface MarkedComment {
  issue: number;
  /** Names the comment among ours on that issue, such as `check` or `status/<run>`. */
  key: string;
  /** Markdown in which others' text is already inert. */
  body: string;
  /** For a later job to read with `noteIn`. */
  note?: object;
}

/** Opens whatever Baton posts. Only the very start of a body counts, where no quoted text can be. */
export function marker(key: string): string {
  return `<!-- baton:${key.replace(/[^\w/.:-]|-(?=-)/gu, (char) => (char === "-" ? "%2D" : encodeURIComponent(char)))} -->`;
}

/** `note` is for a later run to read with `noteIn`. Nobody sees it on the page. */
export function marked(key: string, body: string, note?: object): string {
  const hidden = note ? `<!-- baton-note ${Buffer.from(JSON.stringify(note)).toString("base64")} -->\n` : "";
  const opening = `${marker(key)}\n${hidden}`;
  return opening + fitComment(body, opening.length);
}

/** An edit on GitHub's page turns line ends into CRLF. */
const OPENING = /^<!-- baton:\S+ -->\r?\n?(?:<!-- baton-note (\S+) -->\r?\n?)?/;

/** Gives nothing for a note that is missing, or that someone has edited out of shape. */
export function noteIn<T>(body: string | null | undefined, shape: z.ZodType<T>): T | undefined {
  try {
    return shape.parse(JSON.parse(Buffer.from(OPENING.exec(body ?? "")?.[1] ?? "", "base64").toString()));
  } catch {
    return undefined;
  }
}

/** The marker and the note, if the text has them. */
export function openingOf(body: string | null | undefined): string {
  return OPENING.exec(body ?? "")?.[0] ?? "";
}

export function withoutMarker(body: string | null | undefined): string {
  return (body ?? "").replace(OPENING, "");
}

/** Posts a comment, or updates the one that we posted with the same key. */
export async function upsertComment(github: GitHub, comment: MarkedComment): Promise<Posted> {
  const { api, repo } = github;
  const { issue, key, body, note } = comment;
  const create = async (once: object) =>
    (await api.rest.issues.createComment({ ...repo, issue_number: issue, body: marked(key, body, note), ...once }))
      .data;
  return (
    (await updateComment(github, comment)) ?? posted(await createOnce(create, () => findComment(github, issue, key)))
  );
}

/** Updates the comment that we posted with the same key, if there is one. */
export async function updateComment(
  github: GitHub,
  { issue, key, body, note }: MarkedComment,
): Promise<Posted | undefined> {
  const { api, repo } = github;
  const text = marked(key, body, note);
  const earlier = await findComment(github, issue, key);
  const comment =
    earlier && earlier.body !== text
      ? await unlessMissing(api.rest.issues.updateComment({ ...repo, comment_id: earlier.id, body: text }))
      : earlier;
  return comment && posted(comment);
}

function posted({ id, html_url }: { id: number; html_url: string }): Posted {
  return { id, url: html_url };
}

export async function* commentsOn({ api, repo }: GitHub, issue: number) {
  const pages = api.paginate.iterator(api.rest.issues.listComments, { ...repo, issue_number: issue, per_page: 100 });
  for await (const { data } of pages) yield* data;
}

export async function findComment(github: GitHub, issue: number, key: string) {
  for await (const comment of commentsOn(github, issue)) {
    if (await isOurs(github.api, comment, key)) return comment;
  }
  return undefined;
}

/** A comment as GitHub has it now, unless it has been deleted. */
export async function readComment(github: GitHub, { id, isOnLine }: CommentId) {
  const { api, repo } = github;
  const request = { ...repo, comment_id: id };
  const found = isOnLine
    ? await unlessMissing(api.rest.pulls.getReviewComment(request))
    : await unlessMissing(api.rest.issues.getComment(request));
  if (!found) return undefined;
  const parent = "pull_request_url" in found ? found.pull_request_url : found.issue_url;
  return {
    user: found.user?.login ?? "",
    body: found.body ?? "",
    issue: Number(parent.split("/").at(-1)),
    at: Date.parse(found.created_at),
    isEdited: await wasEdited(github, found),
  };
}

const LAST_EDIT = "query ($id: ID!) { node(id: $id) { ... on Comment { lastEditedAt } } }";

/** GitHub also moves `updated_at` with no edit, as when a review is submitted. Only GraphQL tells the two apart. */
export async function wasEdited(github: GitHub, comment: Record<"node_id" | "created_at" | "updated_at", string>) {
  if (comment.updated_at === comment.created_at) return false;
  type Answer = { node: { lastEditedAt?: string | null } | null };
  return (await graphql<Answer>(github, LAST_EDIT, { id: comment.node_id })).node?.lastEditedAt !== null;
}

/** The latest moment at which a comment may have been made, since GitHub rounds its time down to the second. */
export function latestTimeOf({ at }: { at: number }): number {
  return at + 999;
}

export function isMarked(body: unknown): boolean {
  return typeof body === "string" && body.startsWith("<!-- baton:");
}

/** The keys in the markers on an issue, oldest first. Anyone may have typed them. */
export async function keysOn(github: GitHub, issue: number): Promise<string[]> {
  const keys: string[] = [];
  for await (const { body } of commentsOn(github, issue))
    keys.push(...(/^<!-- baton:(\S+) -->/.exec(body ?? "")?.slice(1) ?? []));
  return keys;
}

/** Anyone can type a marker, so the author must be this token, or the one that Actions gives every job. */
export async function isOurs(api: Api, { body, user }: Authored, key: string): Promise<boolean> {
  return body?.startsWith(marker(key)) === true && isOurAccount(api, user);
}

export async function isOurAccount(api: Api, user: Authored["user"]): Promise<boolean> {
  return user !== null && (user.login === ACTIONS_BOT || user.login === (await loginOf(api)));
}

export async function findOurs<T extends Authored>(api: Api, items: T[], key: string): Promise<T | undefined> {
  for (const item of items) if (await isOurs(api, item, key)) return item;
  return undefined;
}

const logins = new WeakMap<Api, Promise<string>>();

/** Whose token this is. An App's token may not read `/user`, but GraphQL names it. */
export function loginOf(api: Api): Promise<string> {
  const login =
    logins.get(api) ??
    api.rest.users.getAuthenticated().then(
      ({ data }) => data.login,
      async (error: unknown) => {
        if (!(error instanceof GitHubError) || error.status !== 403) throw error;
        return (await api.graphql<{ viewer: { login: string } }>("{ viewer { login } }")).viewer.login;
      },
    );
  logins.set(api, login);
  return login;
}
