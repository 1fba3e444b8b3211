import { count } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { filesOf } from "../../clients/github/reviews.js";
import { type Reader, VALUE_LIMIT } from "./text.js";

const MOST_LISTED = 3000;
/** One generated file must not crowd out the rest. */
const FILE_LIMIT = 40_000;

/** Every file with its counts, then the patches that fit. */
export async function diffText({ github, redact }: Reader, number: number): Promise<string> {
  const listed: string[] = [];
  const patches: string[] = [];
  let room = 2 * VALUE_LIMIT;
  for await (const { filename, previous_filename, status, additions, deletions, patch } of filesOf(github, number)) {
    const [from, to] = [oneLine(previous_filename ?? filename), oneLine(filename)];
    const sides = `--- ${status === "added" ? "/dev/null" : `a/${from}`}\n+++ ${status === "removed" ? "/dev/null" : `b/${to}`}`;
    const fits = patch !== undefined && patch.length <= Math.min(room, FILE_LIMIT);
    if (fits) {
      patches.push(redact(`diff --git a/${from} b/${to}\n${sides}\n${patch}`));
      room -= patches.at(-1)?.length ?? 0;
    }
    const note = fits ? "" : additions + deletions > 0 ? " [patch cut for length]" : " [no text changes]";
    listed.push(`${status} ${from === to ? to : `${from} -> ${to}`} +${additions} -${deletions}${note}`);
  }
  if (listed.length === 0) return "";
  const more = listed.length >= MOST_LISTED ? " GitHub lists no more than these." : "";
  const heading = `${count(listed.length, "file")} changed. The patches of ${patches.length} follow the list.${more}`;
  return [heading, listed.join("\n"), patches.join("\n")].join("\n\n");
}
