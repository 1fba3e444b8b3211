import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { ModelAction, Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { type CliType, isCli } from "../../workflow/team/catalog.js";
import { chooseBackend, findBackend, namedBackend, obstacleTo } from "../../workflow/team/choice.js";
import { SKILL_FOLDERS } from "../../workflow/team/definitions.js";
import { skillAskedBy, skillOf, type Team } from "../../workflow/team/team.js";
import { modelUses } from "../../workflow/team/uses.js";

export interface PreflightOptions {
  allowMissingSkills: boolean;
  /** Ids of steps that will not act. */
  stubbed: Set<string>;
}

/** Refuses a run whose model steps could not start. Fallbacks are not checked: they may never be needed. */
export function preflight(
  workflow: Workflow,
  team: Team,
  settings: Settings,
  env: Environment,
  { allowMissingSkills, stubbed }: PreflightOptions,
): void {
  const uses = modelUses(workflow).filter(
    ({ step, parents, fallback }) => !fallback && ![step, ...parents].some(({ id }) => stubbed.has(id)),
  );
  const missing = new Map(uses.map(({ action, step }) => [missingSkill(team, action), step.id]));
  missing.delete(undefined);
  if (missing.size > 0 && !allowMissingSkills) {
    const listed = [...missing].map(([skill, step]) => `"${skill}" (step ${step})`).join(", ");
    throw new UserError(
      `missing ${missing.size === 1 ? "skill" : "skills"}: ${listed}`,
      `Add <name>/SKILL.md under one of ${SKILL_FOLDERS.join(", ")}, name an alternative under \`tool_fallbacks\` ` +
        "in baton.yaml, or pass --allow-missing-skills to run without.",
    );
  }
  const byBackend = new Map(uses.map(({ action }) => [namedBackend(action, team, settings), action]));
  for (const action of byBackend.values()) chooseBackend(action, team, settings, env);
}

/** The skill that a step asks for, if neither it nor any alternative exists. */
export function missingSkill(team: Team, work: Pick<ModelAction, "agent" | "skill">): string | undefined {
  return skillOf(team, work) ? undefined : skillAskedBy(team, work);
}

/** The agent CLIs that a workflow names and that installing would make usable. */
export function missingClis(workflow: Workflow, team: Team, settings: Settings, env: Environment): CliType[] {
  const names = new Set(modelUses(workflow).flatMap(({ action }) => namedBackend(action, team, settings) ?? []));
  const types = [...names].flatMap((name) => {
    const backend = findBackend(name, settings);
    if (!backend || backend.command || !isCli(backend.type)) return [];
    return obstacleTo({ ...backend, apiKeyEnv: undefined }, env) ? [backend.type] : [];
  });
  return [...new Set(types)];
}
