import { messageOf } from "../../base/errors.js";
import { type Git, GitError } from "./git.js";

/** A network command that says nothing for this long has hung. */
const SILENCE_MS = 120_000;

/**
 * Runs a history, fetch or push command through simple-git, and gives its output.
 * simple-git drops `GIT_*` variables unless they are named. These are the user's own and Baton's, so all are kept.
 */
export async function porcelain(git: Git, args: string[]): Promise<string> {
  const { simpleGit } = await import("simple-git");
  const env = git.environment();
  const configured = Object.entries(env).filter(([name]) => name.startsWith("GIT_CONFIG_KEY_"));
  const client = simpleGit({
    baseDir: git.cwd,
    allowEnvironment: Object.keys(env),
    allowConfig: configured.flatMap(([, key]) => key ?? []),
    unsafe: { allowUnsafeConfigEnvCount: true },
    timeout: { block: SILENCE_MS },
    // By default a failure that prints nothing counts as a success.
    errors: (error, { exitCode, stdErr }) => error ?? (exitCode === 0 ? undefined : Buffer.concat(stdErr)),
  });
  try {
    return await client.env(env).raw(args);
  } catch (error) {
    throw new GitError(args, messageOf(error));
  }
}
