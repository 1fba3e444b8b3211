// Finds the JSON or YAML in an answer that may also hold prose.
import { parseAllDocuments } from "yaml";
import type { Json } from "./model.js";
import { parseJson } from "./values.js";

/** YAML is slow to parse, and no model writes this much of it. */
const YAML_LIMIT = 1024 * 1024;

/** JSON, or YAML that is a list or a mapping: any prose is a YAML string. Several documents make a list. */
export function parseValue(text: string): Json | undefined {
  const json = parseJson(text);
  if (json !== undefined || text.length > YAML_LIMIT) return json;
  try {
    const documents = parseAllDocuments(text, { logLevel: "silent" });
    if (documents.some(({ errors }) => errors.length > 0)) return undefined;
    const values: Json[] = documents.map((document) => document.toJS()).filter((value) => value !== null);
    if (values.length === 0 || values.some((value) => typeof value !== "object")) return undefined;
    // Through JSON, which refuses a value that an alias made circular.
    return JSON.parse(JSON.stringify(values.length === 1 ? values[0] : values));
  } catch {
    return undefined;
  }
}

/** The contents of an answer's code fences, and the text around them. An unclosed fence is part of that text. */
export function splitFences(text: string): { blocks: string[]; prose: string } {
  const blocks: string[] = [];
  let prose: string[] = [];
  let open: { fence: string; lines: string[] } | undefined;
  for (const line of text.split(/\r?\n/)) {
    const fence = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    if (!open && fence) open = { fence, lines: [] };
    else if (!open) prose.push(line);
    else if (fence === line.trim() && fence.startsWith(open.fence)) {
      blocks.push(open.lines.join("\n"));
      open = undefined;
    } else open.lines.push(line);
  }
  if (open) prose = prose.concat(open.lines);
  return { blocks, prose: prose.join("\n") };
}

/** Cuts out the lines from the first that opens a list, object or issue to the last that belongs to it. */
export function splitBareValue(text: string): { block: string; prose: string } | undefined {
  const lines = text.split("\n");
  const first = lines.findIndex((line) => /^([[{]|(- +)?(issue_id|issues):)/.test(line));
  const closing = /^[[{]/.test(lines[first] ?? "") ? /[\]}]$/ : /^(\s|- |\w+:)/;
  const last = lines.findLastIndex((line) => closing.test(line.trimEnd()));
  if (first < 0 || last < first) return undefined;
  const block = lines.splice(first, last - first + 1).join("\n");
  return { block, prose: lines.join("\n") };
}
