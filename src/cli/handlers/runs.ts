// runs and status.

import { UsageError } from "../../base/errors.js";
import { duration } from "../../base/text/amounts.js";
import { oneLine } from "../../base/text/plain.js";
import { listing } from "../../base/text/table.js";
import { prunedText } from "../../report/pruned-text.js";
import { tinted, usageText } from "../../report/run-text.js";
import { listRuns, openRun } from "../../runtime/api.js";
import { showExpiries, withExpiries } from "../../runtime/journal/expiry.js";
import { listPruned } from "../../runtime/journal/pruned.js";
import { didYouMean, suggest } from "../../workflow/language/suggest.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { numberFlag } from "../flags.js";
import { warn } from "../notes.js";
import { localEnvironment, runReply } from "../session.js";
import { firstInput } from "../which-run.js";

const STATUSES = ["running", "paused", "escalated", "success", "failed", "aborted"];
const HEADER = ["Run", "Workflow", "Input", "Status", "Started", ""];
const SHOWN_RUNS = 30;

export const runs: Handler<{ status?: string; limit?: string; pruned?: boolean }> = async ([workflow], options) => {
  const { status, json } = options;
  if (status !== undefined && !STATUSES.includes(status))
    throw new UsageError(`there is no status "${status}"`, didYouMean(status, STATUSES));
  const limit = numberFlag("--limit", options.limit, { least: 1 }) ?? (json ? Infinity : SHOWN_RUNS);
  const { repo } = await localEnvironment(await openProject());
  if (options.pruned) {
    const pruned = (await listPruned(repo, workflow)).filter((run) => (status ?? run.status) === run.status);
    return { json: pruned.slice(0, limit), text: prunedText(pruned, limit) };
  }
  const unreadable = (run: string) => warn(`run ${run} cannot be listed; baton status ${run} says why`);
  const all = (await listRuns(repo, undefined, unreadable))
    .map(withExpiries)
    .filter((run) => (workflow ?? run.workflow) === run.workflow && (status ?? run.status) === run.status);
  const shown = all.slice(0, limit);
  if (json) return { json: shown.map(({ format: _format, marks: _marks, ...run }) => run), text: "" };
  if (all.length === 0 && (workflow ?? status) !== undefined) {
    const known = await listRuns(repo);
    const near = workflow && suggest(workflow, new Set(known.map((run) => run.workflow)));
    const none = ["No", status, "runs", workflow && `of ${oneLine(workflow)}`].filter(Boolean).join(" ");
    return { json: [], text: `${none}. ${near ? `Did you mean "${oneLine(near)}"?` : "`baton runs` lists them all."}` };
  }
  if (all.length === 0)
    return { json: [], text: "No runs. Start one with `baton run <workflow>`, or fetch others' with `baton sync`." };
  const rows = shown.map((run) => [
    oneLine(run.run),
    oneLine(run.workflow) + (run.rehearsal ? " (rehearsal)" : run.forked_from ? " (fork)" : ""),
    firstInput(run),
    STATUSES.includes(run.status) ? tinted(run.status) : "",
    `${duration(Math.max(0, Math.round((Date.now() - Date.parse(run.started)) / 1000)))} ago`,
    run.waiting.length > 0
      ? oneLine(`waits at ${run.waiting.map(({ step }) => step).join(", ")}`)
      : run.failed?.length
        ? oneLine(`failed at ${run.failed.join(", ")}`)
        : usageText(run.usage),
  ]);
  const header = HEADER.map((title) => (title === "Input" && !shown.some(firstInput) ? "" : title));
  const more = all.length > shown.length ? [`${all.length - shown.length} more: add --limit ${all.length}`] : [];
  return { json: null, text: [listing(header, rows, ["Started", "", "Workflow", "Input"]), ...more].join("\n") };
};

export const status: Handler<object> = async ([selector = "last"], options) => {
  return runReply(showExpiries(await openRun(await localEnvironment(await openProject()), selector)), options);
};
