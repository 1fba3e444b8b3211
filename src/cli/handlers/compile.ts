import { count } from "../../base/text/amounts.js";
import { printable } from "../../base/text/plain.js";
import { style } from "../../base/text/style.js";
import { type Update, updateCompiled } from "../../workflow/compile/update.js";
import { hasErrors } from "../../workflow/language/diagnostic.js";
import { diagnosticsJson, renderDiagnostics } from "../../workflow/language/diagnostic-text.js";
import { openProject, type Project } from "../../workflow/project/project.js";
import { shownPath } from "../../workflow/project/workflows.js";
import { EXIT, type Handler, type Reply } from "../define.js";

export const compile: Handler<{ check?: boolean }> = async (_args, { check }) => {
  const project = await openProject();
  const update = updateCompiled(project, { check });
  const isChanged = update.written.length + update.removed.length > 0;
  const compiled = count(update.workflows.length, "workflow");
  return updateReply(project, update, [
    isChanged ? `Compiled ${compiled}. Commit the result.` : `${compiled}, up to date.`,
  ]);
};

/** `closing` is shown when all went well. */
export function updateReply(project: Project, update: Update, closing: string[], moreJson: object = {}): Reply {
  const { written, removed, diagnostics, faults, warnings } = update;
  const ok = !hasErrors(diagnostics) && faults.length === 0;
  const pathOf = (file: string) => shownPath(project, file);
  const lines = [
    ...(diagnostics.length > 0
      ? [renderDiagnostics(diagnostics, { pathOf, colors: style, columns: process.stdout.columns }), ""]
      : []),
    ...written.map((path) => `${style.green("wrote")}   ${printable(path)}`),
    ...removed.map((path) => `${style.red("removed")} ${printable(path)}`),
    ...warnings.map((warning) => `${style.yellow("warning")}: ${printable(warning)}`),
    ...faults.map(({ message }) => `${style.red("error")}: ${printable(message)}`),
    ...new Set(faults.map(({ fix }) => fix)),
    ...update.workflows.filter(({ workflow }) => !workflow).map(({ entry }) => `${printable(entry)} does not compile.`),
    ...(ok ? closing : []),
  ];
  return {
    json: { ok, written, removed, faults, warnings, diagnostics: diagnosticsJson(diagnostics), ...moreJson },
    text: lines.join("\n"),
    exitCode: ok ? EXIT.done : EXIT.failed,
  };
}
