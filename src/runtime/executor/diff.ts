// Keeps the run's diff up to date. The engine cannot wait for git, so the diff is read before the engine may need it.
import { memo } from "../../engine/shape.js";
import type { Workflow } from "../../workflow/language/model.js";
import { allReferences } from "../../workflow/language/references.js";
import type { Run } from "../journal/run.js";
import { workDiff } from "../workspace/diff.js";
import { workSoFar } from "../workspace/work-tree.js";

export async function refreshDiff(run: Run): Promise<void> {
  const readAt = performance.now();
  const text = await workDiff(run, (await workSoFar(run)).tree, undefined, "conceal");
  // Steps that act at once may finish reading in any order.
  if (readAt > (run.diff?.readAt ?? -1)) run.diff = { text, readAt };
}

/** Whether `{{diff}}` stands anywhere in it. Other workflows are spared a look at the files after every step. */
export const quotesDiff = memo((workflow: Workflow) =>
  allReferences(workflow).some((reference) => reference.kind === "run" && reference.field === "diff"),
);
