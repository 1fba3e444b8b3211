// `/baton approve` does not say which question it answers, and the journal is no proof. So Baton says it in a reply.
import { z } from "zod";
import { code, inline } from "../../base/text/markdown.js";
import type { GitHub } from "../../clients/github/client.js";
import { type CommentId, findComment, noteIn, upsertComment, wasEdited } from "../../clients/github/comments.js";

const receipt = z.object({ run: z.string(), wait: z.string() });
export type Receipt = z.infer<typeof receipt>;

type Approval = CommentId & { issue: number };

function keyOf({ id, isOnLine }: CommentId): string {
  return `approval/${isOnLine ? "line/" : ""}${id}`;
}

/** Only the first counts. Anyone with write access can edit it, and it then names no question. */
export async function readReceipt(github: GitHub, approval: Approval): Promise<Partial<Receipt> | undefined> {
  const reply = await findComment(github, approval.issue, keyOf(approval));
  return reply && ((!(await wasEdited(github, reply)) && noteIn(reply.body, receipt)) || {});
}

export async function postReceipt(github: GitHub, approval: Approval & { user: string }, step: string, note: Receipt) {
  const body = `The approval of ${inline(approval.user)} is for ${code(step)} in run ${code(note.run)}.`;
  await upsertComment(github, { issue: approval.issue, key: keyOf(approval), body, note });
}
