// What only a runner's checkout needs. A person's is never treated so.
import { tmpdir } from "node:os";
import { Git } from "./git.js";
import { fetchCommits } from "./remote-branch.js";

/**
 * In a `container:` job the checkout belongs to another user, and the exception that actions/checkout makes ends with
 * its own step. Steps need the exception too, so it goes into the container's HOME, which ends with the job.
 */
export async function trustCheckout(git: Git): Promise<void> {
  const { stderr } = await git.run(["rev-parse", "--git-dir"]);
  const folder = /dubious ownership in repository at '(.+)'/.exec(stderr)?.[1];
  if (folder) await new Git(tmpdir()).text(["config", "--global", "--add", "safe.directory", folder]);
}

/** Checks out a commit of origin's, on no branch. */
export async function detachAt(git: Git, commit: string): Promise<void> {
  await fetchCommits(git, "origin", [commit]);
  await git.text(["checkout", "-q", "--force", "--detach", commit, "--"]);
}
