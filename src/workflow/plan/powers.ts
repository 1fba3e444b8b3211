// What a workflow can do to a repository and its secrets, and who can make it.

import type { Allow, Budget, Reference, Trigger, Workflow } from "../language/model.js";
import { stepReferences } from "../language/references.js";
import { hasMemory, isModelAction, type Visit, walk } from "../language/tree.js";
import { type Confinement, confinementsOf, REASONS } from "../sandbox/policy.js";
import type { Grant } from "../step-types/descriptor.js";
import { workflowReferences } from "../step-types/flow.js";
import { actionsOf, descriptorOf, hasRole } from "../step-types/index.js";

/** Plain JSON. Steps are named by their paths, and those of sub-workflows are included. */
export interface Powers {
  triggers: { description: string; allow: Allow }[];
  commands: { step: string; command: string }[];
  models: { step: string; type: "llm" | "agent" }[];
  grants: (Grant & { steps: string[] })[];
  gates: { step: string; environment?: string; when?: string }[];
  /** Only the limits that the workflow sets itself. */
  budget: Partial<Budget>;
}

export const GRANT_KINDS: Grant["kind"][] = [
  "unconfined",
  "secret",
  "environment",
  "permission",
  "host",
  "mount",
  "path",
  "toolset",
  "mcp",
  "memory",
  "variable",
  "runner",
  "post",
  "notify",
];

export function powersOf(workflow: Workflow): Powers {
  const visits = [...walk(workflow.steps)];
  const actions = visits.flatMap(({ step, path }) => actionsOf(step).map((action) => ({ step: path, action })));
  const prepare = workflow.prepare ? [{ step: "prepare", command: workflow.prepare.source }] : [];
  const grants = new Map<string, Powers["grants"][number]>();
  for (const { holder, grant } of holdingsOf(workflow, ({ path }) => path)) {
    const key = `${grant.kind} ${grant.name}`;
    if (!grants.has(key)) grants.set(key, { ...grant, steps: [] });
    grants.get(key)?.steps.push(holder);
  }
  return {
    triggers: workflow.triggers.map((trigger) => ({ description: describeTrigger(trigger), allow: allowOf(trigger) })),
    commands: prepare.concat(
      actions.flatMap(({ step, action }) => {
        const command = "command" in action ? action.command : action.type === "workflow" && action.workflow.prepare;
        return command ? [{ step, command: command.source }] : [];
      }),
    ),
    models: actions.flatMap(({ step, action }) => (isModelAction(action) ? [{ step, type: action.type }] : [])),
    grants: GRANT_KINDS.flatMap((kind) => [...grants.values()].filter((grant) => grant.kind === kind)),
    gates: visits.flatMap(({ step: { action, when }, path }) =>
      action.type === "approve" ? [{ step: path, environment: action.environment, when: when?.source }] : [],
    ),
    budget: workflow.resources,
  };
}

export function allowOf(trigger: Trigger): Allow {
  return "allow" in trigger ? trigger.allow : "writers";
}

/** Who may fire it beside those with write access, as words to follow its description. */
export function describeAllow(allow: Allow): string {
  return allow === "writers" ? "" : ` by ${[allow].flat().join(", ")}`;
}

/** Without who may fire it. The order of a filter's entries is kept, since `!pattern` depends on it. */
export function describeTrigger(trigger: Trigger): string {
  switch (trigger.type) {
    case "manual":
      return "manual";
    case "cron":
      return `cron ${trigger.schedule}${trigger.timezone ? ` ${trigger.timezone}` : ""}`;
    case "command":
      return trigger.commands.join(" ");
    case "event": {
      const filters = (["types", "branches", "tags", "paths", "labels", "workflows", "conclusions", "states"] as const)
        .filter((key) => trigger[key]?.length)
        .map((key) => `${key}: ${trigger[key]?.join(", ")}`);
      return filters.length > 0 ? `${trigger.event} (${filters.join("; ")})` : trigger.event;
    }
  }
}

/** Every grant with its holder: a step, as `nameOf` calls it, or one of the workflow's own keys. */
export function holdingsOf(workflow: Workflow, nameOf: (visit: Visit) => string): { holder: string; grant: Grant }[] {
  const confinements = confinementsOf(workflow);
  const held = (holder: string, grants: Grant[]) => grants.map((grant) => ({ holder, grant }));
  return [
    ...held("(workflow)", [
      ...variableGrants(workflowReferences(workflow)),
      ...named("notify", workflow.notifyOnFailure ?? []),
      ...named("memory", hasMemory(workflow) ? [workflow.name] : []),
    ]),
    ...[...walk(workflow.steps)].flatMap((visit) =>
      held(nameOf(visit), [...grantsOf(visit), ...reachOf(confinements.get(visit.path))]),
    ),
  ];
}

/** Steps that no agent comes before are unconfined as a matter of course, and are not listed. */
function reachOf(confinement: Confinement | undefined): Grant[] {
  if (!confinement) return [];
  const { sandboxed, reason, standing, network, mounts } = confinement;
  if (sandboxed) return [...named("host", network), ...named("mount", mounts)];
  return reason === "off" || standing === "exposed" ? named("unconfined", [REASONS[reason].replaceAll("`", "")]) : [];
}

function named(kind: Grant["kind"], names: string[]): Grant[] {
  return [...new Set(names)].map((name) => ({ kind, name }));
}

/** What a container is given counts for each step inside it. */
export function grantsOf({ step, parents }: Visit): Grant[] {
  const actions = actionsOf(step);
  const givers = hasRole(step.action, "container") ? [] : [...parents, step];
  const permissions = givers
    .flatMap(({ placement }) => Object.entries(placement.permissions ?? {}))
    .flatMap(([scope, level]) => (level === "none" ? [] : [`${scope}: ${level}`]));
  const secrets = givers.flatMap((giver) => giver.secrets);
  const runners = givers.flatMap(({ placement }) => placement.runsOn ?? []);
  const grants = [
    ...named("secret", secrets),
    ...named(
      "environment",
      givers.flatMap(({ placement }) => placement.environment ?? []),
    ),
    ...named("permission", permissions),
    ...actions.flatMap((action) => descriptorOf(action).powers(action)),
    ...variableGrants(stepReferences(step)),
    ...named("runner", runners),
    ...named("notify", step.notify),
  ];
  return [...new Map(grants.map((grant) => [`${grant.kind} ${grant.name}`, grant])).values()];
}

function variableGrants(references: Reference[]): Grant[] {
  const names = references.flatMap((reference) => (reference.kind === "env" ? [reference.name] : []));
  return named("variable", names);
}
