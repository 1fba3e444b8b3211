// The reviews of a repository's pull requests, and the diffs that they are about.
import { refuse, userJson } from "./replies.ts";

const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };
/** GitHub gives no patch for a larger change to one file. */
const LONGEST_PATCH = 100_000;

export class Reviews {
  /** Each is `{id, issue, user, state, body, commit}`. */
  all = [];
  /** Each is `{id, issue, review, user, path, line, body}`, with `replyTo` or else `resolvedBy`. */
  comments = [];

  constructor(repo) {
    this.repo = repo;
  }

  /** A pull request's files as the API lists them. */
  files({ number, pull }) {
    const { repo } = this;
    repo.git("fetch", "-q", pull.headRepo.dir, `+refs/heads/${pull.head}:refs/pull/${number}/head`);
    const diff = (...args) =>
      repo.git("-c", "core.quotePath=false", "diff", "-M", ...args, `${pull.base}...refs/pull/${number}/head`);
    const patches = diff().split(/^diff --git .*\n/m);
    return [...diff("--raw", "--no-abbrev").matchAll(/^:\d+ \d+ \w+ (\w+) (\w)\d*\t(.*)$/gm)].map(
      ([, sha, status, paths], index) => {
        const names = paths.split("\t");
        const patch = /^@@.*/ms.exec(patches[index + 1])?.[0].replace(/\n$/, "");
        const [additions, deletions] = [/^\+/gm, /^-/gm].map((sign) => patch?.match(sign)?.length ?? 0);
        const named = { filename: names.pop(), previous_filename: names[0], status: STATUSES[status] };
        return { ...named, sha, additions, deletions, patch: patch?.length > LONGEST_PATCH ? undefined : patch };
      },
    );
  }

  /** `state` is COMMENTED, CHANGES_REQUESTED or APPROVED. One comment outside the diff refuses the whole review. */
  add(issue, login, { state = "COMMENTED", body = "", comments = [], commit }) {
    const { github } = this.repo;
    const files = comments.length > 0 ? this.files(issue) : [];
    for (const { path, line, start_line: start } of comments) {
      const patch = files.find(({ filename }) => filename === path)?.patch ?? "";
      const fits = [...patch.matchAll(/^@@ \S+ \+(\d+),?(\d*)/gm)].some(
        ([, first, length]) => (start ?? line) >= Number(first) && line < Number(first) + Number(length || 1),
      );
      if (!fits || start >= line) refuse(422, "Unprocessable Entity", { errors: ["Line could not be resolved"] });
    }
    commit ??= this.repo.pullJson(issue).head.sha;
    const common = { issue, user: github.account(login), commit, createdAt: github.now() };
    const review = { id: github.nextId(), ...common, state, body };
    this.all.push(review);
    this.comments.push(...comments.map((comment) => ({ id: github.nextId(), ...common, review, ...comment })));
    return review;
  }

  /** As on GitHub, an answer comes in a review of its own. */
  reply(first, login, body) {
    const review = this.add(first.issue, login, {});
    const { id, resolvedBy, ...place } = first;
    const { user, createdAt } = review;
    this.comments.push({ ...place, id: this.repo.github.nextId(), review, user, createdAt, body, replyTo: first });
    return this.comments.at(-1);
  }

  /** The first comment of each thread. */
  threads(issue) {
    return this.comments.filter((comment) => comment.issue === issue && !comment.replyTo);
  }

  repliesTo(first) {
    return this.comments.filter(({ replyTo }) => replyTo === first);
  }

  /** Whether the line that a thread is on has changed. */
  isOutdated({ issue, commit, path, line }) {
    const head = this.repo.pullJson(issue).head.sha;
    if (head === commit) return false;
    const hunks = this.repo.git("diff", "-U0", commit, head, "--", path).matchAll(/^@@ -(\d+),?(\d*)/gm);
    return [...hunks].some(([, first, length]) => line >= Number(first) && line < Number(first) + Number(length || 1));
  }

  json({ id, issue, user, state, body, commit, createdAt }) {
    const html_url = `${this.repo.url}/pull/${issue.number}#pullrequestreview-${id}`;
    const author = { user: userJson(user), author_association: this.repo.associationOf(user) };
    return { id, ...author, state, body, commit_id: commit, submitted_at: createdAt, html_url };
  }

  commentJson({ id, issue, user, body, path, line, replyTo, createdAt }) {
    const html_url = `${this.repo.url}/pull/${issue.number}#discussion_r${id}`;
    const pull_request_url = `${this.repo.github.apiUrl}/repos/${this.repo.fullName}/pulls/${issue.number}`;
    const about = { created_at: createdAt, updated_at: createdAt, html_url, pull_request_url };
    return { id, user: userJson(user), body, path, line, in_reply_to_id: replyTo?.id, ...about };
  }
}
