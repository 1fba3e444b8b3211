// The workflow's `prepare` command, run before the first step in each workspace.

import type { Frame } from "../../engine/tasks.js";
import { unmaskedResolverAt } from "../../engine/unmasked.js";
import { asText } from "../../workflow/language/values.js";
import type { Run } from "../journal/run.js";
import { runCommand } from "../steps/command.js";
import type { ExecutorOptions } from "./options.js";
import { echo, INTERRUPTED, within } from "./perform.js";
import { toResult } from "./results.js";

const NAME = "prepare";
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

/** Says whether it succeeded. A failure ends the run, and `resume` tries again. */
export async function prepare(run: Run, options: ExecutorOptions): Promise<boolean> {
  const command = run.state.workflow.prepare;
  if (!command || run.state.start.stubs?.[NAME]) return true;
  options.onNotice?.("Preparing the workspace");
  const resolve = unmaskedResolverAt(run, run.state.root);
  const stop = new AbortController();
  const interrupt = () => stop.abort(INTERRUPTED);
  options.signal?.addEventListener("abort", interrupt);
  const { outcome } = await within(run, options, FRAME, stop, async (context) => {
    const values = command.values.map((reference) => asText(resolve(reference)));
    return runCommand({ ...command, kind: "command", values }, NAME, context, echo(run, options, NAME));
  });
  options.signal?.removeEventListener("abort", interrupt);
  const result = toResult(run, outcome);
  run.record({ type: "prepared", result });
  if (result.error && !options.signal?.aborted)
    run.record({ type: "ended", status: "failed", reason: `prepare failed: ${result.error.message}` });
  return !result.error;
}
