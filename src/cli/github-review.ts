// `baton approve` and `baton reject` on a run that waits at an environment on GitHub.

import { UsageError, UserError } from "../base/errors.js";
import { actionsRunUrl, submitReview } from "../clients/github/actions.js";
import { connectFromCheckout } from "../clients/github/local.js";
import type { Request } from "../engine/requests.js";
import { gatesMeantBy } from "../runtime/environment-gates.js";
import { markOf } from "../runtime/journal/marks.js";
import type { Run } from "../runtime/journal/run.js";
import { update } from "../runtime/journal/run-lock.js";
import { tell } from "./notes.js";

/** Submits the review with the person's own token. Says no if the decision is not for an environment. */
export async function reviewOnGitHub(run: Run, request: Request): Promise<boolean> {
  await update(run);
  const [gate, second] = gatesMeantBy(run, request);
  if (!gate) return false;
  if (second)
    throw new UsageError(`several gates wait: ${gate.step}, ${second.step}`, `Name one, such as ${gate.step}.`);
  const github = await connectFromCheckout(run.environment.repo.root);
  const actions = markOf(run, "github/actions")?.run;
  const approved = request.choice === "approve";
  const outcome =
    actions && (await submitReview(github, actions, gate.environment, { approved, comment: request.text ?? "" }));
  if (actions && outcome === "submitted") {
    tell(`${approved ? "Approved" : "Rejected"} ${gate.environment}: ${actionsRunUrl(github, actions)}`);
    return true;
  }
  const here = `To go on here instead, without the environment's secrets: baton approve ${run.id} --take-over`;
  throw outcome === "not-a-reviewer"
    ? new UserError(`you are not a required reviewer of the environment ${gate.environment}`, here)
    : new UserError(
        `GitHub is not asking for a review of ${gate.environment} now`,
        `If its Actions run is over, comment /baton resume ${run.id} on any issue. ${here}`,
      );
}
