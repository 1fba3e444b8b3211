// What a workflow needs of its workspace.
import type { Diagnostic } from "../language/diagnostic.js";
import type { Loaded } from "../language/load.js";
import type { Step, Workflow } from "../language/model.js";
import { quoted } from "../language/source.js";
import { stepsInside, walk } from "../language/tree.js";
import { actionsOf, isWritingAgent, needsWorktree } from "../step-types/index.js";

/** What `workspace: auto` comes to. */
export function wantsWorktree({ steps }: Workflow): boolean {
  return [...walk(steps)].some(({ step }) => actionsOf(step).some(needsWorktree));
}

export function sideBySideWarnings({ workspace, steps }: Workflow, locate: Loaded["locate"]): Diagnostic[] {
  const paths = workspace === "checkout" ? [...agentsSideBySide(steps)] : [];
  if (paths.length === 0) return [];
  return [
    {
      ...locate("", "workspace"),
      severity: "warning",
      code: "agents-share-checkout",
      message: `agents that can write may act at once in the checkout, and undo each other's edits: ${paths.map(quoted).join(", ")}`,
      fix: 'Remove this line, so that each works in a copy. Or order them, or give them "toolsets: [read]".',
    },
  ];
}

/** The paths of the agents that can write, and that may act while another such agent does. */
export function agentsSideBySide(steps: Step[]): Set<string> {
  const found = new Set<string>();
  const writersIn = (siblings: Step[], prefix: string): string[] => {
    const groups = siblings
      .map((step) => ({ step, paths: writersOf(step, prefix + step.id) }))
      .filter(({ paths }) => paths.length > 0);
    const earlier = groups.length > 1 ? earlierSteps(siblings) : undefined;
    const follows = (a: Step, b: Step) => earlier?.(a.id).has(b.id);
    for (const { step, paths } of groups) {
      const isBeside = ({ step: other }: { step: Step }) =>
        other !== step && !follows(step, other) && !follows(other, step);
      if (groups.some(isBeside)) for (const path of paths) found.add(path);
    }
    return groups.flatMap(({ paths }) => paths);
  };
  const writersOf = (step: Step, path: string): string[] => {
    const paths = [
      ...(!step.exclusive && actionsOf(step).some(isWritingAgent) ? [path] : []),
      ...writersIn(stepsInside(step.action), `${path}/`),
      ...writersIn(step.standIn ? [step.standIn] : [], `${path}/`),
    ];
    if (step.forEach && step.forEach.maxParallel !== 1) for (const one of paths) found.add(one);
    return paths;
  };
  writersIn(steps, "");
  return found;
}

/** Gives, for a step's id, all the siblings that end before it starts. */
function earlierSteps(siblings: Step[]): (id: string) => Set<string> {
  const after = new Map(siblings.map((step) => [step.id, step.after]));
  const known = new Map<string, Set<string>>();
  return (id) => {
    const earlier = known.get(id) ?? new Set(after.get(id));
    if (!known.has(id)) for (const one of earlier) for (const next of after.get(one) ?? []) earlier.add(next);
    known.set(id, earlier);
    return earlier;
  };
}
