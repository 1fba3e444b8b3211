import { isNumeric, readJson, writeJson } from "../../base/json.js";
import type { Json, Reference, Template } from "./model.js";

export interface Reading {
  /** The output of a JSON step is wanted as its value, and not as its text. */
  typed?: boolean;
  /** With this, a missing field is told of and read as `null`. Without, it is a UserError. */
  onMissing?: (message: string) => void;
}

/** Gives a reference's value; `null` where there is none. */
export type Resolve = (reference: Reference, reading?: Reading) => Json;

export function asText(value: Json): string {
  if (value === null) return "";
  return typeof value === "string" ? value : writeJson(value);
}

export function renderTemplate(template: Template, resolve: Resolve): string {
  return template.parts.map((part) => (typeof part === "string" ? part : asText(resolve(part)))).join("");
}

/** Like renderTemplate, but a template that is one reference keeps that value's type. */
export function templateValue(template: Template, resolve: Resolve): Json {
  const [only] = template.parts;
  return template.parts.length === 1 && typeof only === "object" ? resolve(only) : renderTemplate(template, resolve);
}

export function referencesOf(template: Template | undefined): Reference[] {
  return template?.parts.filter((part) => typeof part !== "string") ?? [];
}

/** A workflow's own data, such as an input or an output. Its numbers keep their digits. */
export function parseExactJson(text: string): Json | undefined {
  try {
    return readJson(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

/** A program's message, whose numbers are for arithmetic. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is { [key: string]: Json } {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isNumeric(value);
}

/** A key of the record itself, so that "constructor" is a name like any other. */
export function own<T>(record: Record<string, T>, name: string | undefined): T | undefined {
  return name !== undefined && Object.hasOwn(record, name) ? record[name] : undefined;
}
