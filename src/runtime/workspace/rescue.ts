// A crash leaves finished steps whose files no snapshot has. They must not reach origin without them.

import type { Run } from "../journal/run.js";
import { localExecutors } from "../journal/run-lock.js";
import { pull } from "../journal/sharing.js";
import { closeAbandoned } from "../sandbox/abandoned.js";
import { Workspace } from "./workspace.js";

/** Takes the snapshot that a crashed executor of this clone would have left with. The caller holds the run. */
export async function rescueWork(run: Run, onNotice?: (text: string) => void): Promise<void> {
  await closeAbandoned(run, onNotice);
  if (localExecutors(run).length === 0) return;
  await pull(run);
  // If it was taken over meanwhile, its work has been set aside.
  const [crashed] = localExecutors(run);
  if (crashed) await Workspace.recover(run, crashed);
}
