import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/**
 * GitHub refuses an App's token any new commit that touches .github/workflows, on whatever ref. It also refuses a new
 * branch whose workflow files are those of no branch, as when the default branch's have moved on. And it refuses a
 * commit on the default branch that has not passed the required check.
 */
const PRE_RECEIVE = `#!/bin/sh
[ -n "$MAY_CHANGE_WORKFLOWS" ] && exit 0
while read -r old new ref; do
  if [ "$ref" = "$PROTECTED_REF" ]; then
    case $PASSED_COMMITS in *$new*) ;; *) echo "error: GH006: Protected branch update failed for $ref." >&2; exit 1 ;; esac
  fi
  case $new in *[!0]*) ;; *) continue ;; esac
  file=$(git log --format= --name-only "$new" --not --all -- .github/workflows | head -n 1)
  case $old$ref in *[!0]*refs/heads/*) ;; *refs/heads/*)
    for tip in $(git for-each-ref --format='%(objectname)' refs/heads); do
      behind=$(git diff --name-only "$tip" "$new" -- .github/workflows | head -n 1)
      [ -z "$behind" ] && break
    done
    file=\${file:-$behind} ;;
  esac
  [ -z "$file" ] && continue
  echo "refusing to allow a GitHub App to create or update workflow \\\`$file\\\` without \\\`workflows\\\` permission" >&2
  exit 1
done
`;

/** The environment for the stand-in's own git. */
export function serverGitEnvironment(dir) {
  mkdirSync(join(dir, ".hooks"));
  writeFileSync(join(dir, ".hooks/pre-receive"), PRE_RECEIVE, { mode: 0o755 });
  const config = `[core]\nhooksPath = ${dir}/.hooks\n[gc]\nauto = 0\n[maintenance]\nauto = false\n[receive]\nautogc = false
[uploadpack]\nallowAnySHA1InWant = true\nallowFilter = true\n`;
  writeFileSync(join(dir, ".gitconfig"), config);
  return { PATH: process.env.PATH, HOME: dir, GIT_CONFIG_NOSYSTEM: "1" };
}

/** Answers one request of git's smart HTTP protocol, through `git http-backend`. */
export async function serveGit({ repo, path, url, request, body, actor }) {
  const env = {
    ...repo.github.gitEnv,
    GIT_PROJECT_ROOT: repo.dir,
    GIT_HTTP_EXPORT_ALL: "1",
    REMOTE_USER: actor?.login,
    MAY_CHANGE_WORKFLOWS: actor?.type === "User" ? "1" : "",
    PROTECTED_REF: repo.requiredCheck && `refs/heads/${repo.defaultBranch}`,
    PASSED_COMMITS: repo.statuses
      .flatMap(({ sha, context, state }) => (context === repo.requiredCheck && state === "success" ? sha : []))
      .join(),
    PATH_INFO: path,
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"],
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    GIT_PROTOCOL: request.headers["git-protocol"],
  };
  const child = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  child.stdin.on("error", () => {}).end(body);
  const [chunks] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
  const output = Buffer.concat(chunks);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, end).toString().split("\r\n");
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")));
  return { status: Number.parseInt(Status, 10), headers, body: output.subarray(end + 4) };
}
