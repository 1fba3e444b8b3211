import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { indent, oneLine, printable } from "../../base/text/plain.js";
import { progressStyle } from "../../base/text/style.js";
import { findCaseFile } from "../../features/testing/case-file.js";
import { type CaseResult, runCases } from "../../features/testing/cases.js";
import { tinted } from "../../report/run-text.js";
import { openProject } from "../../workflow/project/project.js";
import { listWorkflows, requireWorkflow } from "../../workflow/project/workflows.js";
import { during } from "../activity.js";
import { EXIT, type Handler } from "../define.js";
import { tell } from "../notes.js";

export const test: Handler<{ case?: string }> = async (names, options) => {
  const project = await openProject();
  const withCases = listWorkflows(project).filter(({ entry, builtin }) => !builtin && findCaseFile(project, entry));
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stop.abort());
  const onResult = ({ workflow, name, passed }: CaseResult) =>
    tell(
      `${tinted(passed ? "success" : "failed", passed ? "✓" : "✗", progressStyle)} ${oneLine(`${workflow}: ${name}`)}`,
    );
  const cases: CaseResult[] = [];
  for (const name of names.length > 0 ? names : withCases.map(({ entry }) => entry)) {
    const loaded = requireWorkflow(project, name);
    if (!findCaseFile(project, loaded.entry))
      throw new UserError(
        `${loaded.entry} has no test cases`,
        `Write them in ${loaded.workflow.name}.test.yaml, beside it.`,
      );
    cases.push(
      ...(await during(`Testing ${loaded.workflow.name}`, () =>
        runCases(project, loaded, { env: process.env, filter: options.case, signal: stop.signal, onResult }),
      )),
    );
  }
  if (stop.signal.aborted) throw new UserError("the tests were interrupted");
  if (cases.length === 0 && options.case !== undefined)
    throw new UserError(`no case has "${options.case}" in its name`);
  const failed = cases.filter(({ passed }) => !passed);
  const reports = failed.map(({ file, name, faults }) =>
    printable(`${file}, "${name}":\n${indent(faults.join("\n"))}`),
  );
  const total =
    cases.length === 0
      ? "No workflow has test cases. They go in workflows/<name>.test.yaml."
      : `${cases.length - failed.length} of ${count(cases.length, "case")} passed.`;
  return {
    json: { passed: failed.length === 0, cases },
    text: [...reports, total].join("\n\n"),
    exitCode: failed.length > 0 ? EXIT.failed : EXIT.done,
  };
};
