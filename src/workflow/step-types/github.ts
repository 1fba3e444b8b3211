// What the steps that write to GitHub have in common. Their actions are flat: templates, lists of them, and constants.
import type { Fields } from "../language/keys/shape.js";
import type { Reference, Template } from "../language/model.js";
import { referencesOf } from "../language/values.js";
import type { Descriptor, Keys } from "./descriptor.js";

/** An action with each template rendered. */
export type Filled<A> = { [Name in keyof A]: Rendered<A[Name]> };
type Rendered<V> = V extends Template ? string : V extends Template[] ? string[] : V;

/** Reads a step's keys as templates, and reports the mistakes in them. */
export interface TemplateReader<Name> {
  optional(name: Name): Template | undefined;
  /** `fix` is the advice for a step that lacks the key. */
  required(name: Name, fix: string): Template;
  list(name: Name): Template[];
  /** Reports a key that is missing. */
  need(name: Name, fix: string): void;
  /** The steps in `from`, or else the reviews upstream. */
  reviews(): string[];
}

export interface GitHubDescriptor<A, K extends Keys> extends Descriptor<A> {
  role: "github";
  keys: K;
  /** Name the action's fields as the keys are: a diff of two versions shows them. */
  read(raw: Fields<K>, templates: TemplateReader<keyof K & string>): A;
  /** GitHub acts on a closing keyword, as in "Fixes #7", in what it writes. */
  closesIssues?: true;
  /** What would be posted, for a dry run. */
  preview(values: Filled<A>): string;
}

function isTemplate(value: unknown): value is Template {
  return typeof value === "object" && value !== null && "parts" in value;
}

/** What every template of an action reads. */
export function referencesIn(action: object): Reference[] {
  return Object.values(action).flat().filter(isTemplate).flatMap(referencesOf);
}

export function fill<A extends object>(action: A, render: (template: Template) => string): Filled<A> {
  const filled = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(filled) : isTemplate(value) ? render(value) : value;
  return Object.fromEntries(Object.entries(action).map(([name, value]) => [name, filled(value)])) as Filled<A>;
}
