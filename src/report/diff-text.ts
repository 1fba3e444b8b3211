import { indent, oneLine, revealed } from "../base/text/plain.js";
import { style } from "../base/text/style.js";
import { type FieldChange, isUnchanged, type StepChange, type WorkflowDiff } from "../workflow/plan/diff.js";
import { changedLines, isShort, powerSentence } from "./diff-words.js";

/** For a terminal. Changes in power come first. */
export function diffText(diff: WorkflowDiff): string {
  if (isUnchanged(diff)) return "No change in meaning.";
  const powers = diff.powers.map((change) => {
    const sentence = powerSentence(change, oneLine);
    return change.gained ? style.yellow(`! ${sentence}`) : `  ${sentence}`;
  });
  const steps = [
    ...diff.added.map((step) => stepText(style.green("+"), "added", step, settingText)),
    ...diff.removed.map((step) => stepText(style.red("-"), "removed", step, settingText)),
    ...diff.changed.map((step) => stepText(style.yellow("~"), "changed", step, changeText)),
  ];
  return [
    powers.length > 0 ? section("Changes in power", powers) : "No change in power.",
    section("Workflow", diff.fields.map(changeText)),
    section("Steps", steps),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function section(title: string, entries: string[]): string {
  return entries.length > 0 ? `${style.bold(title)}\n${indent(entries.join("\n"))}` : "";
}

function stepText(sign: string, verb: string, change: StepChange, fieldText: (field: FieldChange) => string): string {
  const fields = change.fields.filter(({ key }) => key !== "type" || verb === "changed");
  const title = `${sign} ${oneLine(change.step)} ${style.dim(`(${change.type}, ${verb})`)}`;
  return [title, ...fields.map((field) => indent(fieldText(field), "    "))].join("\n");
}

/** A key of a step that was added or removed. */
function settingText({ key, before, after }: FieldChange): string {
  const value = revealed(after ?? before ?? "");
  return `${oneLine(key)}:${value.includes("\n") ? `\n${indent(value)}` : ` ${value}`}`;
}

function changeText(field: FieldChange): string {
  const shown = (value?: string) => (value === undefined ? style.dim("(not set)") : revealed(value) || '""');
  if (isShort(field)) return `${oneLine(field.key)}: ${shown(field.before)} → ${shown(field.after)}`;
  const color = (line: string) => (line.startsWith("+") ? style.green(line) : style.red(line));
  const lines = changedLines(field).map((line) => (line.startsWith(" ") ? revealed(line) : color(revealed(line))));
  return `${oneLine(field.key)}:\n${indent(lines.join("\n"))}`;
}
