// Finds the project's own programs that a package's commands call, which do not travel with it.
import { statSync } from "node:fs";
import { join, posix } from "node:path";
import type { Workflow } from "../../workflow/language/model.js";
import { powersOf } from "../../workflow/plan/powers.js";
import { installedPath, type Package } from "./package.js";

const PROGRAM = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|awk|jq|r|lua|go|java)$/i;

export function scriptsLeftBehind(
  root: string,
  workflow: Workflow,
  { files }: Package,
): { step: string; path: string }[] {
  const packaged = new Set([...files.keys()].map(installedPath));
  const isProgram = (path: string) => {
    try {
      const found = statSync(join(root, path));
      return found.isFile() && (PROGRAM.test(path) || (found.mode & 0o111) !== 0);
    } catch {
      // Most words of a command are no path at all.
      return false;
    }
  };
  return powersOf(workflow).commands.flatMap(({ step, command }) => {
    const words = command
      .replace(/\{\{\s*repo\s*\}\}|\$\{?PWD\}?/g, ".")
      .replace(/["']/g, "")
      .split(/[\s;&|<>()`=]+/);
    return [...new Set(words.map((word) => posix.normalize(word)))]
      .filter((path) => !posix.isAbsolute(path) && !packaged.has(path) && isProgram(path))
      .map((path) => ({ step, path }));
  });
}
