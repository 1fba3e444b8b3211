// Gathers what the check reports: a pull request's changes, its mistakes, stale files and test results.
import type { Environment } from "../../base/process-spec.js";
import { changedFiles } from "../../clients/git/history-files.js";
import { diagnosticsOf, faultsOf, survey, usesCompiledFiles } from "../../workflow/compile/project.js";
import { PLACED_ACTION } from "../../workflow/compile/wiring.js";
import type { Diagnostic } from "../../workflow/language/diagnostic.js";
import type { Project } from "../../workflow/project/project.js";
import type { JobContext } from "../github-runs/job.js";
import { openBase } from "./base.js";
import { testAll } from "./cases.js";
import { findChanges } from "./changes.js";
import type { Findings } from "./report.js";

/** `ofSettings` are the mistakes in baton.yaml. `stepEnv` gives the variables for the steps of test cases. */
export async function examine(
  context: JobContext,
  project: Project,
  ofSettings: Diagnostic[],
  stepEnv: () => Environment,
): Promise<Findings> {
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
    cases: await testAll(project, affected, stepEnv(), context.log),
  };
}
