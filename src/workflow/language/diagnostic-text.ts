import { count } from "../../base/text/amounts.js";
import { printable } from "../../base/text/plain.js";
import type { style } from "../../base/text/style.js";
import { widthOf } from "../../base/text/width.js";
import { wrap } from "../../base/text/wrap.js";
import type { Diagnostic } from "./diagnostic.js";

/** Characters of a long line to show on each side of the start of a mistake. */
const CONTEXT = 80;

export interface DiagnosticsOptions {
  /** How a file's path is shown. */
  pathOf?: (file: string) => string;
  /** The terminal's width, if the text is for one. */
  columns?: number;
  colors?: Pick<typeof style, "red" | "yellow" | "dim" | "bold">;
}

const PLAIN = { red: String, yellow: String, dim: String, bold: String };

export function renderDiagnostics(diagnostics: Diagnostic[], options: DiagnosticsOptions = {}): string {
  return diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, options)).join("\n\n");
}

function renderDiagnostic(
  diagnostic: Diagnostic,
  { pathOf = String, colors = PLAIN, columns = 0 }: DiagnosticsOptions,
): string {
  const { file, line, column, severity, code, message, fix } = diagnostic;
  const tint = severity === "error" ? colors.red : colors.yellow;
  const place = colors.bold(`${printable(pathOf(file))}:${line}:${column}:`);
  const lines = [wrap(`${place} ${tint(`${severity}:`)} ${printable(message)} ${colors.dim(`[${code}]`)}`, columns)];
  if (diagnostic.sourceLine.trim() !== "") {
    const { before, marked, after } = excerptWithin(diagnostic, columns ? columns - `  ${line} | `.length : Infinity);
    const gutter = (label: string) => colors.dim(`  ${label.padStart(String(line).length)} | `);
    lines.push(gutter(String(line)) + (before + marked + after).trimEnd());
    lines.push(gutter("") + blanks(before) + tint("^".repeat(Math.max(1, blanks(marked).length))));
  }
  return [...lines, `  ${printable(fix)}`].join("\n");
}

/** A line that the terminal wrapped would leave the carets pointing at the wrong place. */
function excerptWithin(diagnostic: Diagnostic, room: number): ReturnType<typeof excerpt> {
  for (let context = CONTEXT; ; context--) {
    const shown = excerpt(diagnostic, context);
    if (context === 1 || widthOf(shown.before + shown.marked + shown.after) <= room) return shown;
  }
}

function excerpt(
  { sourceLine, column, length }: Diagnostic,
  context: number,
): { before: string; marked: string; after: string } {
  const start = column - 1;
  const [from, to] = [Math.max(0, start - context), start + context];
  const end = Math.min(start + length, to);
  const piece = (a: number, b: number) => printable(sourceLine.slice(a, b)).replaceAll("\t", "→");
  return {
    before: (from > 0 ? "…" : "") + piece(from, start),
    marked: piece(start, end),
    after: piece(end, to) + (to < sourceLine.length ? "…" : ""),
  };
}

function blanks(text: string): string {
  return " ".repeat(widthOf(text));
}

/** "2 errors, 1 warning", or "" if there are none. */
export function tally(diagnostics: Diagnostic[]): string {
  return (["error", "warning"] as const)
    .flatMap((severity) => {
      const amount = diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
      return amount > 0 ? count(amount, severity) : [];
    })
    .join(", ");
}

/** The fields that `--json` gives for each. */
export function diagnosticsJson(diagnostics: Diagnostic[]) {
  return diagnostics.map(({ file, line, column, severity, code, message, fix }) => ({
    file,
    line,
    column,
    severity,
    code,
    message,
    fix,
  }));
}
