// `mode: check`: what a pull request does to the repository's workflows.

import { fitComment, fitSummary } from "../base/text/markdown.js";
import { oneLine } from "../base/text/plain.js";
import { changedFiles } from "../clients/git/history-files.js";
import { updateComment, upsertComment } from "../clients/github/comments.js";
import { GitHubError } from "../clients/github/errors.js";
import { openBase } from "../features/check/base.js";
import { testAll } from "../features/check/cases.js";
import { findChanges } from "../features/check/changes.js";
import { type Findings, findingsMarkdown, isQuiet, verdictOf } from "../features/check/report.js";
import type { JobContext } from "../features/github-runs/job.js";
import { diagnosticsOf, faultsOf, survey, usesCompiledFiles } from "../workflow/compile/project.js";
import { PLACED_ACTION } from "../workflow/compile/wiring.js";
import type { Diagnostic } from "../workflow/language/diagnostic.js";
import { renderDiagnostics } from "../workflow/language/diagnostic-text.js";
import { BUILTIN } from "../workflow/language/paths.js";
import { checkProject } from "../workflow/project/check.js";
import { locateProject, type Project } from "../workflow/project/project.js";
import { jobEnvironment } from "./environment.js";
import { annotate, fail, log, writeSummary } from "./log.js";

const COMMENT_KEY = "check";
/** Room for the comment's marker. */
const MARKER_ROOM = 600;

export async function check(context: JobContext): Promise<void> {
  const { project, diagnostics } = checkProject(locateProject(context.root));
  const findings = await examine(context, project, diagnostics);
  annotateAll(findings);
  const markdown = findingsMarkdown(findings, project);
  await writeSummary(fitSummary(markdown));
  await comment(context, fitComment(markdown, MARKER_ROOM), isQuiet(findings));
  const { passed, words } = verdictOf(findings);
  if (passed) log(`The check passed: ${words}.`);
  else fail(`The check failed: ${words}.`);
}

async function examine(context: JobContext, project: Project, ofSettings: Diagnostic[]): Promise<Findings> {
  // With broken settings, all else would be judged against the wrong ones.
  if (ofSettings.some(({ severity }) => severity === "error")) {
    return { affected: [], removed: [], settings: [], action: [], diagnostics: ofSettings, faults: [], cases: [] };
  }
  const { workflows, files } = survey(project);
  const base = await openBase(context, project);
  const changes = findChanges(project, workflows, base);
  const paths = base ? await changedFiles(context.git, base.commit, "HEAD") : [];
  const affected = changes.affected.map(({ loaded }) => loaded);
  return {
    ...changes,
    action: paths.filter((path) => path.startsWith(`${PLACED_ACTION}/`)),
    diagnostics: [...ofSettings, ...diagnosticsOf(affected)],
    faults: usesCompiledFiles(project) ? faultsOf(project, files) : [],
    cases: await testAll(project, affected, jobEnvironment(context, project).stepEnv, context.log),
  };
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
