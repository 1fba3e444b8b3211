// What a repository's workflows need of its settings on GitHub.
import type { GitHub } from "../../clients/github/client.js";
import { environmentSecrets, environmentState } from "../../clients/github/environments.js";
import { repositorySecrets } from "../../clients/github/repository.js";
import { webhookSecrets } from "../../workflow/compile/workflow-file.js";
import type { Loaded } from "../../workflow/language/load.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { walk } from "../../workflow/language/tree.js";
import { placeJobs } from "../../workflow/plan/jobs.js";
import { keysToPass } from "../../workflow/team/keys.js";

/** The environment of each gate. GitHub ignores the case of their names. */
export function environmentsOf(workflows: Loaded[], settings: Settings): string[] {
  const gates = workflows.flatMap(({ workflow }) => (workflow ? placeJobs(workflow, settings).gates : []));
  return [...new Map(gates.map(({ environment }) => [environment.toLowerCase(), environment])).values()];
}

export interface SecretNeed {
  workflow: string;
  anyOf: string[];
  environment?: string;
  isModelKey?: boolean;
}

export function secretNeeds(workflows: Workflow[], settings: Settings): SecretNeed[] {
  return workflows.flatMap((workflow) => {
    const keys = keysToPass(settings, workflow);
    const ofJobs = placeJobs(workflow, settings).jobs.flatMap(({ secrets, hasModelSteps, environment }) => {
      const named = secrets.map((name) => ({ anyOf: [name] }));
      const model = hasModelSteps && keys.length > 0 ? [{ anyOf: keys, isModelKey: true }] : [];
      return [...named, ...model].map((need) => ({ ...need, environment }));
    });
    const ofWebhooks = webhookSecrets(workflow, settings).map((name) => ({ anyOf: [name] }));
    return [...ofJobs, ...ofWebhooks].map((need) => ({ workflow: workflow.name, ...need }));
  });
}

export async function unmetNeeds(github: GitHub, needs: SecretNeed[]): Promise<SecretNeed[]> {
  const everywhere = ["GITHUB_TOKEN", ...(await repositorySecrets(github))];
  const inEnvironment = new Map<string | undefined, string[]>();
  for (const name of new Set(needs.flatMap(({ environment }) => environment ?? []))) {
    if ((await environmentState(github, name)) !== "missing")
      inEnvironment.set(name, await environmentSecrets(github, name));
  }
  return needs.filter(({ anyOf, environment }) => {
    const set = [...everywhere, ...(inEnvironment.get(environment) ?? [])];
    return !anyOf.some((name) => set.includes(name.toUpperCase()));
  });
}

/** A workflow that opens pull requests with the job's own token, which a repository's setting must allow. */
export function openerOfPulls(workflows: Workflow[], settings: Settings): Workflow | undefined {
  if (settings.github.token) return undefined;
  return workflows.find(({ steps }) => [...walk(steps)].some(({ step }) => step.action.type === "open_pr"));
}
