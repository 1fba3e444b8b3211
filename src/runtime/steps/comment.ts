import { prose } from "../../base/text/markdown.js";
import { upsertComment } from "../../clients/github/comments.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";

export const postComment: GitHubPerformer<"comment"> = async ({ key, work: { values } }, _context, link) => {
  if (values.body.trim() === "") return failure("the comment is empty", false);
  const named = values.issue?.trim();
  if (named && !/^#?[1-9]\d{0,9}$/.test(named)) {
    return failure(`\`issue\` must be the number of an issue or pull request, not "${named.slice(0, 80)}"`, false);
  }
  const issue = named ? Number(named.replace("#", "")) : await link.issue();
  if (issue === undefined) {
    return failure("there is no issue or pull request to comment on: set `issue`, or run with --pr N", false);
  }
  const comment = {
    issue,
    key: `step/${link.scope}/${withoutRounds(key)}`,
    body: prose(link.redact(values.body)),
  };
  const { id, url } = await upsertComment(await link.github(), comment);
  return { output: url, data: { id, url, issue } };
};

/** Every round updates one comment: `loop#2/say` is `loop/say`. An item keeps its number, as in `say#2/say`. */
function withoutRounds(key: string): string {
  const parts = key.split("/");
  const idOf = (part = "") => part.replace(/#\d+$/, "");
  return parts.map((part, index) => (idOf(parts[index + 1]) === idOf(part) ? part : idOf(part))).join("/");
}
