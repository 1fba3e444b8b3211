// The values that an answer may be giving. Prose also holds drafts, quoted files, logs and stray brackets.
import { type Block, parseValue, splitBareValue, splitFences } from "../../workflow/language/embedded.js";
import type { Json } from "../../workflow/language/model.js";
import { isRecord, parseExactJson } from "../../workflow/language/values.js";

export interface Reading {
  /** Absent if it cannot be parsed. */
  data?: Json;
  /** It is set out as JSON, so if it is wrong, no other reading may stand in for it. */
  isFirm: boolean;
}

type Schema = { [key: string]: Json } | undefined;

const OPENS_JSON = /^\s*(\{|\[\s*([-\d"'[\]{]|true|false|null|$))/;
const LINE_OPENS_JSON = /^[ \t]*(\{[ \t]*("|$)|\[[ \t]*(["{]|$))/m;
const YAML_LINES = /^(- |\w+:.*\n\s*(\w+:|- ))/;

/** At most one of each kind: what comes before the last is a draft or an example, however well it fits. */
export function readingsOf(answer: string, schema: Schema): Reading[] {
  const whole = parseExactJson(answer);
  if (whole !== undefined) return [{ data: whole, isFirm: true }];
  const { blocks, prose } = splitFences(answer);
  const json = blocks.findLast(({ text }) => OPENS_JSON.test(text));
  const other = [{ text: answer, language: "" }, ...blocks.filter(({ text }) => !OPENS_JSON.test(text))]
    .map((block) => yamlIn(block, schema))
    .findLast((data) => data !== undefined);
  const bare = parseExactJson(splitBareValue(prose)?.block ?? "") ?? jsonInSentence(prose);
  // JSON with a slip that YAML forgives.
  const mended = bare ?? (OPENS_JSON.test(answer) ? parseValue(answer) : undefined);
  return [
    ...(json ? [{ data: parseValue(json.text), isFirm: true }] : []),
    { data: mended, isFirm: LINE_OPENS_JSON.test(prose) },
    { data: other, isFirm: false },
  ].filter(({ data, isFirm }) => isFirm || data !== undefined);
}

/** Not the brackets of `see [1]`, `- [ ] to do`, `string[]` or `row["id"]`. */
function jsonInSentence(prose: string): Json | undefined {
  const [start, end] = [prose.search(/[[{]/), Math.max(prose.lastIndexOf("}"), prose.lastIndexOf("]")) + 1];
  if (start < 0) return undefined;
  const [before, text, after] = [prose.slice(0, start), prose.slice(start, end), prose.slice(end)];
  const standsApart = /(^|[\n:])[ \t`*]*$/.test(before) && /^[ \t`*.]*(\n|$)/.test(after);
  const isValue = standsApart || (text.includes('"') && !/(?<!`json)(?<=\w)$/.test(before));
  return isValue ? parseExactJson(text) : undefined;
}

/** "Error: no access" is valid YAML. So it needs a label, a key that the schema names, or lines that are plainly YAML. */
function yamlIn({ text, language }: Block, schema: Schema): Json | undefined {
  const data = OPENS_JSON.test(text) ? undefined : parseValue(text);
  if (data === undefined || /^(ya?ml|json)/.test(language)) return data;
  if (!isRecord(data)) return schema || !Array.isArray(data) || YAML_LINES.test(text) ? data : undefined;
  const keys = Object.keys(data);
  const isNamed = keys.some((key) => JSON.stringify(schema ?? {}).includes(JSON.stringify(key)));
  const isPlainlyYaml = YAML_LINES.test(text) || (schema !== undefined && keys.length > 1);
  return isNamed || (isPlainlyYaml && !schema?.properties) ? data : undefined;
}
