// The vocabulary of the key tables. One table gives the TypeScript types, the reading of ordinary forms, the JSON
// Schemas and the key reference.
import type { Json } from "../model.js";

export interface TextRule {
  pattern?: string;
  /** The pattern, in words. */
  expects?: string;
  maxLength?: number;
  mayBeEmpty?: boolean;
}

export interface Key<T = unknown> {
  shape: Shape<T>;
  about: string;
  /** Other spellings. */
  also?: string[];
  required?: boolean;
  /** For the reference; the code that builds the model applies it. */
  default?: string;
  /** The types of step or trigger that take it; all of them if absent. */
  only?: readonly string[];
}

export interface RecordForm {
  kind: "record";
  /** What one is called in a message: "a step". */
  noun: string;
  keys: Record<string, Key>;
  /** Keys that may also stand one level down: under `config`, say. */
  alsoUnder?: Record<string, string[]>;
  /** The key that a lone word stands for. */
  shorthand?: (word: string) => string;
}

export type Form =
  | ({ kind: "text" } & TextRule)
  | { kind: "choice"; values: readonly string[]; also: Record<string, string> }
  | { kind: "number"; whole: boolean; least: number }
  | { kind: "duration"; least: number }
  | { kind: "boolean" }
  | { kind: "any"; asTyped: boolean }
  /** `commas` lets `a, b` stand for `[a, b]`. */
  | { kind: "list"; item: Shape; commas: boolean }
  | { kind: "map"; value: Shape; names?: TextRule }
  | RecordForm
  /** `first` if the value is of the kind `when`, else `second`. */
  | { kind: "either"; when: "boolean" | "string" | "object"; first: Shape; second: Shape }
  /** A step, which may hold steps. */
  | { kind: "step"; shape: () => Shape };

/** A form, and the type of a value that has it. */
export type Shape<T = unknown> = Form & { readonly value_?: T };

export type ValueOf<S> = S extends { readonly value_?: infer T } ? T : never;

/** Every key is optional here, required ones too: a value that was refused is left out. */
export type Fields<Keys extends Record<string, Key>> = { [Name in keyof Keys]?: ValueOf<Keys[Name]["shape"]> };

export const boolean: Shape<boolean> = { kind: "boolean" };
/** Any value, for use as text: 3.10 stays 3.10. */
export const anything: Shape<Json> = { kind: "any", asTyped: true };
export const json: Shape<Json> = { kind: "any", asTyped: false };

export function text(rule: TextRule = {}): Shape<string> {
  return { kind: "text", ...rule };
}

export function choice<const T extends string>(values: readonly T[], also: Record<string, NoInfer<T>> = {}): Shape<T> {
  return { kind: "choice", values, also };
}

export function whole(least: number): Shape<number> {
  return { kind: "number", whole: true, least };
}

export function amount(least: number): Shape<number> {
  return { kind: "number", whole: false, least };
}

export function duration(least = 0.001): Shape<number> {
  return { kind: "duration", least };
}

export function list<T>(item: Shape<T>): Shape<T[]> {
  return { kind: "list", item, commas: false };
}

/** A list whose items never hold a comma. */
export function words<T>(item: Shape<T>): Shape<T[]> {
  return { kind: "list", item, commas: true };
}

export function map<T>(value: Shape<T>, names?: TextRule): Shape<Record<string, T>> {
  return { kind: "map", value, names };
}

export function record<Keys extends Record<string, Key>>(
  noun: string,
  keys: Keys,
  more: Pick<RecordForm, "alsoUnder" | "shorthand"> = {},
): Shape<Fields<Keys>> {
  return { kind: "record", noun, keys, ...more };
}

export function either<A, B>(when: "boolean" | "string" | "object", first: Shape<A>, second: Shape<B>): Shape<A | B> {
  return { kind: "either", when, first, second };
}

export function key<T>(shape: Shape<T>, about: string, more: Omit<Key, "shape" | "about"> = {}): Key<T> {
  return { shape, about, ...more };
}

/** A shape in words, for messages and the reference. */
export function describe(shape: Shape): string {
  switch (shape.kind) {
    case "text":
      return "text";
    case "choice":
      return shape.values.length > 1 ? `one of ${shape.values.join(", ")}` : shape.values.join("");
    case "number":
      return shape.whole ? "a whole number" : "a number";
    case "duration":
      return "seconds or a duration";
    case "boolean":
      return "true or false";
    case "any":
      return "any value";
    case "list":
      return "a list";
    case "either":
      return `${describe(shape.first)}, or ${describe(shape.second)}`;
    case "map":
    case "record":
    case "step":
      return "a mapping";
  }
}
