// Two runs side by side, from the data that `baton compare` prints.

import { UserError } from "../../base/errors.js";
import { plainMasks } from "../../base/secrets/masks.js";
import { printable } from "../../base/text/plain.js";
import { type ComparedRun, comparedRun, differingSteps } from "../../report/compare.js";
import type { Run } from "../../runtime/journal/run.js";
import { currentWork } from "../../runtime/workspace/changes.js";
import { asText } from "../../workflow/language/values.js";
import { rangeView } from "./changes.js";
import type { Comparison, Side } from "./model.js";
import type { Source } from "./source.js";

const LONGEST_RESULT = 2000;

export async function comparisonView(source: Source, first: Run, second: Run): Promise<Comparison> {
  const [from, to] = [await treeIfHere(first), await treeIfHere(second)];
  const compared = (run: Run) => comparedRun(run, null, source.isStranded(run));
  const [left, right] = [compared(first), compared(second)];
  return {
    sides: [sideOf(left), sideOf(right)],
    differing: differingSteps([left, right]),
    changes:
      from && to
        ? await rangeView(second, { from, to })
        : { files: [], notes: ["The files of one of the runs are not in this clone."] },
  };
}

async function treeIfHere(run: Run): Promise<string | undefined> {
  try {
    return (await currentWork(run)).tree;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

function sideOf({ run, workflow, status, models, usage, steps, outputs, forked_from }: ComparedRun): Side {
  const short = (text: string) =>
    printable(plainMasks(text.length > LONGEST_RESULT ? `${text.slice(0, LONGEST_RESULT)} [cut]` : text));
  return {
    name: `${workflow}/${run}`,
    id: run,
    status,
    isFork: forked_from !== undefined,
    models,
    seconds: usage.seconds,
    tokens: usage.tokens,
    calls: usage.api_calls,
    cost: usage.cost,
    atLeast: usage.at_least,
    steps: Object.entries(steps).map(([name, step]) => ({
      name,
      type: step.type,
      status: step.status,
      rounds: step.type === "loop" ? step.iterations : undefined,
      result: short(step.error ?? step.output ?? ""),
    })),
    outputs: Object.entries(outputs).map(([name, value]) => [name, short(asText(value))]),
  };
}
