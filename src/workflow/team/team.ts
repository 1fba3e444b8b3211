import type { Diagnostic, Place } from "../language/diagnostic.js";
import type { ModelAction, Toolset, Workflow } from "../language/model.js";
import { own } from "../language/values.js";
import type { Project } from "../project/project.js";
import {
  findPersona,
  findSkill,
  type Persona,
  type PersonaSource,
  personaWarnings,
  type Skill,
} from "./definitions.js";
import { modelUses } from "./uses.js";

/** The personas and skills that a workflow needs. Plain JSON, pinned with a run. What was not found is left out. */
export interface Team {
  personas: Record<string, Persona>;
  skills: Record<string, Skill>;
  /** For each skill that is asked for, those in `skills` that can do its job. */
  alternatives: Record<string, string[]>;
}

type TeamSource = Pick<Project, "settings"> & PersonaSource;
type Casting = Pick<ModelAction, "agent" | "skill">;

const DEFAULT_ALTERNATIVES: Record<string, string[]> = {
  web_search: ["tavily-search", "firecrawl", "hermes-cli"],
  "tavily-search": ["web_search", "firecrawl"],
  firecrawl: ["web_search", "tavily-search"],
  "baoyu-infographic": ["sn-infographic", "claude-design"],
  terminal: ["execute_code"],
  browser: ["web_fetch", "terminal:curl"],
};

export function gatherTeam(source: TeamSource, workflow: Workflow): Team {
  const { settings, read } = source;
  const actions = modelUses(workflow).map(({ action }) => action);
  const personas = lookUp(
    actions.map(({ agent }) => agent),
    (name) => overlay(findPersona(name, source), own(settings.agents, name)),
  );
  const asked = actions.map((action) => skillAskedBy({ personas }, action));
  const listed = lookUp(asked, (name) => own(settings.toolFallbacks, name) ?? own(DEFAULT_ALTERNATIVES, name));
  const skills = lookUp([...asked, ...Object.values(listed).flat()], (name) => findSkill(name, read));
  const alternatives = lookUp(asked, (name) => own(listed, name)?.filter((other) => own(skills, other)));
  return { personas, skills, alternatives };
}

/** baton.yaml changes a persona key by key, so that giving one a back end keeps its instructions. */
function overlay(persona: Persona | undefined, settings: Persona | undefined): Persona | undefined {
  if (!settings) return persona;
  return {
    ...persona,
    backend: settings.backend,
    skill: settings.skill ?? persona?.skill,
    prompt: settings.prompt ?? persona?.prompt,
    ...(settings.model && { model: settings.model, modelFor: undefined }),
  };
}

function lookUp<T>(names: (string | undefined)[], find: (name: string) => T | undefined): Record<string, T> {
  return Object.fromEntries(
    [...new Set(names)].flatMap((name) => {
      const found = name === undefined ? undefined : find(name);
      return found === undefined ? [] : [[name, found]];
    }),
  );
}

export function personaOf(team: Pick<Team, "personas">, { agent }: Casting): Persona | undefined {
  return own(team.personas, agent);
}

/** The step's skill, else its persona's. */
export function skillAskedBy(team: Pick<Team, "personas">, casting: Casting): string | undefined {
  return casting.skill ?? personaOf(team, casting)?.skill;
}

export function alternativeSkills(team: Team, skill: string): string[] {
  return own(team.alternatives, skill) ?? [];
}

/** The skill that a step gets: the one it asks for or, if that is missing, its first alternative. */
export function skillOf(team: Team, casting: Casting): (Skill & { name: string }) | undefined {
  const asked = skillAskedBy(team, casting);
  const name = asked && [asked, ...alternativeSkills(team, asked)].find((candidate) => own(team.skills, candidate));
  const skill = own(team.skills, name);
  return name && skill ? { ...skill, name } : undefined;
}

/** What a step names and the team lacks, with no alternative. */
export function lacking(team: Team, casting: Casting): { kind: "persona" | "skill"; name: string }[] {
  const persona = personaOf(team, casting) ? undefined : casting.agent;
  const skill = skillOf(team, casting) ? undefined : skillAskedBy(team, casting);
  return [
    ...(persona === undefined ? [] : [{ kind: "persona", name: persona } as const]),
    ...(skill === undefined ? [] : [{ kind: "skill", name: skill } as const]),
  ];
}

/** The step's toolsets, less those that its persona's file leaves out. */
export function toolsetsOf(team: Team, action: Casting & { toolsets: Toolset[] }): Toolset[] {
  const allowed = personaOf(team, action)?.toolsets;
  return action.toolsets.filter((toolset) => allowed?.includes(toolset === "github" ? "read" : toolset) ?? true);
}

/** The project files that a team was read from, relative to the root. A skill's other files are beside its own. */
export function teamFiles(team: Team): string[] {
  return [
    ...Object.values(team.personas).flatMap(({ file }) => file ?? []),
    ...Object.values(team.skills).flatMap(({ folder }) => (folder ? `${folder}/SKILL.md` : [])),
  ];
}

export interface TeamGap {
  /** The step's path. */
  path: string;
  key: "agent" | "skill";
  code: "unknown-persona" | "unknown-skill" | "persona-limits";
  /** A run is refused for it. */
  refuses: boolean;
  message: string;
  fix: string;
}

/** The personas and skills that steps name and the team lacks, and what it could not keep of a persona. */
export function teamGaps({ settings, read }: TeamSource, team: Team, workflow: Workflow): TeamGap[] {
  return modelUses(workflow).flatMap(({ action, path }) => {
    const gaps: TeamGap[] = [];
    const { agent } = action;
    const persona = personaOf(team, action);
    if (agent !== undefined && !persona) {
      const message = `unknown persona "${agent}": a run will be refused`;
      const fix = `Describe it in .github/agents/${agent}.md, or under \`agents\` in baton.yaml.`;
      gaps.push({ path, key: "agent", code: "unknown-persona", refuses: true, message, fix });
    }
    const model = own(settings.models, persona?.model) ? undefined : persona?.model;
    for (const warning of persona ? personaWarnings({ ...persona, model }, read) : []) {
      const fix = `If that is not what you want, change ${persona?.file ?? "its file"}.`;
      gaps.push({
        path,
        key: "agent",
        code: "persona-limits",
        refuses: false,
        message: `persona "${agent}" ${warning}`,
        fix,
      });
    }
    const asked = skillAskedBy(team, action);
    const given = skillOf(team, action)?.name;
    if (asked !== undefined && given !== asked) {
      const message = `unknown skill "${asked}": ${given ? `"${given}" stands in for it` : "a run will be refused"}`;
      const fix = `Add .agents/skills/${asked}/SKILL.md${given ? "" : ", or run with --allow-missing-skills"}.`;
      gaps.push({ path, key: "skill", code: "unknown-skill", refuses: !given, message, fix });
    }
    return gaps;
  });
}

export function teamWarnings(
  source: TeamSource,
  team: Team,
  workflow: Workflow,
  locate: (stepPath: string, key?: string) => Place,
): Diagnostic[] {
  return teamGaps(source, team, workflow).map(({ path, key, code, message, fix }) => ({
    ...locate(path, key),
    severity: "warning",
    code,
    message,
    fix,
  }));
}
