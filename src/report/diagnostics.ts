import type { Diagnostic } from "../language/diagnostic.js";
import type { style } from "./style.js";
import { count, printable } from "./text.js";
import { widthOf } from "./width.js";

/** Characters of a long line to show on each side of the start of a mistake. */
const CONTEXT = 80;

export interface DiagnosticsOptions {
  /** How a file's path is shown. */
  pathOf?: (file: string) => string;
  colors?: Pick<typeof style, "red" | "yellow" | "dim" | "bold">;
}

const PLAIN = { red: String, yellow: String, dim: String, bold: String };

export function renderDiagnostics(diagnostics: Diagnostic[], options: DiagnosticsOptions = {}): string {
  return diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, options)).join("\n\n");
}

function renderDiagnostic(diagnostic: Diagnostic, { pathOf = String, colors = PLAIN }: DiagnosticsOptions): string {
  const { file, line, column, severity, code, message, fix } = diagnostic;
  const tint = severity === "error" ? colors.red : colors.yellow;
  const place = colors.bold(`${printable(pathOf(file))}:${line}:${column}:`);
  const lines = [`${place} ${tint(`${severity}:`)} ${printable(message)} ${colors.dim(`[${code}]`)}`];
  if (diagnostic.sourceLine.trim() !== "") {
    const { before, marked, after } = excerpt(diagnostic);
    const gutter = (label: string) => colors.dim(`  ${label.padStart(String(line).length)} | `);
    lines.push(gutter(String(line)) + (before + marked + after).trimEnd());
    lines.push(gutter("") + blanks(before) + tint("^".repeat(Math.max(1, blanks(marked).length))));
  }
  return [...lines, `  ${printable(fix)}`].join("\n");
}

function excerpt({ sourceLine, column, length }: Diagnostic): { before: string; marked: string; after: string } {
  const start = column - 1;
  const [from, to] = [Math.max(0, start - CONTEXT), start + CONTEXT];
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
