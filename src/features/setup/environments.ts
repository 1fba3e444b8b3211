// Gives the gates' environments their required reviewers. One that has reviewers already is never touched.
import { UserError } from "../../base/errors.js";
import type { GitHub } from "../../clients/github/client.js";
import { loginOf } from "../../clients/github/comments.js";
import { environmentState, findReviewer, isAdmin, requireReviewers } from "../../clients/github/environments.js";
import { GitHubError } from "../../clients/github/errors.js";
import { connectFromCheckout, findRepository, findToken } from "../../clients/github/local.js";
import type { Settings } from "../../workflow/language/settings-model.js";

const MAX_REVIEWERS = 6;

export interface Offer {
  github: GitHub;
  /** Those that lack reviewers. */
  environments: string[];
  reviewers: string[];
}

/** With no reviewers named it proposes the token's owner, and gives nothing unless that is an admin. */
export async function offerFor(root: string, names: string[], named?: string[]): Promise<Offer | undefined> {
  if (!named && !((await findRepository(root)) && (await findToken()))) return undefined;
  const github = await connectFromCheckout(root);
  const states = await Promise.all(names.map((name) => environmentState(github, name)));
  const environments = names.filter((_, index) => states[index] !== "reviewed");
  if (environments.length > 0 && !(await isAdmin(github))) {
    if (!named) return undefined;
    throw new UserError("only an admin of the repository can set an environment's reviewers", "Use an admin's token.");
  }
  return { github, environments, reviewers: named?.flatMap((one) => one.split(",")) ?? [await loginOf(github.api)] };
}

export async function protectEnvironments({ github, environments, reviewers }: Offer, settings: Settings) {
  if (reviewers.length > MAX_REVIEWERS) {
    throw new UserError(`an environment takes at most ${MAX_REVIEWERS} reviewers`, "Name a team, as org/team.");
  }
  const found = await Promise.all(reviewers.map((reviewer) => findReviewer(github, reviewer)));
  for (const name of environments) {
    await requireReviewers(github, name, found, settings.github.preventSelfReview).catch((error: unknown) => {
      if (!(error instanceof GitHubError) || error.status !== 422) throw error;
      const hint =
        "A private repository needs GitHub Enterprise for required reviewers. Without it, set github.approvals: comment.";
      throw new UserError(error.message, hint, { cause: error });
    });
  }
}
