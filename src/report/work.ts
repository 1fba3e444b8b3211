// The last lines of a run's report: where its work is, and how to take it.
import { count } from "../base/text/amounts.js";
import { oneLine } from "../base/text/plain.js";
import { isBorrowed, readLocalWorkspace } from "../runtime/journal/local-workspace.js";
import type { Run } from "../runtime/journal/run.js";
import { named } from "../runtime/workspace/files.js";
import { commandsText } from "./run-text.js";

export interface WorkJson {
  /** How many files differ from the commit that the run began on. Null for a run of the first release. */
  files: number | null;
  in_checkout: boolean;
  /** The run's worktree, while there is one. */
  worktree?: string;
  /** Where its commits are, if it made any in a worktree. */
  branch?: string;
  /** Declared files that were copied to the checkout, and those that would have overwritten a change there. */
  copied: string[];
  not_copied: string[];
}

export function whereWorkIs({ state, journal, workspace, environment }: Run): WorkJson {
  const local = readLocalWorkspace(journal.folder);
  const last = state.snapshots.at(-1);
  return {
    files: last ? (last.files ?? null) : 0,
    in_checkout: local !== undefined && isBorrowed(local, state.start),
    worktree: workspace === environment.repo.root ? undefined : workspace,
    branch: local?.branch,
    copied: local?.delivery?.copied ?? [],
    not_copied: local?.delivery?.kept ?? [],
  };
}

export function workText(run: string, { files, in_checkout, worktree, branch, copied, not_copied }: WorkJson): string {
  const lines = [
    files ? `It changed ${count(files, "file")}${in_checkout ? " in your checkout" : ""}.` : "",
    branch && `Its commits are on the branch ${oneLine(branch)}.`,
    worktree && `Its files are in ${worktree}`,
    copied.length > 0 && `Copied to your checkout: ${named(copied)}`,
    not_copied.length > 0 && `Not copied, because they would replace yours: ${named(not_copied)}`,
  ];
  const hasMore = !in_checkout && (worktree !== undefined || branch !== undefined || copied.length === 0);
  const commands = [
    { command: `changes ${run}`, effect: "show its work" },
    ...(hasMore ? [{ command: `apply ${run}`, effect: "merge it into your checkout, uncommitted" }] : []),
  ];
  return [...lines, files !== 0 && commandsText(commands)].filter(Boolean).join("\n");
}
