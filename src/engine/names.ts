// What people call the steps of a run.

import { UsageError, UserError } from "../base/errors.js";
import { writeJson } from "../base/json.js";
import { shellQuoted } from "../base/text/plain.js";
import type { Json } from "../workflow/language/model.js";
import { didYouMean } from "../workflow/language/suggest.js";
import { walk } from "../workflow/language/tree.js";
import { asText, isRecord } from "../workflow/language/values.js";
import { type Body, type Instance, isCurrent, outward, type RunState, resultBodies } from "./state.js";

const LONGEST_ITEM = 40;
const MOST_LISTED = 10;
/** The fields that name an item which is an object, best first. */
const NAMING_FIELDS = ["name", "id", "title", "path", "file"];

function itemName({ index, value }: { index: number; value: Json }): string {
  const named = isRecord(value) ? NAMING_FIELDS.map((field) => value[field]).find(Boolean) : value;
  const text = named === undefined || Array.isArray(named) || isRecord(named) ? "" : asText(named).slice(0, 1000);
  const letters = [...text.replace(/\s+/g, " ").trim()];
  // The ends of paths and addresses differ more than their starts.
  const half = LONGEST_ITEM / 2;
  const short = letters.length > LONGEST_ITEM ? [...letters.slice(0, half), "…", ...letters.slice(-half)] : letters;
  return short.join("") || String(index + 1);
}

/** Its key, with each item named by its value: `lint[src/a.ts]` for `lint#7/lint`. */
export function labelOf({ body, step }: Instance): string {
  if (!body.owner) return step.id;
  const { instance: owner } = body.owner;
  if (body.item) return `${labelOf(owner)}[${itemName(body.item)}]`;
  const isOfItem = [...outward(body)].some(({ item }) => item);
  const number = isOfItem && body.iteration === undefined ? "" : body.key.slice(owner.key.length);
  return `${labelOf(owner)}${number}/${step.id}`;
}

/** The items that a step works on, outermost first. */
export function itemsAround(body: Body): string[] {
  return [...outward(body)].flatMap(({ item }) => (item ? writeJson(item.value) : [])).reverse();
}

/** A name as a shell passes it on unchanged. */
export function shellWord(name: string): string {
  return /^[\w./-]+$/.test(name) ? name : shellQuoted(name);
}

/** Whether a person who types `name` may mean this instance: by its key, its label, its path or its id. */
export function isCalled(instance: Instance, name: string): boolean {
  const { key, path, step, body } = instance;
  if (name === key || name === path || name === step.id) return true;
  return (body.item !== undefined && name === body.key) || (name.includes("[") && name === labelOf(instance));
}

/** Throws unless the run has a step of that name. */
export function requireStep(state: RunState, name: string): void {
  const names = [...walk(state.workflow.steps)].flatMap(({ step, path }) => [step.id, path]);
  if (names.includes(name) || [...state.instances.values()].some((instance) => isCalled(instance, name))) return;
  const { run } = state.start;
  const items = name.includes("[") ? [...state.instances.values()].filter(({ body }) => body.item).map(labelOf) : [];
  const hint = didYouMean(name, [...items, ...names], `See its steps: baton status ${run}`);
  throw new UserError(`run ${run} has no step "${name}"`, hint);
}

const hasBegun = ({ attempts, waitsOpened, end }: Instance) => attempts.length + waitsOpened > 0 || end !== undefined;

/** The one instance that a name means: in a loop, that of the latest round. Throws if there is none, or several. */
export function instanceCalled(state: RunState, name: string): Instance {
  requireStep(state, name);
  const namesWholeFanOut = (instance: Instance) => instance.step.id === name || instance.path === name;
  const all = [...state.instances.values()].filter(
    (instance) => isCalled(instance, name) && !(instance.body.item && namesWholeFanOut(instance)) && hasBegun(instance),
  );
  const current = all.filter(({ body }) => isCurrent(body));
  const latest = current.filter(({ body }) => isLatest(body));
  const exact = current.filter(({ key }) => key === name);
  const found = [exact, latest, current.slice(-1)].find((list) => list.length > 0) ?? [];
  const failed = found.filter(({ end }) => end?.status === "failed");
  const [only, second] = failed.length === 1 ? failed : found;
  if (!only) {
    const why = all.length > 0 ? "belongs to an attempt that was given up" : "has not run yet";
    throw new UserError(`${name} ${why}`, `See where the run is: baton status ${state.start.run}`);
  }
  if (!second) return only;
  const names = new Set(found.map(labelOf)).size === found.length ? found.map(labelOf) : found.map(({ key }) => key);
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "";
  throw new UsageError(
    `${name} ran ${names.length} times: ${names.slice(0, MOST_LISTED).join(", ")}${more}`,
    `Name one, such as ${shellWord(names[0] ?? "")}.`,
  );
}

/** Whether the body is in the latest round and attempt of all around it, for whichever item. */
export function isLatest(body: Body): boolean {
  return [...outward(body)].every(
    (inner) => !inner.owner || resultBodies(inner.owner.instance)[inner.item?.index ?? 0] === inner,
  );
}
