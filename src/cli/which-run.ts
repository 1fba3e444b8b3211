// `last` in a decision, when it could mean several runs.
import { nextCommand, UsageError, UserError } from "../base/errors.js";
import { oneLine } from "../base/text/plain.js";
import { fit } from "../base/text/table.js";
import type { Repository } from "../clients/git/repository.js";
import type { WaitKind } from "../engine/events.js";
import type { Request } from "../engine/requests.js";
import { listRuns } from "../runtime/api.js";
import { withExpiries } from "../runtime/journal/expiry.js";
import type { ListedRun } from "../runtime/journal/listing.js";
import { ask, canAsk } from "./ask.js";
import type { CommonOptions } from "./define.js";

const MOST_LISTED = 10;
const WIDEST_INPUT = 40;

/** What tells a run from others of its workflow. */
export function firstInput({ inputs }: Pick<ListedRun, "inputs">): string {
  return fit(oneLine(String(Object.values(inputs ?? {}).find(Boolean) ?? "")), WIDEST_INPUT);
}

function answers(choice: Request["choice"], kind: WaitKind): boolean {
  if (choice === "abort") return true;
  if (kind === "approve") return choice === "approve" || choice === "revise" || choice === "reject";
  if (kind === "protected") return choice === "approve" || choice === "reject";
  if (kind === "user_input") return choice === "answer" || choice === "reject";
  return !["approve", "revise", "reject", "answer"].includes(choice);
}

/** Gives the selector itself, unless it is `last` and several runs wait for this decision. */
export async function runMeant(
  repo: Repository,
  selector: string,
  choice: Request["choice"],
  { json, yes }: CommonOptions,
): Promise<string> {
  if (selector !== "last") return selector;
  const runs = (await listRuns(repo)).map(withExpiries);
  const waiting = runs.filter((run) => run.waiting.some(({ kind }) => answers(choice, kind)));
  // These two also fit a run that waits for nothing.
  const fitsNewest = (choice === "resume" || choice === "abort") && runs[0] !== waiting[0];
  const [newest] = runs;
  const [only] = waiting;
  if (
    !fitsNewest &&
    only &&
    waiting.length === 1 &&
    newest &&
    ["success", "failed", "aborted"].includes(newest.status)
  ) {
    const hint = nextCommand(`An earlier run, of ${only.workflow}, waits`, "status", only.run);
    throw new UserError(`the last run, ${newest.run}, has ended (${newest.status})`, hint);
  }
  if (waiting.length < 2 || fitsNewest) return runs[0]?.run ?? selector;
  const label = (run: ListedRun) =>
    [run.run, run.workflow, firstInput(run), `at ${run.waiting[0]?.step}`].filter(Boolean).map(oneLine).join("  ");
  if (json || yes || !canAsk()) {
    const more = waiting.length > MOST_LISTED ? [`and ${waiting.length - MOST_LISTED} more`] : [];
    const list = [...waiting.slice(0, MOST_LISTED).map(label), ...more].join("\n  ");
    const hint = `Name one. The end of its id will do, such as ${waiting[0]?.run.slice(-4)}.`;
    const error = new UsageError(`"last" could mean ${waiting.length} runs that wait:\n  ${list}`, hint);
    error.details = { runs: waiting.map(({ run }) => run) };
    throw error;
  }
  const message = `Several runs wait. Which one do you ${choice}?`;
  const options = waiting.map((run) => ({ value: run.run, label: label(run) }));
  return ask((prompts, output) => prompts.select({ message, options, output }));
}
