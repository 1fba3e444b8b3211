// Runs the test cases of the workflows that a pull request affects.

import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { Loaded } from "../../workflow/language/load.js";
import { BUILTIN } from "../../workflow/language/paths.js";
import type { Project } from "../../workflow/project/project.js";
import type { JobLog } from "../github-runs/job.js";
import { findCaseFile } from "../testing/case-file.js";
import { type CaseResult, runCases } from "../testing/cases.js";

export interface Tested extends CaseResult {
  line: number;
}

/** A built-in's cases are left out, as `baton test` leaves them out: they test Baton, not this repository. */
export async function testAll(project: Project, workflows: Loaded[], env: Environment, log: JobLog): Promise<Tested[]> {
  const onResult = ({ workflow, name, passed }: CaseResult) => log.info(`${passed ? "✓" : "✗"} ${workflow}: ${name}`);
  const tested: Tested[] = [];
  for (const loaded of workflows) {
    const { entry, workflow } = loaded;
    const file = findCaseFile(project, entry);
    if (!workflow || !file || entry.startsWith(BUILTIN)) continue;
    const results = await runCases(project, { ...loaded, workflow }, { env, onResult }).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      const faults = [error.message, ...(error.hint ? [error.hint] : [])];
      return [{ workflow: workflow.name, file: file.path, name: "the file of cases", passed: false, faults }];
    });
    const lines = file.text.split("\n");
    const lineOf = (name: string) => lines.findIndex((line) => line.includes("name:") && line.includes(name)) + 1 || 1;
    tested.push(...results.map((result) => ({ ...result, line: lineOf(result.name) })));
  }
  return tested;
}
