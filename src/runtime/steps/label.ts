import { oneLine } from "../../base/text/plain.js";
import { addLabels, removeLabel, repositoryLabels } from "../../clients/github/labels.js";
import { failure } from "./context.js";
import type { GitHubPerformer } from "./github-link.js";
import { issueToActOn, namesIn, numberIn } from "./github-subject.js";

export const changeLabels: GitHubPerformer<"label"> = async ({ work: { values } }, _context, link) => {
  const { allowed } = values;
  const [added, removed] = [namesIn(values.add), namesIn(values.remove)];
  const refuse = (name: string, why: string) =>
    failure(`the label "${oneLine(link.redact(name)).slice(0, 80)}" ${why}, so no label was changed`, false);
  const barred = allowed && [...added, ...removed].find((name) => !isAllowed(allowed, name));
  if (barred) return refuse(barred, `is not in \`allowed\` (${allowed.join(", ")})`);
  if (added.length + removed.length === 0) return { output: "", data: { added, removed } };

  const issue =
    values.issue === undefined
      ? await issueToActOn(undefined, link, "label")
      : numberIn("issue", values.issue, "an issue or pull request");
  const github = await link.github();
  // GitHub would create it, with a name that a model chose.
  const byPattern = allowed
    ? added.filter((name) => !allowed.some((listed) => isSame(listed, name) && !listed.includes("*")))
    : [];
  const existing = byPattern.length > 0 ? await repositoryLabels(github) : [];
  const unknown = byPattern.find((name) => !existing.some((label) => isSame(label.name, name)));
  if (unknown) return refuse(unknown, "is not one of the repository's");

  if (added.length > 0) await addLabels(github, issue, added);
  for (const name of removed) await removeLabel(github, issue, name);
  return { output: added.join(", "), data: { added, removed } };
};

function isSame(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** Some entry must fit, and no exclusion. */
function isAllowed(allowed: string[], name: string): boolean {
  const fits = (pattern: string) => {
    const pieces = pattern.split("*").map((piece) => piece.replace(/[$()+.?[\\\]^{|}]/g, "\\$&"));
    return new RegExp(`^${pieces.join(".*")}$`, "i").test(name);
  };
  const isExcluded = allowed.some((entry) => entry.startsWith("!") && fits(entry.slice(1)));
  // A dot segment in the address of a label would name another endpoint.
  return !isExcluded && !/^\.\.?$/.test(name) && allowed.some((entry) => !entry.startsWith("!") && fits(entry));
}
