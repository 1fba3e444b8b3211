// Which steps are confined, and what each may reach. Runs, plans and changes in power all read this.
import type { Action, SandboxKeys, Workflow } from "../language/model.js";
import { scanScript } from "../language/shell/commands.js";
import { type Visit, walk } from "../language/tree.js";
import { actionsOf, hasRole } from "../step-types/index.js";
import { type Standing, standingsOf } from "./order.js";

export interface Circumstances {
  /** The keys of baton.yaml. */
  settings?: SandboxKeys;
  /** On a runner, pushing takes `permissions`. */
  onRunner?: boolean;
  /** An outsider started the run, or it holds a fork's code. */
  untrusted?: boolean;
  /** The branch that the run began on, if an agent wrote it and nobody has merged it. */
  agentBranch?: string;
  /** No agent acts in one. */
  isRehearsal?: boolean;
}

const CONFINING = {
  untrusted: "an outsider started the run, or it holds a fork's code",
  asked: "`sandbox: true`",
  model: "it is a model step",
  exposed: "it may run an agent's code",
  unmerged: "the run is on a branch that an agent wrote",
};

const FREEING = {
  off: "`sandbox: false`",
  permissions: "it has `permissions`",
  pushes: "it runs `git push` or `gh`",
  before: "no agent that can write comes before it",
  approved: "a person has approved the agents' work",
};

export const REASONS = { ...CONFINING, ...FREEING };
export type Reason = keyof typeof REASONS;

export interface Confinement {
  sandboxed: boolean;
  reason: Reason;
  standing: Standing;
  network: string[];
  mounts: string[];
}

/** By path, for each step that starts a program or a model. */
export function confinementsOf(workflow: Workflow, circumstances: Circumstances = {}): Map<string, Confinement> {
  const standings = standingsOf(workflow);
  const acting = [...walk(workflow.steps)].filter(({ step }) =>
    actionsOf(step).some((action) => hasRole(action, "command", "model")),
  );
  return new Map(
    acting.map((visit) => [
      visit.path,
      confinementOf(workflow, visit, standings.get(visit.path) ?? "exposed", circumstances),
    ]),
  );
}

/** With no step, for the workflow's `prepare`. */
export function confinementOf(
  workflow: Workflow,
  visit: Visit | undefined,
  standing: Standing,
  circumstances: Circumstances,
): Confinement {
  const steps = visit ? [...visit.parents, visit.step] : [];
  // Outermost first. The nearest `sandbox` decides, and the lists add up.
  const ofSteps = steps.flatMap(({ sandbox, action }) => [
    sandbox,
    "workflow" in action ? action.workflow.sandbox : {},
  ]);
  const levels = [circumstances.settings, workflow.sandbox, ...ofSteps];
  const enabled = levels.findLast((keys) => keys?.enabled !== undefined)?.enabled;
  const actions = visit ? actionsOf(visit.step) : [];
  // No approval lifts it: an approver is shown the run's own work, and not the commits that it began on.
  const isUnmerged = circumstances.agentBranch !== undefined && !circumstances.isRehearsal;
  const isConfined = enabled || isUnmerged || standing === "exposed";
  const reasons: [Reason, unknown][] = [
    ["untrusted", circumstances.untrusted],
    ["off", enabled === false],
    ["asked", visit?.step.sandbox?.enabled],
    [
      "permissions",
      steps.some(({ placement }) => Object.values(placement.permissions ?? {}).some((level) => level !== "none")),
    ],
    ["model", actions.some((action) => hasRole(action, "model"))],
    ["pushes", !circumstances.onRunner && isConfined && actions.some(usesLogin)],
    ["asked", enabled],
    ["unmerged", isUnmerged],
  ];
  const reason = reasons.find(([, holds]) => holds)?.[0] ?? (circumstances.isRehearsal ? "before" : standing);
  const all = (key: "network" | "mounts") => [...new Set(levels.flatMap((keys) => keys?.[key] ?? []))];
  return { sandboxed: reason in CONFINING, reason, standing, network: all("network"), mounts: all("mounts") };
}

const WRAPPERS = /^(command|exec|env|time|nohup|timeout|xargs|-.*|\w+=.*|\d+[smh]?)$/s;
const GIT_OPTION_WITH_VALUE = /^(-[Cc]|--git-dir|--work-tree)$/;

/** Whether a command's own text runs `git push` or `gh`. A mention in a string or a comment does not count. */
function usesLogin(action: Action): boolean {
  if (!("command" in action)) return false;
  return (scanScript(action.command.script)?.commands ?? []).some(({ words }) => {
    const texts = words.map(({ text }) => text);
    const start = texts.findIndex((text) => !WRAPPERS.test(text));
    const [program, ...args] = texts.slice(Math.max(0, start));
    const verb = args.find((arg, index) => !arg.startsWith("-") && !GIT_OPTION_WITH_VALUE.test(args[index - 1] ?? ""));
    return program === "gh" || (program === "git" && verb === "push");
  });
}
