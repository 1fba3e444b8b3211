// Merges two versions of a workflow's memory, file by file.
import { isUtf8 } from "node:buffer";
import { isDeepStrictEqual } from "node:util";
import { mergeTexts } from "../../clients/git/history-text.js";
import type { MemoryFiles } from "../../clients/git/memory.js";
import { foldersAbove } from "../../clients/git/paths.js";

type File = ReturnType<MemoryFiles["get"]>;

/** In these, lines that two runs added at the end can simply follow each other. */
const LINES = /\.(md|txt|log|jsonl)$/i;
/** These record events, so the same line from two runs is two events. */
const EVENTS = /\.(log|jsonl)$/i;

export async function mergeMemory(base: MemoryFiles, ours: MemoryFiles, theirs: MemoryFiles) {
  const files: MemoryFiles = new Map();
  const conflicts: string[] = [];
  for (const path of new Set([...ours.keys(), ...theirs.keys()])) {
    const merged = await mergeFile(path, base.get(path), ours.get(path), theirs.get(path));
    if (merged === "conflict") conflicts.push(path);
    else if (merged) files.set(path, merged);
  }
  const inTheWay = [...files.keys()].flatMap(foldersAbove).filter((folder) => files.has(folder));
  return { files, conflicts: [...new Set([...conflicts, ...inTheWay])] };
}

async function mergeFile(path: string, base: File, ours: File, theirs: File): Promise<File | "conflict"> {
  if (isDeepStrictEqual(base, ours)) return theirs;
  if (isDeepStrictEqual(base, theirs)) return ours;
  const agreed = isDeepStrictEqual(ours, theirs);
  if (agreed && !EVENTS.test(path)) return ours;
  if (!ours || !theirs) return agreed ? ours : "conflict";
  const sides = [base?.bytes ?? Buffer.alloc(0), ours.bytes, theirs.bytes];
  if (sides.some((bytes) => !isUtf8(bytes) || bytes.includes(0))) return agreed ? ours : "conflict";
  const [old = "", first = "", second = ""] = sides.map(String);
  const joined = LINES.test(path) ? withAddedLines(old, first, second) : undefined;
  const { text, conflict } =
    joined === undefined
      ? await mergeTexts({ ours: first, base: old, theirs: second }, "theirs")
      : { text: joined, conflict: false };
  const executable = ours.executable === base?.executable ? theirs.executable : ours.executable;
  return conflict ? "conflict" : { bytes: Buffer.from(text), executable };
}

/** Lines that one side added at the end follow whatever the other made of the file, as when a `redo` replaces its own. */
function withAddedLines(old: string, first: string, second: string): string | undefined {
  if ([old, first, second].some((text) => text !== "" && !text.endsWith("\n"))) return undefined;
  if (second.startsWith(old)) return first + second.slice(old.length);
  return first.startsWith(old) ? second + first.slice(old.length) : undefined;
}
