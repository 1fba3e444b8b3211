// What the job's own event says.
import { UserError } from "../../base/errors.js";
import { sameLogin } from "../../clients/github/people.js";
import type { JobContext } from "./job.js";

export function senderOf({ payload, actor }: JobContext): string {
  return payload.comment?.user?.login ?? payload.sender?.login ?? actor;
}

/** The commit that this job's event asks to have checked. GitHub shows the job's own result on it. */
export function checkedCommit({ eventName, payload, sha }: JobContext): string | undefined {
  if (eventName === "pull_request") return payload.action === "closed" ? undefined : payload.pull_request?.head?.sha;
  return eventName === "merge_group" || (eventName === "push" && !payload.deleted) ? sha : undefined;
}

/** The commit among whose checks GitHub lists this job. A review asks for no check, but its job is listed too. */
export function shownOn(context: JobContext): string | undefined {
  const { eventName, payload } = context;
  return eventName.startsWith("pull_request_review") ? payload.pull_request?.head?.sha : checkedCommit(context);
}

/** It brings secrets, and a token that can write, to whatever a fork chooses. */
export function refuseTargetEvent({ eventName }: JobContext): void {
  if (eventName === "pull_request_target")
    throw new UserError("Baton does not run on pull_request_target", "Use pull_request.");
}

/** Whether the event itself comes from a fork. Its job either cannot write the journal, or was not asked for by a writer. */
export function isFromFork({ payload, github: { repo } }: JobContext): boolean {
  const source = payload.pull_request ? payload.pull_request.head?.repo : payload.workflow_run?.head_repository;
  return source !== undefined && !sameLogin(source?.full_name ?? "", `${repo.owner}/${repo.repo}`);
}
