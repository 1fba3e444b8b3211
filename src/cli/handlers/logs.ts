import { once } from "node:events";
import { UsageError } from "../../base/errors.js";
import { plainMasks } from "../../base/secrets/masks.js";
import { isCalled, requireStep } from "../../engine/names.js";
import type { Instance } from "../../engine/state.js";
import { followLogs } from "../../report/follow-logs.js";
import { logEntry, loggedAttempts, logText } from "../../report/run-logs.js";
import { isStranded, openRun } from "../../runtime/api.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { localEnvironment } from "../session.js";

export const logs: Handler<{ follow?: boolean }> = async ([selector = "last", name], { follow, json }) => {
  if (follow && json) throw new UsageError("--json prints one document, so it cannot follow", "Leave out one of them.");
  const run = await openRun(await localEnvironment(await openProject()), selector);
  const isPrepare = name === undefined || name === "prepare";
  if (!isPrepare) requireStep(run.state, name);
  const wanted = (instance: Instance) => name === undefined || isCalled(instance, name);
  const attempts = () => loggedAttempts(run, wanted, isPrepare);
  if (follow) {
    const hasEnded = () => name !== undefined && run.state.instances.get(name)?.end !== undefined;
    for await (const text of followLogs(run, attempts, () => hasEnded() || isStranded(run))) {
      // A reader that has left, as `head` does, wants no more.
      if (!process.stdout.writable) break;
      if (!process.stdout.write(`${plainMasks(text)}\n`)) await once(process.stdout, "drain").catch(() => {});
    }
    return { json: null, text: "" };
  }
  const entries = attempts().map((attempt) => logEntry(run, attempt));
  return {
    json: { run: run.id, workflow: run.state.workflow.name, logs: entries },
    text: entries.map(logText).join("\n\n") || `${name ?? "The run"} has not acted.`,
  };
};
