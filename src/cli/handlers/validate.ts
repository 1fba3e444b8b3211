import { UserError } from "../../base/errors.js";
import { count } from "../../base/text/amounts.js";
import { printable } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { type Diagnostic, hasErrors } from "../../workflow/language/diagnostic.js";
import { diagnosticsJson, renderDiagnostics, tally } from "../../workflow/language/diagnostic-text.js";
import { checkProject, checkWorkflow, nameClashes } from "../../workflow/project/check.js";
import { locateProject } from "../../workflow/project/project.js";
import { findWorkflow, listWorkflows, shownPath } from "../../workflow/project/workflows.js";
import { EXIT, type Handler } from "../define.js";

export const validate: Handler<{ strict?: boolean }> = (names, options) => {
  const settings = checkProject(locateProject());
  const { project } = settings;
  const entries =
    names.length > 0
      ? names.map((name) => findWorkflow(project, name))
      : listWorkflows(project).flatMap(({ entry, builtin }) => (builtin ? [] : entry));
  const files = [...new Set(names.length === 0 && settings.file ? [settings.file, ...entries] : entries)];
  if (files.length === 0) {
    throw new UserError("there is nothing to check: workflows/ holds no workflow", "Name a file, or run `baton init`.");
  }

  const checked = [...new Set(entries)].map((entry) => checkWorkflow(project, entry));
  const diagnostics = withoutRepeats([
    ...settings.diagnostics,
    ...checked.flatMap((loaded) => loaded.diagnostics),
    ...(names.length === 0 ? nameClashes(checked) : []),
  ]);
  const valid = options.strict ? diagnostics.length === 0 : !hasErrors(diagnostics);

  const pathOf = (file: string) => shownPath(project, file);
  const subject = files.length === 1 ? printable(pathOf(files[0] ?? "")) : count(files.length, "file");
  const verdict = valid
    ? `${style.green("✓")} ${subject} ${files.length === 1 ? "is" : "are"} valid${diagnostics.length > 0 ? `, with ${tally(diagnostics)}` : ""}`
    : `${style.red("✗")} ${tally(diagnostics)}`;
  return {
    json: { valid, files, diagnostics: diagnosticsJson(diagnostics) },
    text: [renderDiagnostics(diagnostics, { pathOf, colors: style, columns: process.stdout.columns }), verdict]
      .filter(Boolean)
      .join("\n\n"),
    exitCode: valid ? EXIT.done : EXIT.failed,
  };
};

/** A file that several workflows use is reported once. */
function withoutRepeats(diagnostics: Diagnostic[]): Diagnostic[] {
  const identity = ({ file, line, column, message }: Diagnostic) => `${file}:${line}:${column}:${message}`;
  return [...new Map(diagnostics.map((diagnostic) => [identity(diagnostic), diagnostic])).values()];
}
