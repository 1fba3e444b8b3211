// Runs a workflow's test cases: each is a rehearsal in a repository of its own.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import { AS_BOOKKEEPER } from "../../clients/git/git.js";
import { makeScratchRepo } from "../../clients/git/scratch-repo.js";
import { decideRun, openEnvironment, runWorkflow } from "../../runtime/api.js";
import type { NewRun } from "../../runtime/create.js";
import { Secrets } from "../../runtime/journal/secrets.js";
import type { Project } from "../../workflow/project/project.js";
import { findCaseFile, readCases, type TestCase } from "./case-file.js";
import { differences } from "./expectations.js";

export interface CaseResult {
  workflow: string;
  /** The file of cases. */
  file: string;
  name: string;
  passed: boolean;
  faults: string[];
}

export interface CaseOptions {
  /** What the steps may see. The workflow's secrets, model keys and GitHub's token are taken out of it. */
  env: Environment;
  /** Only cases whose name holds this. */
  filter?: string;
  signal?: AbortSignal;
  onResult?(result: CaseResult): void;
}

/** The scratch origin stands for one on GitHub, so that a workflow goes on to the steps that stubs answer for. */
const AS_IF_ON_GITHUB = { GITHUB_REPOSITORY: "test/scratch" };
const TESTER = { name: "test", via: "test" };

/** Gives nothing for a workflow with no cases, and throws if their file has a mistake. */
export async function runCases(
  project: Project,
  loaded: NewRun["loaded"],
  options: CaseOptions,
): Promise<CaseResult[]> {
  const file = findCaseFile(project, loaded.entry);
  if (!file) return [];
  const results: CaseResult[] = [];
  for (const testCase of readCases(file, loaded.workflow)) {
    if (!testCase.name.includes(options.filter ?? "") || options.signal?.aborted) continue;
    const faults = await faultsOf(project, loaded, testCase, options);
    const result = {
      workflow: loaded.workflow.name,
      file: file.path,
      name: testCase.name,
      passed: faults.length === 0,
      faults,
    };
    options.onResult?.(result);
    results.push(result);
  }
  return results;
}

async function faultsOf(
  project: Project,
  loaded: NewRun["loaded"],
  testCase: TestCase,
  { env, signal }: CaseOptions,
): Promise<string[]> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "baton-case-")));
  try {
    const { inputs, stubs, lastOutputs, origin, decisions, expect } = testCase;
    const root = await makeScratchRepo(folder, project.root, testCase.files);
    const {
      GH_TOKEN: _gh,
      GITHUB_TOKEN: _github,
      ...visible
    } = new Secrets(loaded.workflow, project.settings, env).visible;
    const own = { ...AS_BOOKKEEPER, ...visible, XDG_STATE_HOME: folder, ...AS_IF_ON_GITHUB, ...testCase.env };
    const environment = await openEnvironment({ ...project, root }, own);
    const request = { loaded, inputs, stubs, lastOutputs, origin: { by: TESTER, trigger: "test", ...origin } };
    const run = await runWorkflow(project, environment, request, { signal });
    for (const [index, decision] of decisions.entries()) {
      try {
        await decideRun(run, { ...decision, by: TESTER }, { executor: { signal } });
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return [
          `decision ${index + 1} (${decision.choice}) was refused: ${error.message}`,
          ...differences(run, expect),
        ];
      }
    }
    return differences(run, expect);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [error.message];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
