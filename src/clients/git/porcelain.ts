import { messageOf } from "../../base/errors.js";
import { type Git, GitError } from "./git.js";

/** A healthy transfer may print nothing for long, so git judges by the bytes that move: none for two minutes. */
const UNLESS_STALLED = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "120" };

/**
 * Runs a history, fetch or push command through simple-git, and gives its output.
 * simple-git drops `GIT_*` variables unless they are named. These are the user's own and Baton's, so all are kept.
 */
export async function porcelain(git: Git, args: string[]): Promise<string> {
  const { simpleGit } = await import("simple-git");
  const env = { ...UNLESS_STALLED, ...git.environment() };
  const configured = Object.entries(env).filter(([name]) => name.startsWith("GIT_CONFIG_KEY_"));
  const client = simpleGit({
    baseDir: git.cwd,
    allowEnvironment: Object.keys(env),
    allowConfig: configured.flatMap(([, key]) => key ?? []),
    unsafe: { allowUnsafeConfigEnvCount: true },
    // By default a failure that prints nothing counts as a success.
    errors: (error, { exitCode, stdErr }) => error ?? (exitCode === 0 ? undefined : Buffer.concat(stdErr)),
  });
  try {
    return await client.env(env).raw(args);
  } catch (error) {
    throw new GitError(args, messageOf(error));
  }
}
