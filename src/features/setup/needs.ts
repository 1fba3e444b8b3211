// What a repository's workflows need of its settings on GitHub.
import type { Loaded } from "../../workflow/language/load.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { placeJobs } from "../../workflow/plan/jobs.js";

/** The environment of each gate. GitHub ignores the case of their names. */
export function environmentsOf(workflows: Loaded[], settings: Settings): string[] {
  const gates = workflows.flatMap(({ workflow }) => (workflow ? placeJobs(workflow, settings).gates : []));
  return [...new Map(gates.map(({ environment }) => [environment.toLowerCase(), environment])).values()];
}
