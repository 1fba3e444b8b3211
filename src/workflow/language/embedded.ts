// Finds the JSON or YAML in an answer that may also hold prose.

import { type Document, parseAllDocuments, visit } from "yaml";
import { readJson, writeJson } from "../../base/json.js";
import type { Json } from "./model.js";
import { yamlNumber } from "./nodes.js";
import { parseExactJson } from "./values.js";

/** YAML is slow to parse, and no model writes this much of it. */
const YAML_LIMIT = 1024 * 1024;
/** A list or an object with a quoted key or first item. */
const MEANT_AS_JSON = /^\s*[[{](?:[\s[]*["']|[\s\S]*["']\s*:)/;

/** JSON, or YAML that is a list or a mapping: any prose is a YAML string. Several documents make a list. */
export function parseValue(text: string): Json | undefined {
  const json = parseExactJson(text);
  if (json !== undefined || text.length > YAML_LIMIT) return json;
  try {
    const documents = parseAllDocuments(text, { logLevel: "silent" });
    if (documents.some(({ errors }) => errors.length > 0)) return undefined;
    if (MEANT_AS_JSON.test(text) && documents.some(hasUnquotedText)) return undefined;
    const values: Json[] = documents.map(exactValueOf).filter((value) => value !== null);
    if (values.length === 0 || values.some((value) => typeof value !== "object")) return undefined;
    return values.length === 1 ? values[0] : values;
  } catch {
    return undefined;
  }
}

/** YAML forgives JSON a last comma, but it would also make texts of `...`, `None` and a comment. */
function hasUnquotedText(document: Document): boolean {
  let found = false;
  visit(document, {
    Scalar(_, { type, value }) {
      found ||= type === "PLAIN" && typeof value === "string";
    },
  });
  return found;
}

function exactValueOf(document: Document): Json {
  visit(document, {
    Scalar(role, node) {
      if (typeof node.value !== "number" || node.source === undefined) return;
      const value = role === "key" ? node.source : yamlNumber(node.value, node.source);
      // The library calls `toJSON` on an object, and takes what that gives as it is.
      node.value = typeof value === "object" ? { toJSON: () => value } : value;
    },
  });
  // Through JSON, which refuses a value that an alias made circular.
  return readJson(writeJson(document.toJS()));
}

export interface Block {
  text: string;
  /** The word after the opening fence, in lower case, or empty. */
  language: string;
}

/** The contents of an answer's code fences, and the text around them. An unclosed fence is part of that text. */
export function splitFences(text: string): { blocks: Block[]; prose: string } {
  const blocks: Block[] = [];
  let prose: string[] = [];
  let open: { fence: string; language: string; lines: string[] } | undefined;
  for (const line of text.split(/\r?\n/)) {
    // Backticks that close on the same line open no block.
    const [, fence, language = ""] = /^\s*(`{3,}(?!.*`)|~{3,})\s*(\w*)/.exec(line) ?? [];
    if (!open && fence) open = { fence, language: language.toLowerCase(), lines: [] };
    else if (!open) prose.push(line);
    else if (fence === line.trim() && fence.startsWith(open.fence)) {
      blocks.push({ text: open.lines.join("\n"), language: open.language });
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
