import { UsageError, UserError } from "../../base/errors.js";
import { CUT } from "../../base/text/cut.js";
import { comparedRun, comparisonText, differingSteps } from "../../report/compare.js";
import { isStranded, openRun } from "../../runtime/api.js";
import type { Run } from "../../runtime/journal/run.js";
import { compareWork } from "../../runtime/workspace/changes.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler, Reply } from "../define.js";
import { localEnvironment } from "../session.js";

export const compare: Handler<object> = async (selectors) => {
  const environment = await localEnvironment(await openProject());
  const runs: Run[] = [];
  for (const selector of selectors) runs.push(await openRun(environment, selector));
  const [only, second] = runs;
  if (only && !second) {
    if (!only.state.fork) throw new UsageError(`run ${only.id} is no fork, so name a second run`);
    runs.unshift(await openRun(environment, only.state.fork.from));
  }
  if (new Set(runs.map(({ id }) => id)).size < runs.length) throw new UserError("a run is named twice");
  return comparisonOf(runs);
};

export async function comparisonOf(runs: Run[]): Promise<Reply> {
  const { files, between } = await compareWork(runs);
  const compared = runs.map((run, index) => comparedRun(run, files[index] ?? null, isStranded(run)));
  const json = { runs: compared, differing: differingSteps(compared), patch: between?.patch, cut: between?.cut };
  return { json, text: [comparisonText(json), between?.cut && CUT].filter(Boolean).join("\n\n") };
}
