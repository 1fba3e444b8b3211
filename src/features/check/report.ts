// The check's comment and summary. GitHub's limit cuts from the end, so what matters most comes first.

import { writeJson } from "../../base/json.js";
import { count } from "../../base/text/amounts.js";
import { clip, code, details, fence, inline, sections } from "../../base/text/markdown.js";
import { indent } from "../../base/text/plain.js";
import { diffBodyMarkdown, powerChangeList } from "../../report/diff-markdown.js";
import { planMarkdown } from "../../report/plan-markdown.js";
import type { Fault } from "../../workflow/compile/wiring.js";
import type { Diagnostic } from "../../workflow/language/diagnostic.js";
import { renderDiagnostics } from "../../workflow/language/diagnostic-text.js";
import { planWorkflow } from "../../workflow/plan/plan.js";
import type { Project } from "../../workflow/project/project.js";
import { gatherTeam } from "../../workflow/team/team.js";
import type { Tested } from "./cases.js";
import type { Affected, Changes, SettingChange } from "./changes.js";

export interface Findings extends Changes {
  diagnostics: Diagnostic[];
  faults: Fault[];
  /** The files of the placed action that the pull request changes. */
  action: string[];
  cases: Tested[];
}

const LONGEST_LISTING = 12_000;
/** With more workflows than this, their plans are folded away. */
const OPEN_PLANS = 2;

export function isQuiet({ affected, removed, settings, action, diagnostics, faults }: Findings): boolean {
  return [affected, removed, settings, action, diagnostics, faults].every((list) => list.length === 0);
}

export function verdictOf({ affected, diagnostics, faults, cases }: Findings): { passed: boolean; words: string } {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const failed = cases.filter(({ passed }) => !passed).length;
  const problems = [
    errors > 0 && count(errors, "error"),
    failed > 0 && count(failed, "failed test"),
    faults.length > 0 && `${count(faults.length, "compiled file")} out of date`,
  ].filter(Boolean);
  if (problems.length > 0) return { passed: false, words: problems.join(", ") };
  const words = affected.length > 0 ? `${count(affected.length, "workflow")} checked` : "no workflow is affected";
  return { passed: true, words: cases.length > 0 ? `${words}, ${count(cases.length, "test")} passed` : words };
}

export function findingsMarkdown(findings: Findings, project: Project): string {
  const { affected, removed, diagnostics, faults } = findings;
  const { passed, words } = verdictOf(findings);
  const errorsFirst = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return sections(
    `## ${passed ? "✅" : "❌"} Baton: ${words}`,
    powers(findings),
    diagnostics.length > 0 && sections("### Problems", fence(clip(renderDiagnostics(errorsFirst), LONGEST_LISTING))),
    failedCases(findings.cases),
    faults.length > 0 && faultsMarkdown(faults),
    removed.length > 0 && sections("### Removed", bullets(removed.map(code))),
    ...affected.map((one) => workflowMarkdown(one, project, affected.length <= OPEN_PLANS)),
  );
}

function powers({ affected, settings, action }: Findings): string {
  const ofWorkflows = affected.flatMap(({ loaded, diff }) =>
    diff && diff.powers.length > 0 ? [`In ${code(loaded.entry)}:`, powerChangeList(diff)] : [],
  );
  const all = [
    ...(action.length > 0
      ? [
          "⚠️ The action that every job runs has changed. Run `baton compile --check` on this branch to verify it:",
          bullets(action.map(code)),
        ]
      : []),
    ...(settings.length > 0 ? ["In `baton.yaml`:", bullets(settings.map(settingWords))] : []),
    ...ofWorkflows,
  ];
  if (all.length > 0) return sections("### Changes in power", ...all);
  // Nothing can be said of a workflow that could not be read.
  return affected.length > 0 && affected.every(({ diff }) => diff) ? "No change in power." : "";
}

function settingWords({ key, before, after }: SettingChange): string {
  const shown = (value: unknown) => (value === undefined ? "_not set_" : code(clip(writeJson(value), 600)));
  return `⚠️ ${code(key)}: ${shown(before)} → ${shown(after)}`;
}

function failedCases(cases: Tested[]): string {
  const reports = cases
    .filter(({ passed }) => !passed)
    .map(({ file, name, faults }) => `${file}, "${name}":\n${indent(faults.join("\n"))}`);
  return reports.length > 0 ? sections("### Failed tests", fence(clip(reports.join("\n\n"), LONGEST_LISTING))) : "";
}

function faultsMarkdown(faults: Fault[]): string {
  const fixes = new Set(faults.map(({ fix }) => fix));
  return sections("### Compiled files", bullets(faults.map(({ message }) => inline(message))), ...fixes);
}

function workflowMarkdown({ loaded, isNew, because, diff }: Affected, project: Project, isOpen: boolean): string {
  const { entry, workflow } = loaded;
  if (!workflow) return "";
  const others = because.filter((path) => path !== entry);
  const plan = planMarkdown(planWorkflow(workflow, project.settings, undefined, gatherTeam(project, workflow)));
  return sections(
    `### ${code(entry)}${isNew ? " (new)" : ""}`,
    !isNew && others.length > 0 && `Affected by ${others.map(code).join(", ")}.`,
    !isNew && diff && diffBodyMarkdown(diff),
    isOpen ? plan : details("Plan", plan),
  );
}

function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}
