import { count } from "../base/text/amounts.js";
import { clip, code, details, fence, sections } from "../base/text/markdown.js";
import { revealed } from "../base/text/plain.js";
import { type FieldChange, isUnchanged, type StepChange, type WorkflowDiff } from "../workflow/plan/diff.js";
import { changedLines, isShort, powerSentence } from "./diff-words.js";

/** So that one long prompt or list does not crowd the rest out of a comment. */
const LONGEST_VALUE = 4000;
const MOST_ENTRIES = 50;
/** With more steps than this, their changes are folded away. */
const OPEN_STEPS = 6;

/** Changes in power come first. It has no headings, so it can stand under any. */
export function diffMarkdown(diff: WorkflowDiff): string {
  if (isUnchanged(diff)) return diffBodyMarkdown(diff);
  const powers =
    diff.powers.length > 0 ? sections("**Changes in power**", powerChangeList(diff)) : "No change in power.";
  return sections(powers, diffBodyMarkdown(diff));
}

/** All but the changes in power, for a comment that gathers those of several workflows. */
export function diffBodyMarkdown(diff: WorkflowDiff): string {
  if (isUnchanged(diff)) return "No change in meaning.";
  const steps = (["added", "removed", "changed"] as const).flatMap((verb) =>
    diff[verb].map((change) => ({ verb, change })),
  );
  const body = sections(
    ...steps.slice(0, MOST_ENTRIES).map(({ verb, change }) => stepMarkdown(verb, change)),
    steps.length > MOST_ENTRIES && `And ${count(steps.length - MOST_ENTRIES, "more step")}.`,
  );
  const tally = `Steps: ${diff.added.length} added, ${diff.removed.length} removed, ${diff.changed.length} changed`;
  return sections(
    diff.fields.length > 0 && sections("**Workflow**", fieldsMarkdown(diff.fields)),
    steps.length > OPEN_STEPS ? details(tally, body) : body,
  );
}

export function powerChangeList({ powers }: WorkflowDiff): string {
  const lines = powers
    .slice(0, MOST_ENTRIES)
    .map((change) => `- ${change.gained ? "⚠️ " : ""}${powerSentence(change, (text) => code(clip(text, 200)))}`);
  if (powers.length > MOST_ENTRIES) lines.push(`- And ${count(powers.length - MOST_ENTRIES, "more change")}`);
  return lines.join("\n");
}

function stepMarkdown(verb: "added" | "removed" | "changed", { step, type, fields }: StepChange): string {
  const title = `**Step ${verb}:** ${code(step)} (${type})`;
  if (verb === "changed") return sections(title, fieldsMarkdown(fields));
  const lines = fields
    .filter(({ key }) => key !== "type")
    .map(({ key, before, after }) => `${key}: ${clip(after ?? before ?? "", LONGEST_VALUE).replaceAll("\n", "\n  ")}`);
  const signed = lines.join("\n").replace(/^/gm, verb === "added" ? "+ " : "- ");
  return sections(title, lines.length > 0 && fence(revealed(signed), "diff"));
}

function fieldsMarkdown(fields: FieldChange[]): string {
  const shown = (value?: string) => (value === undefined ? "_not set_" : code(revealed(value)));
  const short = fields
    .filter(isShort)
    .map(({ key, before, after }) => `- ${code(key)}: ${shown(before)} → ${shown(after)}`);
  const long = fields
    .filter((field) => !isShort(field))
    .map(
      (field) => `${code(field.key)}:\n${fence(clip(revealed(changedLines(field).join("\n")), LONGEST_VALUE), "diff")}`,
    );
  return sections(short.join("\n"), long.join("\n\n"));
}
