import { clip, fence, inline, sections } from "../../base/text/markdown.js";
import type { GitHub } from "../../clients/github/client.js";
import { upsertComment } from "../../clients/github/comments.js";
import { headline, type Notice } from "./webhook.js";

const MESSAGE_LIMIT = 1000;

/** A comment of its own, because GitHub tells nobody of an edit to the status comment. */
export async function postMention(github: GitHub, issue: number, people: string[], notice: Notice, key: string) {
  const body = sections(
    `${people.join(" ")} ${inline(headline(notice))}.${notice.url ? ` [Open the run](${notice.url})` : ""}`,
    notice.message !== "" && fence(clip(notice.message, MESSAGE_LIMIT)),
  );
  await upsertComment(github, { issue, key, body });
}
