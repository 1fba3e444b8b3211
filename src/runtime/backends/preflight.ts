import { UserError } from "../../base/errors.js";
import type { Environment } from "../../base/process-spec.js";
import type { ModelChoice } from "../../engine/events.js";
import { withChoice } from "../../engine/shape.js";
import type { Workflow } from "../../workflow/language/model.js";
import type { Settings } from "../../workflow/language/settings-model.js";
import { type CliType, isCli } from "../../workflow/team/catalog.js";
import { chooseBackend, findBackend, namedBackend, obstacleTo, requireToolUser } from "../../workflow/team/choice.js";
import { SKILL_FOLDERS } from "../../workflow/team/definitions.js";
import { findMcpServer, withVariables } from "../../workflow/team/mcp.js";
import { lacking, type Team } from "../../workflow/team/team.js";
import { modelUses } from "../../workflow/team/uses.js";

export interface PreflightOptions {
  allowMissingSkills: boolean;
  /** Ids of steps that will not act. */
  stubbed: Set<string>;
  /** What the run was started with. */
  chosen?: ModelChoice;
}

/** Refuses a run whose model steps could not start. Fallbacks are not checked: they may never be needed. */
export function preflight(
  workflow: Workflow,
  team: Team,
  settings: Settings,
  env: Environment,
  { allowMissingSkills, stubbed, chosen }: PreflightOptions,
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
  const actions = uses.map(({ action }) => withChoice(action, chosen));
  // A back end that a reference names is checked when its step starts.
  const fixed = actions.filter(({ templates }) => !templates?.backend);
  const kinds = new Map(
    fixed.map((action) => [`${namedBackend(action, team, settings)} ${Boolean(action.mcp?.length)}`, action]),
  );
  for (const action of kinds.values()) {
    const backend = chooseBackend(action, team, settings, env);
    if (action.mcp?.length) requireToolUser(backend);
  }
  for (const name of new Set(actions.flatMap(({ mcp = [] }) => mcp)))
    withVariables(name, findMcpServer(name, settings), env);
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
