import * as core from "@actions/core";
import { explanationOf, UserError } from "../base/errors.js";
import { check } from "./check/check.js";
import { command } from "./command.js";
import { conclude } from "./conclude.js";
import { type Mode, readContext } from "./context.js";
import { dashboard } from "./dashboard.js";
import { fail, log } from "./log.js";
import { registry } from "./registry.js";
import { runMode } from "./run.js";
import { sweep } from "./sweep.js";

// The imports are static because the action ships as one file.
const MODES = new Map<string, Mode>([
  // One mode to a line.
  ["check", check],
  ["run", runMode],
  ["conclude", conclude],
  ["command", command],
  ["sweep", sweep],
  ["registry", registry],
  ["dashboard", dashboard],
]);

async function main(): Promise<void> {
  const name = core.getInput("mode") || "run";
  const mode = MODES.get(name);
  if (!mode) throw new UserError(`there is no mode "${name}"`, `Use one of: ${[...MODES.keys()].join(", ")}.`);
  await mode(readContext());
}

main().catch((error: unknown) => {
  if (core.isDebug() && error instanceof Error) log(error.stack ?? "");
  fail(explanationOf(error));
});
