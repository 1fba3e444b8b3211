// What `init` finds out about a project, to offer as defaults.
import type { Environment } from "../../base/process-spec.js";
import { runProcess } from "../../base/spawn.js";
import { loadWorkflow } from "../../workflow/language/load.js";
import { BUILTIN } from "../../workflow/language/paths.js";
import type { Project } from "../../workflow/project/project.js";
import { listWorkflows } from "../../workflow/project/workflows.js";

/** The built-ins that a team would meet in its issues and pull requests. */
const TEAMMATES = ["fix", "address", "implement", "fix-ci", "auto-code-review", "triage", "weekly-report"];
/** These act only when a writer asks, or on Baton's own pull requests. */
export const SUGGESTED = ["fix", "address"];

export function offeredBuiltins(project: Project): { name: string; description: string }[] {
  const builtins = listWorkflows(project).filter(({ builtin }) => builtin);
  return TEAMMATES.flatMap((name) => {
    const entry = builtins.find((builtin) => builtin.name === name)?.entry;
    const description = entry && loadWorkflow(entry, project.read).workflow?.description;
    return description ? [{ name, description }] : [];
  });
}

/** The command that the built-ins would find. Empty if they would find none. */
export async function findTestCommand({ root, read }: Project, env: Environment): Promise<string> {
  const action = loadWorkflow(`${BUILTIN}parts/test-command.yaml`, read).workflow?.steps[0]?.action;
  if (action?.type !== "terminal") throw new Error("parts/test-command no longer begins with its command");
  const { exitCode, stdout } = await runProcess({ script: action.command.script, cwd: root, env });
  return exitCode === 0 ? stdout.trim() : "";
}
