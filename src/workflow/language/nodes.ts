// A YAML file as a tree with positions. Aliases and merge keys are already resolved.
import { exactNumber } from "../../base/json.js";
import type { Json } from "./model.js";
import type { Range } from "./source.js";

export interface ScalarNode extends Range {
  kind: "scalar";
  value: null | boolean | number | string;
  /** As typed, less any quotes: `1.10` where the value is 1.1. */
  text: string;
  style: "plain" | "single" | "double" | "block";
}

export interface ListNode extends Range {
  kind: "list";
  items: Node[];
}

export interface Entry {
  key: ScalarNode;
  value: Node;
}

export interface MapNode extends Range {
  kind: "map";
  entries: Entry[];
}

export type Node = ScalarNode | ListNode | MapNode;

/** With `asTyped`, a number that would print differently stays text: 3.10 may be a version, and 007 an id. */
export function toJson(node: Node, asTyped = false): Json {
  if (node.kind === "list") return node.items.map((item) => toJson(item, asTyped));
  if (node.kind === "map") {
    return Object.fromEntries(node.entries.map(({ key, value }) => [key.text, toJson(value, asTyped)]));
  }
  if (typeof node.value !== "number" || String(node.value) === node.text) return node.value;
  return asTyped ? node.text : yamlNumber(node.value, node.text);
}

/** What JSON cannot write as it was typed is the number that YAML reads, unless that would lose a digit, as of 007. */
export function yamlNumber(value: number, text: string): Json {
  const isSafe = Math.abs(value) <= Number.MAX_SAFE_INTEGER && !/^[-+]?0\d/.test(text);
  return exactNumber(text) ?? (isSafe ? value : text);
}

const ESCAPE = /\\(?:x(\w{2})|u(\w{4})|U(\w{8})|([\s\S]))/y;
const BLANK_ESCAPES = "ntrvf_LP \t\n";

/**
 * Where a part of a scalar's value stands in the file. Folding and indentation change only white space, so the value
 * and its source are aligned by counting the other characters.
 */
export function rangeInside(node: ScalarNode, file: string, start: number, end: number): Range {
  const visibleBefore = (offset: number) => node.text.slice(0, offset).replace(/\s/g, "").length;
  const [first, last] = [visibleBefore(start), visibleBefore(end)];
  const quotes = node.style === "single" || node.style === "double" ? 1 : 0;
  let at = node.style === "block" ? file.indexOf("\n", node.start) + 1 : node.start + quotes;
  let from: number | undefined;
  let to = at;
  for (let seen = 0; at < node.end - quotes && (from === undefined || seen < last); ) {
    const { width, visible } = unitAt(file, at, node.style);
    if (visible > 0 && seen >= first) from ??= at;
    seen += visible;
    at += width;
    if (visible > 0) to = at;
  }
  return { start: from ?? to, end: to };
}

/** How many characters of the file make the next piece of the value, and how many visible ones that piece has. */
function unitAt(file: string, at: number, style: ScalarNode["style"]): { width: number; visible: number } {
  if (style === "single" && file[at] === "'") return { width: 2, visible: 1 };
  ESCAPE.lastIndex = at;
  const escaped = style === "double" && ESCAPE.exec(file);
  if (!escaped) return { width: 1, visible: /\s/.test(file.charAt(at)) ? 0 : 1 };
  const [whole, x, u, wide, letter] = escaped;
  if (letter !== undefined) return { width: 2, visible: BLANK_ESCAPES.includes(letter) ? 0 : 1 };
  const character = String.fromCodePoint(Number.parseInt(x ?? u ?? wide ?? "", 16));
  return { width: whole.length, visible: character.trim().length };
}
