import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import { Octokit } from "@octokit/rest";
import type { Environment } from "../../base/process-spec.js";
import { VERSION } from "../../generated/version.js";
import { explain, GitHubError } from "./errors.js";

export type Api = Octokit;

export interface Repository {
  owner: string;
  repo: string;
}

/** One repository, as one token sees it. Spread `repo` into a call: `api.rest.issues.get({ ...repo, issue_number })`. */
export interface GitHub {
  api: Api;
  repo: Repository;
  token: string;
  /** `https://github.com`, or an enterprise server's address. */
  server: string;
}

const REQUEST_TIMEOUT_MS = 60_000;
/** A runner is billed while it waits, so a limit that ends later than this fails the call instead. */
const LONGEST_WAIT_SECONDS = 120;
const RETRIES = 3;

export function serverOf(env: Environment): string {
  return (env.GITHUB_SERVER_URL || "https://github.com").replace(/\/+$/, "");
}

export function connect(token: string, repo: Repository, env: Environment = process.env): GitHub {
  return { api: createApi(token, env), repo, token, server: serverOf(env) };
}

/** Every failure is a GitHubError. `bulk` spaces writes apart, as GitHub asks of a job that makes many. */
export function createApi(token: string | undefined, env: Environment = process.env, { bulk = false } = {}): Api {
  const server = serverOf(env);
  const usualUrl = server === "https://github.com" ? "https://api.github.com" : `${server}/api/v3`;
  const waitOut = (seconds: number, _options: unknown, _api: unknown, tries: number) =>
    seconds <= LONGEST_WAIT_SECONDS && tries < RETRIES;
  const unpaced = { key: () => ({ schedule: async () => {} }) };
  const pacing: object = bulk ? {} : { write: unpaced, notifications: unpaced };
  const api = new (Octokit.plugin(retry, throttling))({
    auth: token,
    baseUrl: (env.GITHUB_API_URL || usualUrl).replace(/\/+$/, ""),
    userAgent: `baton/${VERSION}`,
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: {
      fetch: (url: string, init: RequestInit) =>
        fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) }),
    },
    retry: { retries: RETRIES, doNotRetry: [400, 401, 403, 404, 405, 409, 410, 422, 429, 451] },
    throttle: { onRateLimit: waitOut, onSecondaryRateLimit: waitOut, ...pacing },
  });
  api.hook.error("request", (error, options) => {
    throw explain(error, api.request.endpoint.parse(options));
  });
  return api;
}

/** What a call gives, or nothing where GitHub answers 404. */
export async function unlessMissing<T>(call: Promise<{ data: T }>): Promise<T | undefined> {
  try {
    return (await call).data;
  } catch (error) {
    if (error instanceof GitHubError && error.status === 404) return undefined;
    throw error;
  }
}

/**
 * Creates something exactly once. A call that fails with a 5xx may still have worked, so it is never sent again
 * before `find` has looked. Spread `once` into the call.
 */
export async function createOnce<T>(
  create: (once: { request: { retries: 0 } }) => Promise<T>,
  find: () => Promise<T | undefined>,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await create({ request: { retries: 0 } });
    } catch (error) {
      if (!(error instanceof GitHubError) || error.status < 500) throw error;
      await new Promise((resolve) => setTimeout(resolve, tries * 1000));
      const found = await find();
      if (found !== undefined) return found;
      if (tries > RETRIES) throw error;
    }
  }
}

/** Variables that sign git in to the server, for `new Git(cwd, env)`. The token is in no argument and no file. */
export function gitCredentials({ token, server }: Pick<GitHub, "token" | "server">): Record<string, string> {
  const key = `http.${server}/.extraheader`;
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_CONFIG_COUNT: String(first + 2),
    // The empty value drops a header that actions/checkout left behind: GitHub refuses two.
    [`GIT_CONFIG_KEY_${first}`]: key,
    [`GIT_CONFIG_VALUE_${first}`]: "",
    [`GIT_CONFIG_KEY_${first + 1}`]: key,
    [`GIT_CONFIG_VALUE_${first + 1}`]: `AUTHORIZATION: basic ${basicCredential(token)}`,
  };
}

export function basicCredential(token: string): string {
  return Buffer.from(`x-access-token:${token}`).toString("base64");
}

export function repositoryUrl({ server, repo }: Pick<GitHub, "server" | "repo">): string {
  return `${server}/${repo.owner}/${repo.repo}`;
}

function ignore(): void {}
