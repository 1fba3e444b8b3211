import type { Origin, Start } from "../../engine/events.js";
import { instructionText, previewInstruction } from "../../report/tasks.js";
import { preview } from "../../runtime/executor/preview.js";
import { Secrets } from "../../runtime/journal/secrets.js";
import { worldOf } from "../../runtime/journal/world.js";
import { bindInputs } from "../../workflow/language/inputs.js";
import type { Json, Workflow } from "../../workflow/language/model.js";
import { budgetOf } from "../../workflow/plan/budget.js";
import type { Project } from "../../workflow/project/project.js";
import { gatherTeam } from "../../workflow/team/team.js";
import type { Reply } from "../define.js";

export function dryRun(
  project: Project,
  workflow: Workflow,
  given: Record<string, Json>,
  origin: Partial<Origin>,
): Reply {
  const { settings, root } = project;
  const team = gatherTeam(project, workflow);
  const secrets = new Secrets(workflow, settings, process.env);
  const inputs = bindInputs(workflow, given, settings.inputs);
  const start: Start = {
    run: "dry-run",
    pin: "",
    inputs,
    budget: budgetOf(workflow, { settings, team, inputs }),
    origin: { by: { name: "", via: "cli" }, trigger: "manual", ...origin },
    base: { commit: "" },
    worktree: false,
    driver: "baton",
  };
  const world = worldOf({
    settings,
    team,
    secrets,
    workspace: () => root,
    runDir: "<the run's folder>",
    memory: "<the workflow's memory>",
    read: String,
    diff: () => "<the changes so far>",
  });
  const steps = preview(start, workflow, world).map((previewed) =>
    secrets.redactJson(previewInstruction(previewed, team)),
  );
  return {
    json: { workflow: workflow.name, dry_run: true, steps },
    text: [...steps.map(instructionText), "Nothing was run."].join("\n\n"),
  };
}
