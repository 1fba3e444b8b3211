import { NoSandbox, rememberWaiver, waiverFile } from "../runtime/sandbox/availability.js";
import { canAsk, confirm } from "./ask.js";
import type { CommonOptions } from "./define.js";
import { tell } from "./notes.js";

/** Does `act`, which may find that there is no sandbox. A person at a terminal is then asked, once for the machine. */
export async function askingAboutSandbox<T>(options: CommonOptions, act: () => T | Promise<T>): Promise<T> {
  try {
    return await act();
  } catch (error) {
    // `--yes` agrees to the run, and not to this.
    if (!(error instanceof NoSandbox) || !error.isWaivable || options.yes || options.json || !canAsk()) throw error;
    tell(`There is no sandbox here: ${error.reason}. Without one, an agent can read and change all that you can.`);
    if (!(await confirm("Run agents without a sandbox on this machine, now and from now on?", {}))) throw error;
    rememberWaiver(process.env);
    tell(`Remembered in ${waiverFile(process.env)}`);
    return act();
  }
}
