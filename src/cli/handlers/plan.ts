import { UsageError } from "../../base/errors.js";
import { mermaid } from "../../report/mermaid.js";
import { planJson } from "../../report/plan-json.js";
import { planMarkdown } from "../../report/plan-markdown.js";
import { planText } from "../../report/plan-text.js";
import { readHistory } from "../../runtime/journal/history.js";
import { bindInputs } from "../../workflow/language/inputs.js";
import { knownInputs } from "../../workflow/plan/foresight.js";
import { type Plan, planWorkflow } from "../../workflow/plan/plan.js";
import { openProject } from "../../workflow/project/project.js";
import { requireWorkflow } from "../../workflow/project/workflows.js";
import { firstUsable } from "../../workflow/team/choice.js";
import { gatherTeam } from "../../workflow/team/team.js";
import type { Handler } from "../define.js";
import { inputsFrom } from "../flags.js";

const FORMATS = new Map<string, (plan: Plan) => string>([
  ["text", planText],
  ["markdown", (planned) => `## ${planned.workflow.name}\n\n${planMarkdown(planned)}`],
  ["mermaid", (planned) => mermaid(planned.workflow)],
]);

export const plan: Handler<{ format?: string; input?: string[] }> = async (
  [name = "", document],
  { format = "text", input, json },
) => {
  const render = FORMATS.get(format);
  if (!render) throw new UsageError(`there is no format named ${format}`, `Use ${[...FORMATS.keys()].join(", ")}.`);
  const project = await openProject();
  const { workflow } = requireWorkflow(project, name);
  const backend = project.settings.backend ?? firstUsable(project.settings, process.env)?.name;
  const history = await readHistory(project.root, workflow.name);
  const given = inputsFrom(document, input, workflow);
  // A plan needs no input, but one that is given must be right.
  bindInputs({ ...workflow, inputs: workflow.inputs.map((one) => ({ ...one, required: false })) }, given);
  const inputs = knownInputs(workflow, given, project.settings.inputs);
  const planned = planWorkflow(
    workflow,
    { ...project.settings, backend },
    history,
    gatherTeam(project, workflow),
    inputs,
  );
  return json ? { json: planJson(planned), text: "" } : { json: null, text: render(planned) };
};
