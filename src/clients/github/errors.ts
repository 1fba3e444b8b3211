import { messageOf, UserError } from "../../base/errors.js";

/** A failed call. With no answer at all, `status` is 500. */
export class GitHubError extends UserError {
  constructor(
    readonly status: number,
    message: string,
    hint: string | undefined,
    cause: unknown,
  ) {
    super(message, hint, { cause });
  }
}

interface Failure {
  status?: number;
  response?: { headers: Record<string, string | number | undefined> };
}

export function explain(error: Error & Failure, request: { method: string; url: string }): GitHubError {
  const { status = 500, response } = error;
  const { origin, pathname } = new URL(request.url);
  const reason = messageOf(error).replace(/ - https:\/\/docs\.github\.com\S*$/, "");
  if (!response) {
    const hint = "Check the network, and GITHUB_API_URL if it is set.";
    return new GitHubError(status, `cannot reach GitHub at ${origin}: ${reason}`, hint, error);
  }
  const message = `GitHub answered ${status} to ${request.method} ${pathname}: ${reason.slice(0, 500)}`;
  return new GitHubError(status, message, hintFor(status, reason, response.headers), error);
}

function hintFor(status: number, reason: string, headers: Record<string, unknown>): string | undefined {
  if (headers["x-ratelimit-remaining"] === "0") {
    const reset = new Date(Number(headers["x-ratelimit-reset"] ?? 0) * 1000);
    return `The token's rate limit is spent until ${reset.toISOString()}.`;
  }
  if (status === 429 || /rate limit/i.test(reason)) return "GitHub is limiting requests. Try again in a few minutes.";
  if (status === 401) return "The token is wrong or has expired.";
  if (/not permitted to create or approve pull requests/.test(reason)) {
    return 'Turn on "Allow GitHub Actions to create and approve pull requests" under Settings > Actions > General, or set `github.token` in baton.yaml.';
  }
  if (status === 403) {
    const needed = headers["x-accepted-github-permissions"];
    return `The token lacks a permission${needed ? ` (${needed})` : ""}. In Actions, check the job's \`permissions\`.`;
  }
  if (status === 404) return "It does not exist, or the token may not see it.";
  return status >= 500 ? "The fault is on GitHub's side. Try again later." : undefined;
}
