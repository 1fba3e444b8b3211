// Each entry has an issue, whose reactions rate it and count its installs.
import { UserError } from "../../base/errors.js";
import { inline, sections } from "../../base/text/markdown.js";
import type { GitHub } from "../../clients/github/client.js";
import { findOurs, loginOf } from "../../clients/github/comments.js";
import { ensureIssue } from "../../clients/github/issues.js";
import { addReaction, listIssues, listReactions, removeReaction } from "../../clients/github/reactions.js";
import { type Entry, ownersIn } from "./index-file.js";
import { isAmong, NO_TALLY, RATING_KEY, STARS, sameLogin, starsOf, tally } from "./ratings.js";

/** Gives each entry an issue. With `count`, also tallies the reactions of those that had one. */
export async function withIssues(github: GitHub, entries: Entry[], { count }: { count: boolean }): Promise<Entry[]> {
  const issues = await listIssues(github);
  const byNumber = new Map(issues.map((issue) => [issue.number, issue]));
  const updated: Entry[] = [];
  for (const entry of entries) {
    // An earlier job may have opened it, and then failed to push the index.
    const issue = byNumber.get(entry.issue ?? 0) ?? (await findOurs(github.api, issues, keyOf(entry)));
    if (!issue) updated.push({ ...entry, issue: await openIssue(github, entry), ...NO_TALLY });
    else if (!count) updated.push({ ...entry, issue: issue.number });
    else {
      const reactions = issue.reactions?.total_count === 0 ? [] : await listReactions(github, issue.number);
      updated.push({ ...entry, issue: issue.number, ...tally(reactions, ownersIn(entry)) });
    }
  }
  return updated;
}

/** With the owner in it, so that whoever takes a removed entry's name does not inherit its ratings. */
function keyOf({ name, owner }: Entry): string {
  return owner === undefined ? `entry/${name}` : `entry/${owner.toLowerCase()}/${name}`;
}

function openIssue(github: GitHub, entry: Entry): Promise<number> {
  const body = sections(
    inline(entry.description),
    `Install it with \`baton community install ${entry.name}\`.`,
    `React to this text to rate it: ${RATING_KEY}. Your latest rating counts. 🚀 counts an install.`,
  );
  return ensureIssue(github, keyOf(entry), `Rate ${entry.name}`, body);
}

/** Leaves the person with this one rating. Gives the issue's number. */
export async function rate(github: GitHub, entry: Entry, stars: number): Promise<number> {
  const { name, issue } = entry;
  const content = STARS[stars - 1];
  if (issue === undefined || content === undefined) {
    throw new UserError(`${name} has no issue to rate it on yet`, "The registry opens one soon after a merge.");
  }
  const login = await loginOf(github.api);
  if (isAmong(login, ownersIn(entry))) throw new UserError(`you own ${name}, and an owner's rating does not count`);
  await addReaction(github, issue, content);
  for (const reaction of await listReactions(github, issue)) {
    const isOther = starsOf(reaction.content) > 0 && reaction.content !== content;
    if (isOther && sameLogin(login, reaction.user?.login)) await removeReaction(github, issue, reaction);
  }
  return issue;
}
