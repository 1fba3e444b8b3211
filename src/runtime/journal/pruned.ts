// What is kept of a run once it is pruned: its figures, and who decided what. It holds no input, output or comment.
import { createHash } from "node:crypto";
import { findEvents } from "../../clients/git/journal.js";
import { readPruned } from "../../clients/git/pruned.js";
import type { Repository } from "../../clients/git/repository.js";
import type { RunEvent } from "../../engine/events.js";
import { isRecord, parseJson } from "../../workflow/language/values.js";
import { type ListedRun, newestFirst } from "./listing.js";
import { isoTime, type RunSummary } from "./summary.js";

const FOLDER = "runs";

/** What the figures of a workflow's versions are drawn from. */
export type RunFigures = Pick<
  RunSummary,
  "run" | "workflow" | "version" | "status" | "started" | "updated" | "by" | "trigger" | "base" | "rehearsal" | "usage"
>;

export interface PrunedRun extends RunFigures {
  /** `wait` is absent for an abort of a run that was not waiting. */
  decisions: { wait?: string; choice: string; by: string; via: string; at: string }[];
}

/** The files that keep these runs' summaries, by path. The same runs give the same paths. */
export async function summaryFiles({ git }: Repository, runs: ListedRun[]): Promise<Record<string, string>> {
  const commits = runs.map(({ commit }) => commit);
  const events = await findEvents(git, commits, ['"type":"decided"', '"status":"aborted"']);
  const lines = new Map<string, string[]>();
  for (const run of runs) {
    const { workflow } = run;
    const kept: PrunedRun = { ...figuresOf(run), decisions: decisionsIn(events.get(run.commit) ?? []) };
    const line = `${JSON.stringify(kept)}\n`;
    if (!lines.get(workflow)?.push(line)) lines.set(workflow, [line]);
  }
  return Object.fromEntries(
    [...lines].map(([workflow, all]) => {
      const text = all.join("");
      return [`${FOLDER}/${workflow}/${createHash("sha256").update(text).digest("hex").slice(0, 16)}.jsonl`, text];
    }),
  );
}

function figuresOf(summary: RunFigures): RunFigures {
  const { run, workflow, version, status, started, updated, by, trigger, base, rehearsal, usage } = summary;
  return { run, workflow, version, status, started, updated, by, trigger, base, rehearsal, usage };
}

function decisionsIn(lines: string[]): PrunedRun["decisions"] {
  const decisions = new Map<string, PrunedRun["decisions"][number]>();
  for (const event of objectsIn<RunEvent>(lines)) {
    if ((event.type !== "decided" && event.type !== "ended") || !event.by) continue;
    const said = { by: event.by.name, via: event.by.via, at: isoTime(event.at) };
    // As in the fold, the first decision of a wait stands.
    if (event.type === "decided" && !decisions.has(event.wait))
      decisions.set(event.wait, { wait: event.wait, choice: event.choice, ...said });
    if (event.type === "ended" && !["abort", "reject"].includes([...decisions.values()].at(-1)?.choice ?? ""))
      decisions.set(event.event, { choice: "abort", ...said });
  }
  return [...decisions.values()];
}

/** Anyone who can push can write these lines, and one that is damaged must not hide the others. */
function objectsIn<T>(lines: string[]): T[] {
  return lines.map((line) => parseJson(line)).filter(isRecord) as T[];
}

/** Newest first. A run that was pruned both here and on origin is listed once. */
export async function listPruned({ git }: Repository, workflow = ""): Promise<PrunedRun[]> {
  const lines = (await readPruned(git, `${FOLDER}/${workflow}`)).flatMap((text) => text.split("\n"));
  const runs = objectsIn<PrunedRun>(lines)
    .filter(({ run, started, usage, decisions }) => run && started && usage && Array.isArray(decisions))
    .sort((a, b) => (a.updated < b.updated ? -1 : 1));
  return [...new Map(runs.map((run) => [`${run.workflow}/${run.run}`, run])).values()].sort(newestFirst);
}

/** These runs, and the pruned ones that are not among them. Newest first. */
export function withPruned(runs: RunFigures[], pruned: RunFigures[]): RunFigures[] {
  const names = new Set(runs.map(({ workflow, run }) => `${workflow}/${run}`));
  return [...runs, ...pruned.filter(({ workflow, run }) => !names.has(`${workflow}/${run}`))].sort(newestFirst);
}
