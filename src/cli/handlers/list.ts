import { oneLine } from "../../base/text/plain.js";
import { fit, listing } from "../../base/text/table.js";
import { isRepository, openRepository } from "../../clients/git/repository.js";
import { listRuns } from "../../runtime/journal/listing.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import { describeTrigger } from "../../workflow/plan/powers.js";
import { openProject } from "../../workflow/project/project.js";
import { listWorkflows } from "../../workflow/project/workflows.js";
import type { Handler } from "../define.js";

const HEADER = ["Workflow", "From", "Triggers", "Last run", "Description"];
const TRIGGERS_WIDTH = 28;
const DATE_LENGTH = "2026-01-31".length;

/** By workflow. A rehearsal is no result. */
async function lastRunsIn(root: string) {
  const runs = isRepository(root) ? await listRuns(await openRepository(root)) : [];
  const oldestFirst = runs.filter(({ rehearsal }) => !rehearsal).reverse();
  return new Map(oldestFirst.map(({ workflow, run, status, started }) => [workflow, { run, status, started }]));
}

export const list: Handler<object> = async () => {
  const project = await openProject();
  const lastRuns = await lastRunsIn(project.root);
  const entries = listWorkflows(project).map(({ name, entry, builtin }) => {
    const { workflow } = loadWorkflow(entry, project.read);
    return {
      name: workflow?.name ?? name,
      file: entry,
      builtin,
      valid: workflow !== undefined,
      version: workflow?.version ?? null,
      description: workflow?.description ?? "",
      tags: workflow?.tags ?? [],
      triggers: workflow?.triggers.map(describeTrigger) ?? [],
      last_run: lastRuns.get(workflow?.name ?? name) ?? null,
    };
  });
  const rows = entries.map(({ name, builtin, valid, description, triggers, last_run: last }) => [
    oneLine(name),
    builtin ? "built-in" : "project",
    fit(oneLine(triggers.join(", ")), TRIGGERS_WIDTH),
    last ? `${oneLine(last.status)} ${oneLine(last.started).slice(0, DATE_LENGTH)}` : "none",
    valid ? oneLine(description) : "has mistakes: `baton validate` shows them",
  ]);
  return { json: entries, text: listing(HEADER, rows, ["Last run", "Triggers", "From"]) };
};
