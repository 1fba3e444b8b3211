import { nextCommand, UsageError } from "../../base/errors.js";
import { labelOf } from "../../engine/names.js";
import { openRun, steerRun } from "../../runtime/api.js";
import { openProject } from "../../workflow/project/project.js";
import type { Handler } from "../define.js";
import { localEnvironment, localPerson } from "../session.js";

export const steer: Handler<{ comment?: string }> = async ([selector = "", step], { comment: text }) => {
  if (!text?.trim())
    throw new UsageError(
      "steering needs a message",
      nextCommand("Say what it should do", "steer", selector, '-m "TEXT"'),
    );
  const project = await openProject();
  const [environment, by] = await Promise.all([localEnvironment(project), localPerson(project.root)]);
  const run = await openRun(environment, selector);
  await steerRun(run, { by, step, text });
  const steered = run.state.directions.at(-1)?.to;
  return {
    json: { run: run.id, step: steered?.key },
    text: `${steered ? labelOf(steered) : "The agent"} goes on with your message, in run ${run.id}.`,
  };
};
