// The `prepare` commands of baton.yaml and of the workflow, run before the first step in each workspace.

import { setTimeout as sleep } from "node:timers/promises";
import { INTERRUPTED } from "../../engine/failures.js";
import { memo } from "../../engine/shape.js";
import type { Frame } from "../../engine/tasks.js";
import { unmaskedResolverAt } from "../../engine/unmasked.js";
import type { Command } from "../../workflow/language/model.js";
import { preparationsOfParts } from "../../workflow/language/tree.js";
import { asText } from "../../workflow/language/values.js";
import { removeLiveFile } from "../activity/live-file.js";
import { answerRequests } from "../journal/inbox.js";
import type { Run } from "../journal/run.js";
import { runCommand } from "../steps/command.js";
import type { Workspace } from "../workspace/workspace.js";
import type { ExecutorOptions } from "./options.js";
import { toResult } from "./results.js";
import { withStepContext } from "./step-context.js";

const NAME = "prepare";
/** The run's folder notes how many edits of the command there had been when it last ran in this clone. */
const EDITS_SEEN = "prepare-edits";
const POLL_MS = 100;
const FRAME: Frame = {
  key: NAME,
  step: NAME,
  path: NAME,
  attempt: 1,
  timeout: 1800,
  env: {},
  secrets: [],
  output: { type: "text" },
  artifacts: [],
};

const ofParts = memo(preparationsOfParts);

/** The project's, and those of the workflows that it uses, are for fresh folders and not for a person's checkout. */
function commandsFor({ environment, state }: Run, workspace: Workspace): Command[] {
  const source = workspace.isOwn ? environment.settings.prepare : undefined;
  const parts = workspace.isOwn ? ofParts(state.workflow) : [];
  const commands = [source && { source, script: source, values: [] }, state.workflow.prepare, ...parts];
  return state.start.stubs?.[NAME] ? [] : commands.flatMap((command) => command || []);
}

export function needsPreparing(run: Run, workspace: Workspace): boolean {
  const { state, journal } = run;
  if (commandsFor(run, workspace).length === 0) return false;
  return (
    !workspace.prepared || (state.prepareEdits > 0 && Number(journal.folder.read(EDITS_SEEN)) < state.prepareEdits)
  );
}

/** A failure ends the run, and `resume` tries again. */
export async function prepare(run: Run, options: ExecutorOptions, workspace: Workspace): Promise<void> {
  options.onNotice?.("Preparing the workspace");
  await workspace.preparing(async () => {
    for (const command of commandsFor(run, workspace)) if (!(await succeeds(run, options, command))) return false;
    return true;
  });
  const { journal, state } = run;
  if (workspace.prepared && state.prepareEdits > 0)
    journal.writing(() => journal.folder.write(EDITS_SEEN, String(state.prepareEdits)));
}

async function succeeds(run: Run, options: ExecutorOptions, command: Command): Promise<boolean> {
  const resolve = unmaskedResolverAt(run, run.state.root);
  const stop = new AbortController();
  const interrupt = () => stop.abort(INTERRUPTED);
  options.signal?.addEventListener("abort", interrupt);
  const attempt = run.state.prepared.length + 1;
  const working = withStepContext(run, options, { ...FRAME, attempt, cwd: run.workspace }, stop, async (context) => {
    const values = command.values.map((reference) => asText(resolve(reference)));
    return runCommand({ ...command, kind: "command", values }, NAME, context);
  });
  const ended = working.then(() => true);
  try {
    while (!(await Promise.race([ended, sleep(POLL_MS, false, { ref: false })]))) {
      answerRequests(run);
      if (run.state.end) interrupt();
    }
  } finally {
    interrupt();
    options.signal?.removeEventListener("abort", interrupt);
  }
  const { outcome, kept } = await working;
  const result = toResult(run, { ...outcome, ...kept });
  run.record({ type: "prepared", result });
  run.journal.flush();
  removeLiveFile(run.journal.folder, { key: NAME, attempt });
  if (result.error && result.error.cause !== "interrupted")
    run.record({ type: "ended", status: "failed", reason: `prepare failed: ${result.error.message}` });
  return !result.error;
}
