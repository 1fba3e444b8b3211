// A registry in another git repository, read through a cache.
import { UserError } from "../../base/errors.js";
import { duration } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { GitError } from "../../clients/git/git.js";
import { cachedSnapshot, openCache, refreshCache } from "../../clients/git/remote-cache.js";
import { gitCredentials, serverOf } from "../../clients/github/client.js";
import { findToken, parseRemote } from "../../clients/github/local.js";
import type { Address } from "./address.js";
import { commitShelf } from "./shelves.js";

export function shorthandAddress(owner: string, repo: string): Address {
  const name = `${owner}/${repo}`;
  return { kind: "remote", name, url: `${serverOf(process.env)}/${name}`, repo: { owner, repo } };
}

export function urlAddress(url: string): Address {
  const server = serverOf(process.env);
  const name = url.replace(/^(https?:\/\/)[^/]*@/, "$1");
  const remote = parseRemote(name);
  const here = /^https?:/.test(name) ? name.startsWith(`${server}/`) : remote?.host === new URL(server).hostname;
  return { kind: "remote", name, url, repo: remote && here ? { owner: remote.owner, repo: remote.repo } : undefined };
}

export async function fetchShelf(address: Address & { kind: "remote" }, label: string, offline: boolean) {
  const failure = offline ? "--offline was given" : await refresh(address);
  const git = await openCache(address.url);
  const snapshot = await cachedSnapshot(git);
  if (!snapshot) {
    throw new UserError(
      `cannot fetch ${label}, and there is no cached copy: ${failure}`,
      "Check the address and the network. A private registry needs GH_TOKEN, or git's own credentials.",
    );
  }
  const age = duration(Math.max(1, (Date.now() - snapshot.fetched.getTime()) / 1000));
  const stale = failure && `${label} may be stale: this is the cached copy from ${age} ago (${failure})`;
  return { shelf: commitShelf(git, snapshot.commit), stale };
}

/** Gives the reason, if it fails. An expired token must not keep anyone from a public registry, so git then tries without it. */
async function refresh({ url, repo }: Address & { kind: "remote" }): Promise<string | undefined> {
  const token = repo && (await findToken());
  let failure: string | undefined;
  for (const env of token ? [gitCredentials({ token, server: serverOf(process.env) }), {}] : [{}]) {
    try {
      await refreshCache(await openCache(url, env), url);
      return undefined;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      failure ??= oneLine(error.message);
    }
  }
  return failure;
}
