import { oneLine } from "../base/text/plain.js";
import { listing } from "../base/text/table.js";
import type { PrunedRun } from "../runtime/journal/pruned.js";

const HEADER = ["Run", "Workflow", "Status", "Ended", "Decisions"];

export function prunedText(runs: PrunedRun[], limit: number): string {
  if (runs.length === 0) return "No such run has been pruned. `baton sync` fetches the record of origin's.";
  const rows = runs.slice(0, limit).map(({ run, workflow, status, updated, decisions }) => {
    const said = decisions.map(({ wait, choice, by }) =>
      [choice, wait?.replace(/@\d+$/, ""), "by", by].filter(Boolean).join(" "),
    );
    return [run, workflow, status, String(updated).slice(0, 10), said.join("; ")].map((cell) => oneLine(String(cell)));
  });
  const more = runs.length > limit ? [`${runs.length - limit} more: add --limit ${runs.length}`] : [];
  return [listing(HEADER, rows, ["Ended", "Workflow"]), ...more].join("\n");
}
