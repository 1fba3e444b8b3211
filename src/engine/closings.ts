// "Fixes #7" in a pull request or a commit closes that issue on merge, so a model must not be able to say it.
import { isModelAction } from "../workflow/language/tree.js";
import { asText, type Resolve } from "../workflow/language/values.js";
import type { RunState } from "./state.js";

const KEYWORD = /(?<![a-z\d])(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)(?::\s*|\s+)/;
const ISSUE = /(?<![\w.-])(?:(?:[\w.-]+\/[\w.-]+)?#|gh-|https?:\/\/\S+\/(?:issues|pull)\/)\d+/gi;
const CLOSING = new RegExp(`(${KEYWORD.source})(${ISSUE.source})`, "gi");

/**
 * Once a model has acted, any value may hold its words: a command may print a file that it wrote. A value then closes
 * only the run's issue, or one that its inputs name. GitHub does not act on "Fixes issue #7".
 */
export function withoutClosings({ start, instances }: RunState, resolve: Resolve): Resolve {
  if (![...instances.values()].some(({ step, attempts }) => attempts.length > 0 && isModelAction(step.action)))
    return resolve;
  const asked = [`#${start.origin.issue}`, ...Object.values(start.inputs).map(asText)].join(" ");
  const named = new Set(asked.match(ISSUE));
  return (reference) =>
    asText(resolve(reference)).replace(CLOSING, (whole, keyword: string, issue: string) =>
      named.has(issue) ? whole : `${keyword}issue ${issue}`,
    );
}
