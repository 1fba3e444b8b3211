// What a repository's workflows need of its settings on GitHub.
import type { Checked } from "../compile/project.js";
import type { Settings } from "../language/settings-model.js";
import { placeJobs } from "../plan/jobs.js";

/** The environment of each gate. GitHub ignores the case of their names. */
export function environmentsOf(workflows: Checked[], settings: Settings): string[] {
  const gates = workflows.flatMap(({ workflow }) => (workflow ? placeJobs(workflow, settings).gates : []));
  return [...new Map(gates.map(({ environment }) => [environment.toLowerCase(), environment])).values()];
}
