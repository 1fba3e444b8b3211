import * as core from "@actions/core";
import { explanationOf, UserError } from "../base/errors.js";
import { trustCheckout } from "../clients/git/runner-checkout.js";
import { conclude } from "../features/github-runs/conclude.js";
import { answerComment } from "../features/github-runs/listener.js";
import type { ProjectContext } from "../features/github-runs/project-context.js";
import { runJob } from "../features/github-runs/run-job.js";
import { sweep } from "../features/github-runs/sweep.js";
import { switchForSetup } from "../features/github-runs/switch.js";
import { followRegistry } from "../features/setup/follow-registry.js";
import { check } from "./check.js";
import { type Mode, readContext } from "./context.js";
import { dashboard } from "./dashboard.js";
import { fail, log } from "./log.js";
import { openProjectContext } from "./project-context.js";
import { registry } from "./registry.js";

function inProject(mode: (context: ProjectContext) => Promise<void>): Mode {
  return async (context) => mode(await openProjectContext(context));
}

// The imports are static because the action ships as one file.
const MODES = new Map<string, Mode>([
  // One mode to a line.
  ["check", check],
  ["run", inProject(runJob)],
  ["conclude", inProject(conclude)],
  ["command", (context) => answerComment(context, () => openProjectContext(context))],
  ["switch", inProject(switchForSetup)],
  ["sweep", inProject(sweep)],
  ["upgrade", followRegistry],
  ["registry", registry],
  ["dashboard", dashboard],
]);

async function main(): Promise<void> {
  const name = core.getInput("mode") || "run";
  const mode = MODES.get(name);
  if (!mode) throw new UserError(`there is no mode "${name}"`, `Use one of: ${[...MODES.keys()].join(", ")}.`);
  const context = readContext();
  await trustCheckout(context.git);
  await mode(context);
}

main().catch((error: unknown) => {
  if (core.isDebug() && error instanceof Error) log(error.stack ?? "");
  fail(explanationOf(error));
});
