// `{{last_run.outputs.NAME}}`: what the workflow's last success gave. A run reads it once, when it starts.
import type { Json, Workflow } from "../workflow/language/model.js";
import { allReferences } from "../workflow/language/references.js";
import { Journal } from "./journal/journal.js";
import { listOriginRuns, listRuns } from "./journal/listing.js";
import type { RunEnvironment } from "./journal/run.js";

/** An outsider's run tells nothing to others, so a few more than one may have to be opened. */
const MOST_OPENED = 20;

export function lastRunNames(workflow: Workflow): string[] {
  return allReferences(workflow).flatMap((reference) => (reference.kind === "last_run" ? reference.name : []));
}

/** Nothing if the workflow does not ask, or has not succeeded yet. A shared run looks on origin. */
export async function lastOutputs(
  { repo }: RunEnvironment,
  workflow: Workflow,
  isShared: boolean,
): Promise<Record<string, Json> | undefined> {
  const names = lastRunNames(workflow);
  if (names.length === 0) return undefined;
  const runs = await (isShared ? listOriginRuns(repo, workflow.name) : listRuns(repo, workflow.name));
  const successes = runs
    .filter(({ status, rehearsal }) => status === "success" && !rehearsal)
    .sort((a, b) => Date.parse(b.updated) - Date.parse(a.updated));
  for (const { run, commit } of successes.slice(0, MOST_OPENED)) {
    const { events } = await new Journal(repo, `${workflow.name}/${run}`).readAt(commit);
    const [start] = events;
    if (start?.type !== "started" || start.origin.untrusted) continue;
    const { outputs = {} } = events.findLast((event) => event.type === "ended") ?? {};
    return Object.fromEntries(Object.entries(outputs).filter(([name]) => names.includes(name)));
  }
  return undefined;
}
