// How the CLI finds GitHub: the person's own token, and the repository that `origin` names.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { configValue } from "../git/facts.js";
import { Git } from "../git/git.js";
import { connect, type GitHub, type Repository, serverOf } from "./client.js";

export async function findToken(env: Environment = process.env): Promise<string | undefined> {
  const given = env.GH_TOKEN?.trim() || env.GITHUB_TOKEN?.trim();
  if (given) return given;
  const args = ["auth", "token", "--hostname", new URL(serverOf(env)).host];
  // gh may be absent or signed out; either way there is no token.
  const reply = await promisify(execFile)("gh", args, { env, timeout: 10_000 }).catch(() => undefined);
  return reply?.stdout.trim() || undefined;
}

export async function requireToken(env: Environment = process.env): Promise<string> {
  const token = await findToken(env);
  if (!token) throw new UserError("no GitHub token was found", "Set GH_TOKEN, or sign in with `gh auth login`.");
  return token;
}

/** Reads `https://host/owner/repo.git`, `ssh://git@host/owner/repo` and `git@host:owner/repo.git`. */
export function parseRemote(url: string): (Repository & { host: string }) | undefined {
  const match =
    /^(?:(?:https?|ssh|git):\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+\/|[:/])([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(url);
  const [, host, owner, repo] = match ?? [];
  return host && owner && repo && url.includes(":") ? { host: host.toLowerCase(), owner, repo } : undefined;
}

/** The repository that `origin` names, if that is on the GitHub in use; else the one in GITHUB_REPOSITORY. */
export async function findRepository(root: string, env: Environment = process.env): Promise<Repository | undefined> {
  const remote = parseRemote((await configValue(new Git(root), "remote.origin.url")) ?? "");
  const host = new URL(serverOf(env)).hostname;
  // ssh.github.com, and aliases such as github.com-work in ~/.ssh/config.
  const isHere =
    remote && (remote.host === host || remote.host === `ssh.${host}` || remote.host.startsWith(`${host}-`));
  if (remote && (isHere || env.GITHUB_API_URL)) return { owner: remote.owner, repo: remote.repo };
  const [owner, repo] = env.GITHUB_REPOSITORY?.split("/") ?? [];
  return owner && repo ? { owner, repo } : undefined;
}

export async function connectFromCheckout(root: string, env: Environment = process.env): Promise<GitHub> {
  const repo = await findRepository(root, env);
  if (!repo) {
    const { host } = new URL(serverOf(env));
    if (await configValue(new Git(root), "remote.origin.url")) {
      const hint = "For GitHub Enterprise Server, set GITHUB_SERVER_URL. For an ssh alias, set GITHUB_REPOSITORY.";
      throw new UserError(`this needs GitHub, and the repository's \`origin\` is not on ${host}`, hint);
    }
    throw new UserError(`this repository has no \`origin\` on ${host}`, "Add one with `git remote add origin URL`.");
  }
  return connect(await requireToken(env), repo, env);
}
