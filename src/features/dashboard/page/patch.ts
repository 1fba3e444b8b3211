export interface Line {
  kind: "added" | "removed" | "same" | "note";
  text: string;
  /** In the new file; for a removed line, in the old. */
  number?: number;
}

/** Reads the hunks of one file's patch in git's format. What its headers say is in the list of files. */
export function linesIn(patch: string): Line[] {
  const lines: Line[] = [];
  let next: { old: number; new: number } | undefined;
  for (const text of patch.replace(/\n$/, "").split("\n")) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(text);
    if (hunk) next = { old: Number(hunk[1]), new: Number(hunk[2]) };
    else if (text.startsWith("diff --git ")) next = undefined;
    if (!next) continue;
    if (text.startsWith("-")) lines.push({ kind: "removed", text, number: next.old++ });
    else if (text.startsWith("+")) lines.push({ kind: "added", text, number: next.new++ });
    else if (!text.startsWith(" ")) lines.push({ kind: "note", text });
    else {
      lines.push({ kind: "same", text, number: next.new++ });
      next.old++;
    }
  }
  return lines;
}
