// Finds the references in a text. Whatever is not exactly `{{name}}` or `{{a.b.c}}` stays as typed.
import type { Reference, Template } from "./model.js";
import type { Range } from "./source.js";

export interface Mention extends Range {
  name: string;
}

const ESCAPE_OR_BRACES = /\\\{\{|(?<!\$)\{\{[^\S\n]*([\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*)[^\S\n]*\}\}/gu;
/** Not names: `a{{3}}` in a pattern, and `{{1..3}}` or `{{etc.}}`. */
const NOT_A_NAME = /^[\d.-]+$|\.\.|\.$/;

export function scanTemplate(source: string): Mention[] {
  if (!source.includes("{{")) return [];
  const mentions: Mention[] = [];
  for (const { 0: whole, 1: name, index } of source.matchAll(ESCAPE_OR_BRACES)) {
    if (name !== undefined && !NOT_A_NAME.test(name)) mentions.push({ name, start: index, end: index + whole.length });
  }
  return mentions;
}

/** `spans` are in the order of the source. */
export function assembleTemplate(source: string, spans: (Range & { reference: Reference })[]): Template {
  const parts: Template["parts"] = [];
  const addText = (start: number, end: number) => {
    if (end > start) parts.push(source.slice(start, end).replaceAll("\\{{", "{{"));
  };
  let read = 0;
  for (const { start, end, reference } of spans) {
    addText(read, start);
    parts.push(reference);
    read = end;
  }
  addText(read, source.length);
  return { source, parts };
}
