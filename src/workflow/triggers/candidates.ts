import { loadWorkflow } from "../language/load.js";
import type { Workflow } from "../language/model.js";
import type { Project } from "../project/project.js";
import { listWorkflows } from "../project/workflows.js";

export interface Candidate {
  entry: string;
  files: Record<string, string>;
  workflow: Workflow;
  /** Whether events and schedules start it: the project's own do, and built-ins listed in `github.builtins`. */
  listening: boolean;
}

/** Loading every built-in takes longer than the rest of a command, so a caller that can do with fewer says so. */
interface Selection {
  listeningOnly?: boolean;
  /** Built-ins to load although they are not listening. */
  also?: string[];
}

/** The workflows that a trigger may start, the project's own first, and the files that are too broken to say. */
export function loadCandidates(
  project: Project,
  { listeningOnly, also = [] }: Selection = {},
): { candidates: Candidate[]; broken: string[] } {
  const candidates = new Map<string, Candidate>();
  const broken: string[] = [];
  for (const { name, entry, builtin } of listWorkflows(project)) {
    const listening = !builtin || project.settings.github.builtins.includes(name);
    if (listeningOnly && !listening && !also.includes(name)) continue;
    const { workflow, files } = loadWorkflow(entry, project.read);
    if (!workflow) broken.push(entry);
    else if (!candidates.has(workflow.name)) candidates.set(workflow.name, { entry, files, workflow, listening });
  }
  return { candidates: [...candidates.values()], broken };
}
