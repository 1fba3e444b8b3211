// `mode: check`: what a pull request does to the repository's workflows.

import { fitComment, fitSummary } from "../base/text/markdown.js";
import { oneLine } from "../base/text/plain.js";
import { updateComment, upsertComment } from "../clients/github/comments.js";
import { GitHubError } from "../clients/github/errors.js";
import { examine } from "../features/check/examine.js";
import { type Findings, findingsMarkdown, isQuiet, verdictOf } from "../features/check/report.js";
import type { JobContext } from "../features/github-runs/job.js";
import { renderDiagnostics } from "../workflow/language/diagnostic-text.js";
import { BUILTIN } from "../workflow/language/paths.js";
import { checkProject } from "../workflow/project/check.js";
import { locateProject } from "../workflow/project/project.js";
import { jobEnvironment } from "./environment.js";
import { annotate, fail, log, writeSummary } from "./log.js";

const COMMENT_KEY = "check";
/** Room for the comment's marker. */
const MARKER_ROOM = 600;

export async function check(context: JobContext): Promise<void> {
  const { project, diagnostics } = checkProject(locateProject(context.root));
  const findings = await examine(context, project, diagnostics, () => jobEnvironment(context, project).stepEnv);
  annotateAll(findings);
  const markdown = findingsMarkdown(findings, project);
  await writeSummary(fitSummary(markdown));
  await comment(context, fitComment(markdown, MARKER_ROOM), isQuiet(findings));
  const { passed, words } = verdictOf(findings);
  if (passed) log(`The check passed: ${words}.`);
  else fail(`The check failed: ${words}.`);
}

function annotateAll({ diagnostics, faults, cases }: Findings): void {
  for (const { severity, file, line, column, length, code, message, fix } of diagnostics) {
    const columns = { startColumn: column, endColumn: column + Math.max(length - 1, 0) };
    const at = file.startsWith(BUILTIN) ? {} : { file, startLine: line, endLine: line, ...columns };
    annotate(severity, `${message}\n${fix}`, { title: code, ...at });
  }
  for (const { path, message, fix } of faults) annotate("error", `${message}\n${fix}`, { file: path });
  for (const { file, line, name, faults } of cases.filter(({ passed }) => !passed)) {
    annotate("error", faults.join("\n"), { title: `Test failed: ${oneLine(name)}`, file, startLine: line });
  }
  // GitHub shows ten annotations of each kind, and the log has no such limit.
  if (diagnostics.length > 0) log(renderDiagnostics(diagnostics));
}

/** A pull request that touches no workflow gets no comment, but one that it has already is kept true. */
async function comment({ github, payload }: JobContext, body: string, onlyIfPresent: boolean): Promise<void> {
  const pull = payload.pull_request;
  const isFromFork = pull?.head?.repo?.full_name !== pull?.base?.repo?.full_name;
  if (!pull || isFromFork) return;
  try {
    await (onlyIfPresent ? updateComment : upsertComment)(github, { issue: pull.number, key: COMMENT_KEY, body });
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    annotate("warning", `The plan is in this job's summary only: ${error.message}`);
  }
}
