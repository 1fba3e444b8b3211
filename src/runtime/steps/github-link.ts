import { explanationOf, UserError } from "../../base/errors.js";
import { PushRefused } from "../../clients/git/push.js";
import type { GitHub } from "../../clients/github/client.js";
import { GitHubError } from "../../clients/github/errors.js";
import type { GitHubWork, Outcome, Task } from "../../engine/task.js";
import type { GitHubType } from "../../workflow/step-types/index.js";
import type { Run } from "../journal/run.js";
import { failure, type StepContext } from "./context.js";

/** How the steps that talk to GitHub reach it. */
export interface GitHubLink {
  github(): Promise<GitHub>;
  /** The issue or pull request that the run is about. */
  issue(): Promise<number | undefined>;
  /** Runs with the same scope update one another's comments. */
  scope: string;
  /** Takes secret values out of a text. */
  redact(text: string): string;
}

/** A UserError that it throws becomes the step's failure. */
export type GitHubPerformer<T extends GitHubType> = (
  task: Task<GitHubWork<T>>,
  context: StepContext,
  link: GitHubLink,
  run: Run,
) => Promise<Outcome>;

/** Turns an expected error into the step's failure. */
export async function asOutcome(act: () => Promise<Outcome>): Promise<Outcome> {
  try {
    return await act();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const isLasting =
      error instanceof PushRefused || (error instanceof GitHubError && error.status < 500 && error.status !== 429);
    return failure(explanationOf(error), !isLasting);
  }
}
