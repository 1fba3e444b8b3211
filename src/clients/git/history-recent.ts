import type { Git } from "./git.js";
import { PLAIN_LOG } from "./history.js";

export interface RecentCommit {
  commit: string;
  author: string;
  /** When it was written, in milliseconds since the epoch. */
  at: number;
  subject: string;
  files: string[];
}

const PAGE = 1000;

/** The commits of HEAD since a time, newest first and without merges. They are read a page at a time. */
export async function* recentCommits(git: Git, since: number): AsyncGenerator<RecentCommit> {
  for (let skip = 0; ; skip += PAGE) {
    const log = await git.text([
      ...["-c", "core.quotePath=false", "log", ...PLAIN_LOG, "--no-merges", "--no-renames", "--name-only"],
      ...[`--max-age=${Math.max(0, Math.floor(since / 1000))}`, `--skip=${skip}`, `--max-count=${PAGE}`],
      ...["--format=%x00%h%n%aN%n%at%n%s", "HEAD", "--"],
    ]);
    const records = log.split("\0").slice(1);
    for (const record of records) {
      const [commit = "", author = "", seconds, subject = "", ...files] = record.split("\n");
      yield { commit, author, at: Number(seconds) * 1000, subject, files: files.filter(Boolean) };
    }
    if (records.length < PAGE) return;
  }
}
