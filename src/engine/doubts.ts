// Whether a value can be trusted to waive an approval: a check that did not really pass says nothing about the risk.
import type { Reference } from "../workflow/language/model.js";
import { stepReferences } from "../workflow/language/references.js";
import { referencesOf } from "../workflow/language/values.js";
import { locateRead, resultOf } from "./outputs.js";
import { dependenciesOf } from "./readiness.js";
import { isDegraded } from "./rounds.js";
import { type Body, childInstances, enclosing, type Instance, outward, wasLeftOut } from "./state.js";

/** What is wrong with the step that a reference reads, or with one that its value was worked out from. */
export function doubtAbout(body: Body, reference: Reference): string | undefined {
  const read = sourcesOf(body, reference);
  const skipped = read.find(wasLeftOut);
  if (skipped) return `${skipped.step.id} was skipped`;
  const sources = new Set(read);
  // A set's iterator also visits what is added on the way.
  for (const instance of sources) {
    if (!instance.end || wasLeftOut(instance)) continue;
    const flaw = flawOf(instance);
    if (flaw) return `${instance.step.id} ${flaw}`;
    const { step, body: around } = instance;
    // Without naming its dependencies, a model is given their results, and a command reads the files that they left.
    const holders = [...outward(around)].flatMap(({ owner }) => owner?.instance ?? []);
    const given = [instance, ...holders].flatMap(dependenciesOf);
    const named = stepReferences(step).flatMap((inner) => sourcesOf(around, inner));
    for (const source of [...childInstances(instance), ...given, ...named]) sources.add(source);
  }
  return undefined;
}

function flawOf(instance: Instance): string | undefined {
  const { status, skip, forcedBy } = instance.end ?? {};
  if (status === "failed" || skip === "tolerated" || forcedBy) return "failed";
  if (status === "skipped") return "was skipped";
  return isDegraded(instance) || resultOf(instance)?.degraded ? "was degraded" : undefined;
}

/** The steps whose results a reference stands for, through a sub-workflow's `with` and a `for_each`'s list. */
function sourcesOf(body: Body, reference: Reference): Instance[] {
  if (reference.kind === "step") return locateRead(body, reference).found;
  if (reference.kind === "input") {
    const caller = enclosing(body, ({ owner, scope }) => owner?.instance.body.scope !== scope)?.owner?.instance;
    if (caller?.step.action.type !== "workflow") return [];
    return referencesOf(caller.step.action.with[reference.name]).flatMap((given) => sourcesOf(caller.body, given));
  }
  const fanOut =
    reference.kind === "item" ? enclosing(body, ({ item }) => item !== undefined)?.owner?.instance : undefined;
  const items = fanOut?.step.forEach?.items;
  if (!fanOut || !items) return [];
  const lists = Array.isArray(items)
    ? items.flatMap((item) => ("template" in item ? referencesOf(item.template) : []))
    : [items];
  return lists.flatMap((list) => sourcesOf(fanOut.body, list));
}
