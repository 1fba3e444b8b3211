// A run's changes as text that is safe to show.
import { count } from "../../base/text/amounts.js";
import { CUT } from "../../base/text/cut.js";
import { oneLine } from "../../base/text/plain.js";
import { type FileChange, listChanges, readPatch, readPatches } from "../../clients/git/diffs.js";
import { objectsGit } from "../../clients/git/guarded.js";
import type { Run } from "../journal/run.js";

const LONGEST_STORED = 1024 * 1024;
/** Read past a cut, so that a secret which straddles it is masked whole. */
const MARGIN = 64 * 1024;

/** With `conceal`, a command that is given the text gets the secrets back. */
type Masking = "redact" | "conceal";

export async function maskedPatch(run: Run, from: string, to: string, most: number, masking: Masking = "redact") {
  const read = await readPatch(objectsGit(run.environment.repo), from, to, most + MARGIN);
  return maskedAndCut(run, read, most, masking);
}

/** The same for each file, in the order of their list. With `paths`, of those files alone. */
export async function* maskedPatches(run: Run, from: string, to: string, most: number, paths?: string[]) {
  for await (const read of readPatches(objectsGit(run.environment.repo), from, to, most + MARGIN, paths))
    yield maskedAndCut(run, read, most, "redact");
}

function maskedAndCut(run: Run, read: { patch: string; cut: boolean }, most: number, masking: Masking) {
  const masked = masking === "conceal" ? run.secrets.conceal(read.patch) : run.secrets.redact(read.patch);
  const room = read.cut ? Math.min(most, masked.length - MARGIN) : most;
  return { patch: masked.slice(0, Math.max(0, room)), cut: read.cut || masked.length > most };
}

/** A line for every file, and one for their sum. */
export function fileList(files: FileChange[]): string {
  const lines = files.map(({ path, from, status, added, removed, modes }) => {
    const name = from === undefined ? oneLine(path) : `${oneLine(from)} => ${oneLine(path)}`;
    return ` ${name} | ${status}, ${modes ? `mode ${modes.join(" => ")}, ` : ""}${added === null ? "binary" : `+${added} -${removed}`}`;
  });
  const sum = (side: "added" | "removed") => files.reduce((total, file) => total + (file[side] ?? 0), 0);
  return [...lines, ` ${count(files.length, "file")} changed, +${sum("added")} -${sum("removed")}`].join("\n");
}

/** The run's changes to its base: the list of files, which is never cut, and then the patch. Empty if there are none. */
export async function workDiff(run: Run, tree: string, known?: FileChange[], masking?: Masking): Promise<string> {
  const { commit } = run.state.start.base;
  const files = known ?? (await listChanges(objectsGit(run.environment.repo), commit, tree));
  if (files.length === 0) return "";
  const { patch, cut } = await maskedPatch(run, commit, tree, LONGEST_STORED, masking);
  return `${run.secrets.redact(fileList(files))}\n\n${patch.replace(/\n$/, "")}${cut ? `\n${CUT}` : ""}`;
}
