import { loadWorkflow } from "../../language/load.js";
import { describeTrigger } from "../../plan/powers.js";
import { openProject } from "../../project/project.js";
import { listWorkflows } from "../../project/workflows.js";
import { style } from "../../report/style.js";
import { fit, table } from "../../report/table.js";
import { oneLine } from "../../report/text.js";
import type { Handler } from "../define.js";

const TRIGGERS_WIDTH = 32;

export const list: Handler<object> = async () => {
  const project = await openProject();
  const entries = listWorkflows(project).map(({ name, entry, builtin }) => {
    const { workflow } = loadWorkflow(entry, project.read);
    return {
      name: workflow?.name ?? name,
      file: entry,
      builtin,
      valid: workflow !== undefined,
      version: workflow?.version ?? null,
      description: workflow?.description ?? "",
      tags: workflow?.tags ?? [],
      triggers: workflow?.triggers.map(describeTrigger) ?? [],
    };
  });
  const rows = entries.map(({ name, builtin, valid, description, triggers }) => [
    oneLine(name),
    builtin ? "built-in" : "project",
    fit(oneLine(triggers.join(", ")), TRIGGERS_WIDTH),
    valid ? oneLine(description) : "has mistakes: `baton validate` shows them",
  ]);
  const [header = "", ...lines] = table([["Workflow", "From", "Triggers", "Description"], ...rows]).split("\n");
  return { json: entries, text: [style.bold(header), ...lines].join("\n") };
};
