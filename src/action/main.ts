import * as core from "@actions/core";
import { explanationOf, UserError } from "../base/errors.js";
import { trustCheckout } from "../clients/git/runner-checkout.js";
import { conclude } from "../features/github-runs/conclude.js";
import { answerComment } from "../features/github-runs/listener.js";
import { runJob } from "../features/github-runs/run-job.js";
import type { Session } from "../features/github-runs/session.js";
import { sweep } from "../features/github-runs/sweep.js";
import { switchForSetup } from "../features/github-runs/switch.js";
import { followRegistry } from "../features/setup/follow-registry.js";
import { check } from "./check.js";
import { type Mode, readContext } from "./context.js";
import { dashboard } from "./dashboard.js";
import { fail, log } from "./log.js";
import { registry } from "./registry.js";
import { openSession } from "./session.js";

function inSession(mode: (session: Session) => Promise<void>): Mode {
  return async (context) => mode(await openSession(context));
}

// The imports are static because the action ships as one file.
const MODES = new Map<string, Mode>([
  // One mode to a line.
  ["check", check],
  ["run", inSession(runJob)],
  ["conclude", inSession(conclude)],
  ["command", (context) => answerComment(context, () => openSession(context))],
  ["switch", inSession(switchForSetup)],
  ["sweep", inSession(sweep)],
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
