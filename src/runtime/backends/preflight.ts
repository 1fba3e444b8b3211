import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { type CliType, isCli } from "../../workflow/team/catalog.js";
import { chooseBackend, findBackend, namedBackend, obstacleTo } from "../../workflow/team/choice.js";
import { SKILL_FOLDERS } from "../../workflow/team/definitions.js";
import { lacking, type Team } from "../../workflow/team/team.js";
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
  const missing = uses.flatMap(({ action, step }) => lacking(team, action).map((gap) => ({ ...gap, step: step.id })));
  if (missing.length > 0 && !allowMissingSkills) {
    const isMissing = (kind: string) => missing.some((gap) => gap.kind === kind);
    const fixes = [
      isMissing("persona") && "Describe a persona in .github/agents/<name>.md, or under `agents` in baton.yaml.",
      isMissing("skill") &&
        `Add <name>/SKILL.md under one of ${SKILL_FOLDERS.join(", ")}, or name an alternative under \`tool_fallbacks\` in baton.yaml.`,
      "Pass --allow-missing-skills to run without.",
    ];
    const listed = new Map(missing.map(({ kind, name, step }) => [kind + name, `${kind}: "${name}" (step ${step})`]));
    throw new UserError(`missing ${[...listed.values()].join(", ")}`, fixes.filter(Boolean).join(" "));
  }
  const byBackend = new Map(uses.map(({ action }) => [namedBackend(action, team, settings), action]));
  for (const action of byBackend.values()) chooseBackend(action, team, settings, env);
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
