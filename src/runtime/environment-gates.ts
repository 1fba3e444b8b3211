import type { Request } from "../engine/requests.js";
import { openWaits } from "../engine/state.js";
import { placeJobs } from "../workflow/plan/jobs.js";
import { openGates } from "./journal/marks.js";
import type { Run } from "./journal/run.js";

/**
 * The environment gates that a decision on a compiled run is meant for. None, if it could also be for an approval
 * that parks. A gate that is being asked again counts, though the journal has it as passed.
 */
export function gatesMeantBy(run: Run, { step: name }: Pick<Request, "step">): { step: string; environment: string }[] {
  const { gates } = placeJobs(run.state.workflow, run.environment.settings);
  const isNamed = (...names: (string | undefined)[]) => name === undefined || names.includes(name);
  const waiting = openWaits(run.state)
    .filter(
      ({ instance, wait }) => wait.kind === "approve" && isNamed(wait.id, wait.key, instance.path, instance.step.id),
    )
    .map(({ instance }) => gates.find(({ step }) => step === instance.path));
  if (waiting.length === 0) return openGates(run).filter(({ step }) => isNamed(step, step.split("/").at(-1)));
  return waiting.every((gate) => gate !== undefined) ? waiting : [];
}
