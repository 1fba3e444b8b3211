// Reads the fields that a reference names out of a value.
import { UserError } from "../base/errors.js";
import { isIndex } from "../workflow/language/forms.js";
import type { Json } from "../workflow/language/model.js";
import { asText, isRecord, own, parseExactJson, type Reading } from "../workflow/language/values.js";

const SHOWN_FIELDS = 12;
const SHOWN_TEXT = 40;

export interface Fields {
  path: string[];
  /** The places in `path` that may be absent. */
  optional?: number[];
}

/** `name` is how the workflow calls the value. A text is read as the JSON that it holds. */
export function readFields(value: Json, name: string, { path, optional }: Fields, reading?: Reading): Json {
  let current = value;
  for (const [index, field] of path.entries()) {
    const holder = typeof current === "string" ? (parseExactJson(current) ?? current) : current;
    const next = fieldOf(holder, field);
    if (next === undefined) {
      if (optional?.includes(index)) return null;
      const lacks = `${[name, ...path.slice(0, index)].join(".")} has no field "${field}"`;
      if (holder === null) return missing(`${lacks}: it is empty`, reading);
      if (isRecord(holder)) return missing(`${lacks}: ${fieldsOf(holder)}`, reading);
      if (Array.isArray(holder) && isIndex(field)) return missing(`${lacks}: its length is ${holder.length}`, reading);
      throw new UserError(`${lacks}: it is ${described(holder)}`);
    }
    current = next;
  }
  return current;
}

export function missing(message: string, reading: Reading | undefined): null {
  if (!reading?.onMissing) throw new UserError(message);
  reading.onMissing(message);
  return null;
}

function fieldOf(holder: Json, field: string): Json | undefined {
  if (!Array.isArray(holder)) return isRecord(holder) ? own(holder, field) : undefined;
  return field === "length" ? holder.length : isIndex(field) ? holder[Number(field)] : undefined;
}

function fieldsOf(holder: Record<string, Json>): string {
  const names = Object.keys(holder);
  if (names.length === 0) return "it is an empty object";
  const shown = names.slice(0, SHOWN_FIELDS).filter((name) => name.length <= SHOWN_TEXT);
  return `it has ${shown.join(", ")}${names.length > shown.length ? " and more" : ""}`;
}

function described(value: Json): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value !== "string") return asText(value);
  return value.trim() === "" ? "empty text" : "text that is not JSON";
}
