// What is known of a value's fields before the run, from a JSON Schema or from the kind of step that gives it.
import type { Json } from "./model.js";
import { isRecord, own } from "./values.js";

type Schema = { [key: string]: Json };

/** `ruled-out`: the value cannot have the field. `unlisted`: its schema names others, and allows more. */
export type Field = { form: Form; optional: boolean } | { fault: "ruled-out" | "unlisted"; known: string[] };

/** Tells of one field, or of a list's item by its index. */
export type Form = (name: string) => Field;

export const unknownForm: Form = () => ({ form: unknownForm, optional: false });
const noFields: Form = () => ({ fault: "ruled-out", known: [] });

export function isIndex(name: string): boolean {
  return /^\d+$/.test(name);
}

export function listForm(item: Form): Form {
  return (name) => {
    if (name === "length") return { form: noFields, optional: false };
    return isIndex(name) ? { form: item, optional: false } : { fault: "ruled-out", known: ["0", "length"] };
  };
}

export function objectForm(fields: Map<string, () => Form>): Form {
  return (name) => {
    const form = fields.get(name)?.();
    return form ? { form, optional: false } : { fault: "ruled-out", known: [...fields.keys()] };
  };
}

/** For a value that usually has this form, and may have another. */
export function loosened(form: Form): Form {
  return (name) => {
    const field = form(name);
    return "fault" in field ? unknownForm(name) : { ...field, form: loosened(field.form) };
  };
}

export function schemaForm(schema: Json, root = schema): Form {
  return (name) => {
    const always = partsOf(schema, root, ["allOf"]);
    const all = partsOf(schema, root, ["allOf", "anyOf", "oneOf", "then", "else"]);
    const typeLists = (parts: Schema[]) => parts.flatMap(({ type }) => (type === undefined ? [] : [[type].flat()]));
    const mayBe = (type: string) => typeLists(always).every((types) => types.includes(type));
    const isNullable = mayBe("null") && typeLists(all).some((types) => types.includes("null"));
    const found = (options: Json[], optional: boolean): Field => ({
      form: schemaForm(options.length === 1 ? (options[0] ?? true) : { anyOf: options }, root),
      optional: optional || isNullable,
    });

    const listed = all.flatMap((part) => propertySchemas(part, name));
    if (mayBe("object") && listed.length > 0) {
      const isRequired = always.some(({ required }) => Array.isArray(required) && required.includes(name));
      return found(listed, !isRequired);
    }
    if (mayBe("array") && (name === "length" || isIndex(name))) {
      const isTuple = all.some(({ prefixItems }) => prefixItems);
      return found(name === "length" || isTuple ? [] : all.flatMap(({ items }) => items ?? []), false);
    }
    // A text may hold JSON of its own, and a reference that was not followed may say anything.
    const isOpaque = all.some(({ $ref }) => $ref !== undefined && followed($ref, root) === undefined);
    if (isOpaque || typeLists(all).some((types) => types.includes("string"))) return found([], false);
    if (!mayBe("object")) return { fault: "ruled-out", known: mayBe("array") ? ["0", "length"] : [] };
    const known = [...new Set(all.flatMap(namesIn))];
    if (known.includes(name)) return found([], false);
    if (always.some(isClosed)) return { fault: "ruled-out", known };
    return known.length > 0 ? { fault: "unlisted", known } : found([], false);
  };
}

/** A schema, and those that it takes in through `$ref` and these keywords. */
function partsOf(schema: Json, root: Json, keywords: string[]): Schema[] {
  const parts = new Set([schema].filter(isRecord));
  // A set's iterator also visits what is added on the way.
  for (const part of parts) {
    const inner = [followed(part.$ref, root), ...keywords.flatMap((keyword) => part[keyword])];
    for (const next of inner.filter(isRecord)) parts.add(next);
  }
  return [...parts];
}

function followed(pointer: Json | undefined, root: Json): Json | undefined {
  if (typeof pointer !== "string" || !/^#(\/|$)/.test(pointer)) return undefined;
  const names = pointer.split("/").slice(1);
  return names.reduce<Json | undefined>((outer, name) => (isRecord(outer) ? own(outer, name) : undefined), root);
}

function propertySchemas({ properties, patternProperties, additionalProperties }: Schema, name: string): Json[] {
  const named = isRecord(properties) ? own(properties, name) : undefined;
  if (named !== undefined) return named === false ? [] : [named];
  // Patterns are not run here: the name may fit any of them.
  const others = isRecord(patternProperties) ? Object.values(patternProperties) : [];
  return properties === undefined ? [...others, additionalProperties].filter(isRecord) : [];
}

function namesIn({ properties, required }: Schema): string[] {
  const needed = Array.isArray(required) ? required.map(String) : [];
  return [...Object.keys(isRecord(properties) ? properties : {}), ...needed];
}

function isClosed({ additionalProperties, unevaluatedProperties, patternProperties }: Schema): boolean {
  return (additionalProperties === false || unevaluatedProperties === false) && patternProperties === undefined;
}
