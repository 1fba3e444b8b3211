// An issue's or a pull request's conversation, and its review threads, as text.
import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { commentsOn, isMarked, isOurAccount } from "../../clients/github/comments.js";
import { getIssue, labelNames } from "../../clients/github/issues.js";
import { reviewsOn, type ThreadComment, threadsOn } from "../../clients/github/reviews.js";
import { authorText, fitting, quotedText, type Reader, VALUE_LIMIT } from "./text.js";

const DESCRIPTION_LIMIT = 20_000;
const THREAD_LIMIT = 20_000;
/** Comments about a run, which say nothing of the subject. */
const BOOKKEEPING = /^<!-- baton:(?!step\/|review\/)/;

/** A long conversation loses its middle: the start says what it is about, and the end where it stands. */
export async function threadText(reader: Reader, number: number): Promise<string> {
  const { github } = reader;
  const issue = await getIssue(github, number);
  const labels = labelNames(issue).join(", ");
  const opening = [
    `# ${issue.pull_request ? "Pull request" : "Issue"} #${number} (${issue.state}): ${oneLine(reader.redact(issue.title))}`,
    `Opened by ${authorText(issue.user, issue.author_association)}, ${issue.created_at}${labels && `. Labels: ${labels}`}`,
    quotedText(reader, issue.body, DESCRIPTION_LIMIT),
  ].join("\n");

  const said: { at: string; text: string }[] = [];
  const add = (at: string, heading: string, body?: string) =>
    said.push({ at, text: `## ${heading}, ${at}\n${quotedText(reader, body)}` });
  for await (const { user, author_association, created_at, body = "" } of commentsOn(github, number)) {
    if (!BOOKKEEPING.test(body)) add(created_at, authorText(user, author_association), body);
  }
  for await (const review of issue.pull_request ? reviewsOn(github, number) : []) {
    const { user, author_association, submitted_at, state, body } = review;
    if (!submitted_at || (state === "COMMENTED" && !body)) continue;
    add(
      submitted_at,
      `Review (${state.toLowerCase().replace("_", " ")}) by ${authorText(user, author_association)}`,
      body,
    );
  }
  const blocks = said.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)).map(({ text }) => text);
  const room = VALUE_LIMIT - opening.length;
  const first = fitting(blocks, room / 4);
  const last = fitting(blocks.slice(first.length).reverse(), room - first.join("\n\n").length).reverse();
  const cut = blocks.length - first.length - last.length;
  const note = cut > 0 ? [`[Cut for length: ${count(cut, "comment")} of ${blocks.length}.]`] : [];
  return [opening, ...first, ...note, ...last].join("\n\n");
}

/** Empty if there is none. */
export async function unresolvedText(reader: Reader, number: number): Promise<string> {
  const blocks: string[] = [];
  const saying = ({ user, association, body }: ThreadComment) =>
    `${authorText(user, association)}:\n${quotedText(reader, body)}`;
  for await (const { id, path, line, isOutdated, isResolved, first, replies, replyCount } of threadsOn(
    reader.github,
    number,
  )) {
    if (isResolved) continue;
    const place = `${oneLine(path)}${line ? `:${line}` : ""}${isOutdated ? " (that code has changed since)" : ""}`;
    const latest = fitting(replies.map(saying).reverse(), THREAD_LIMIT).reverse();
    const note =
      replyCount > latest.length ? [`[Cut for length: ${count(replyCount - latest.length, "comment")}.]`] : [];
    const last = replies.findLast(({ body }) => !BOOKKEEPING.test(body));
    const isAnswered = last && isMarked(last.body) && (await isOurAccount(reader.github.api, last.user));
    blocks.push(
      [
        `## Thread ${id} on ${place}${isAnswered ? " (Baton has answered)" : ""}`,
        saying(first),
        ...note,
        ...latest,
      ].join("\n"),
    );
  }
  const kept = fitting(blocks, VALUE_LIMIT);
  const cut = blocks.length - kept.length;
  return [
    ...kept,
    ...(cut > 0 ? [`[Cut for length: the last ${count(cut, "thread")} of ${blocks.length}.]`] : []),
  ].join("\n\n");
}
