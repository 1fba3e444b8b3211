// git's line diff and three-way merge, for texts that are in no repository.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Git, GitError, type GitResult } from "./git.js";

async function runOn(texts: Record<string, string>, args: string[]): Promise<GitResult> {
  const folder = mkdtempSync(join(tmpdir(), "baton-"));
  try {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(folder, name), text);
    const result = await new Git(folder).run([...args, ...Object.keys(texts)]);
    // Lower codes count differences or conflicts.
    if (result.code > 127) throw new GitError(args, result.stderr);
    return result;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The hunks of a unified diff, with no header. Empty when the texts are the same. */
export async function diffLines(before: string, after: string): Promise<string> {
  const { stdout } = await runOn({ before, after }, ["diff", "--no-index", "--no-color", "--no-ext-diff", "--text"]);
  return /^@@.*/ms.exec(stdout.toString())?.[0].trimEnd() ?? "";
}

/** With a conflict, `text` holds both sides between git's markers. */
export async function mergeTexts(
  { ours, base, theirs }: { ours: string; base: string; theirs: string },
  theirLabel: string,
): Promise<{ text: string; conflict: boolean }> {
  const labels = ["-L", "yours", "-L", "installed", "-L", theirLabel];
  const { stdout, code } = await runOn({ ours, base, theirs }, ["merge-file", "-p", ...labels]);
  return { text: stdout.toString(), conflict: code > 0 };
}
