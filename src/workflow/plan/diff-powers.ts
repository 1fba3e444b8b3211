// What a new version of a workflow can do that the old one could not, and the reverse.

import type { Workflow } from "../language/model.js";
import { DEFAULT_SETTINGS } from "../language/settings.js";
import { isPrivate } from "../language/tree.js";
import type { Grant } from "../step-types/descriptor.js";
import { budgetOf, MEASURES } from "./budget.js";
import type { DiffSettings, StepChange } from "./diff.js";
import { nameOf, stepsByName } from "./diff-fields.js";
import { gateChanges } from "./diff-gates.js";
import { allowOf, describeAllow, describeTrigger, GRANT_KINDS, grantsOf, holdingsOf, powersOf } from "./powers.js";

/** The gravest first. */
const KINDS = [
  "gate-removed",
  "gate-bypassed",
  "gate-condition",
  "gate-environment",
  "anyone",
  "private",
  ...GRANT_KINDS,
  "trigger",
  "privileged-edit",
  "commands",
  "budget",
  "gate-added",
] as const;

export interface PowerChange {
  kind: (typeof KINDS)[number];
  /** Whether the workflow can do more, or with less oversight, than before. */
  gained: boolean;
  /** The gate, secret, permission, toolset, trigger or limit. */
  name: string;
  steps: string[];
  /** For a grant: other steps hold it on both sides. */
  shared?: boolean;
  before?: string;
  after?: string;
}

/** Keys that change nothing of what a step does with what it holds. */
const HARMLESS_KEYS = /^(name|timeout|on_timeout|on_fail|retry|secrets|permissions|notify|job|parallel|once)\b/;

export function powerChanges(
  before: Workflow | undefined,
  after: Workflow,
  changed: StepChange[],
  settings?: DiffSettings,
): PowerChange[] {
  const rank = ({ gained, kind }: PowerChange) => KINDS.indexOf(kind) + (gained ? 0 : KINDS.length);
  return [
    ...gateChanges(before, after),
    ...grantChanges(before, after),
    ...triggerChanges(before, after),
    ...privacyChanges(before, after),
    ...privilegedEdits(after, changed),
    ...commandChanges(before, after),
    ...(before ? budgetChanges(before, after, settings) : []),
  ].sort((a, b) => rank(a) - rank(b));
}

function privacyChanges(before: Workflow | undefined, after: Workflow): PowerChange[] {
  if (!before || isPrivate(before) === isPrivate(after)) return [];
  return [{ kind: "private", gained: !isPrivate(after), name: "private", steps: [] }];
}

type Holders = Map<string, { grant: Grant; steps: Set<string> }>;

function holdersIn(workflow: Workflow | undefined): Holders {
  const holders: Holders = new Map();
  for (const { holder, grant } of workflow ? holdingsOf(workflow, nameOf) : []) {
    const key = `${grant.kind} ${grant.name}`;
    holders.set(key, { grant, steps: (holders.get(key)?.steps ?? new Set<string>()).add(holder) });
  }
  return holders;
}

function grantChanges(before: Workflow | undefined, after: Workflow): PowerChange[] {
  const only = (side: Holders, other: Holders, gained: boolean) =>
    [...side].flatMap(([key, { grant, steps: holders }]) => {
      // Who may write may read, so going from one to the other is one change.
      const covering = grant.kind === "permission" ? [key, key.replace(/read$/, "write")] : [key];
      const steps = [...holders].filter((step) => !covering.some((same) => other.get(same)?.steps.has(step)));
      return steps.length > 0 ? [{ ...grant, gained, steps, shared: other.has(key) }] : [];
    });
  const [old, current] = [holdersIn(before), holdersIn(after)];
  return [...only(current, old, true), ...only(old, current, false)];
}

function triggerChanges(before: Workflow | undefined, after: Workflow): PowerChange[] {
  const described = (workflow: Workflow | undefined, onlyOpen: boolean) =>
    (workflow?.triggers ?? [])
      .filter((trigger) => trigger.type !== "manual" && (!onlyOpen || allowOf(trigger) === "anyone"))
      .flatMap((trigger) => {
        const allow = allowOf(trigger);
        const names = trigger.type === "command" ? trigger.commands : [describeTrigger(trigger)];
        return names.map((name) => name + (Array.isArray(allow) ? describeAllow(allow) : ""));
      });
  return (["anyone", "trigger"] as const).flatMap((kind) => {
    const [old, current] = [before, after].map((workflow) => new Set(described(workflow, kind === "anyone")));
    return [...new Set([...(old ?? []), ...(current ?? [])])]
      .filter((name) => old?.has(name) !== current?.has(name))
      .map((name) => ({ kind, gained: !old?.has(name), name, steps: [] }));
  });
}

/** A step that holds a secret or an MCP server, or may write, and that now does something else. */
function privilegedEdits(after: Workflow, changed: StepChange[]): PowerChange[] {
  const visits = stepsByName(after);
  return changed.flatMap(({ step, fields }): PowerChange[] => {
    const visit = visits.get(step);
    const keys = fields.map(({ key }) => key).filter((key) => !HARMLESS_KEYS.test(key) && key !== "depends_on");
    const held = (visit ? grantsOf(visit) : []).filter(
      ({ kind, name }) => kind === "secret" || kind === "mcp" || (kind === "permission" && name.endsWith("write")),
    );
    if (keys.length === 0 || held.length === 0) return [];
    const name = held.map((grant) => grant.name).join(", ");
    return [{ kind: "privileged-edit", gained: true, name, steps: [step], after: keys.join(", ") }];
  });
}

function commandChanges(before: Workflow | undefined, after: Workflow): PowerChange[] {
  if (before && powersOf(before).commands.length > 0) return [];
  const steps = [...new Set(powersOf(after).commands.map(({ step }) => step))];
  return steps.length > 0 ? [{ kind: "commands", gained: true, name: "bash", steps }] : [];
}

function budgetChanges(before: Workflow, after: Workflow, settings?: DiffSettings): PowerChange[] {
  const old = budgetOf(before, { settings: settings?.before ?? DEFAULT_SETTINGS });
  const now = budgetOf(after, { settings: settings?.after ?? DEFAULT_SETTINGS });
  return MEASURES.flatMap(({ field, key, show }): PowerChange[] => {
    const [from, to] = [old[field], now[field]];
    if (from === to) return [];
    const shown = (limit?: number) => (limit === undefined ? "no limit" : show(limit));
    const gained = to === undefined || (from !== undefined && to > from);
    return [{ kind: "budget", gained, name: key, steps: [], before: shown(from), after: shown(to) }];
  });
}
