// A terminal waits with a run that is parked on a spent quota.
import { setTimeout as sleep } from "node:timers/promises";
import { nextReset } from "../engine/quota.js";
import type { Run } from "../runtime/journal/run.js";
import { isoTime } from "../runtime/journal/summary.js";
import { tell } from "./notes.js";

/** Also how soon a machine that slept through the reset sees it. */
const POLL_MS = 2000;

/** Says whether the reset has come. It has not if someone else moved the run meanwhile, or a person must decide. */
export async function waitForReset(run: Run): Promise<boolean> {
  for (let told: number | undefined; ; await run.reload()) {
    const reset = nextReset(run.state);
    if (reset === undefined) return false;
    if (reset <= Date.now()) return true;
    if (reset !== told) tell(`Waiting for the quota until ${isoTime(reset)}. Ctrl-C leaves the run parked.`);
    told = reset;
    await sleep(Math.min(reset - Date.now(), POLL_MS));
  }
}
