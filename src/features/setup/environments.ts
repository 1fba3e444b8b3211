// Gives the gates' environments their required reviewers. One that has reviewers already is never touched.
import { UserError } from "../../base/errors.js";
import type { GitHub } from "../../clients/github/client.js";
import { environmentState, findReviewer, requireReviewers } from "../../clients/github/environments.js";
import { GitHubError } from "../../clients/github/errors.js";
import type { Settings } from "../../workflow/language/settings-model.js";

const MAX_REVIEWERS = 6;

export async function lackingReviewers(github: GitHub, names: string[]): Promise<string[]> {
  const states = await Promise.all(names.map((name) => environmentState(github, name)));
  return names.filter((_, index) => states[index] !== "reviewed");
}

/** False if the repository's plan has no required reviewers. */
export async function protectEnvironments(
  github: GitHub,
  environments: string[],
  reviewers: string[],
  settings: Settings,
): Promise<boolean> {
  if (reviewers.length > MAX_REVIEWERS) {
    throw new UserError(`an environment takes at most ${MAX_REVIEWERS} reviewers`, "Name a team, as org/team.");
  }
  const found = await Promise.all(reviewers.map((reviewer) => findReviewer(github, reviewer)));
  try {
    for (const name of environments) await requireReviewers(github, name, found, settings.github.preventSelfReview);
    return true;
  } catch (error) {
    if (error instanceof GitHubError && error.status === 422 && /billing plan/i.test(error.message)) return false;
    throw error;
  }
}
