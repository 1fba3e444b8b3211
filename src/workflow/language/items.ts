// The items of a `for_each`.
import { UserError } from "../../base/errors.js";
import type { ForEach, Json } from "./model.js";
import { isRecord, parseExactJson, type Resolve, templateValue } from "./values.js";

const MAX_ITEMS = 10_000;
/** Not every bracket opens JSON: `[id].tsx`, `[1] first` and `{a,b}.txt` are plain lines. */
const OPENS_JSON = /^\s*(\{\s*(["']|$)|\[\s*(["'{]|\[[\s"\d]|(\]\s*)?$|-?[\d.]+\s*(,|$)))/;
const FENCED = /^(`{3,})[^\n`]*\n([\s\S]*)\n\1$/;

export function itemsOf({ items }: ForEach, resolve: Resolve): Json[] {
  if (Array.isArray(items))
    return items.map((item) => ("value" in item ? item.value : templateValue(item.template, resolve)));
  const value = resolve(items, { typed: true }) ?? [];
  const list = typeof value === "string" ? itemsInText(value) : value;
  if (!Array.isArray(list))
    throw new UserError(`for_each needs a list, and got ${isRecord(list) ? "an object" : String(list)}`);
  if (list.length > MAX_ITEMS) throw new UserError(`for_each got ${list.length} items, and the limit is ${MAX_ITEMS}`);
  return list;
}

/** A JSON list, or one item for each line. Lines of JSON stay text, which is read when a field is. */
function itemsInText(given: string): Json[] {
  const text = FENCED.exec(given.trim())?.[2] ?? given.replace(/^\uFEFF/, "");
  const whole = text.trimStart().startsWith("[") ? parseExactJson(text) : undefined;
  if (Array.isArray(whole)) return whole;
  const lines = text.split(/[\r\n]/).filter((line) => line.trim() !== "");
  const stray = lines.some((line) => OPENS_JSON.test(line) || line.startsWith("```"))
    ? lines.findIndex((line) => parseExactJson(line) === undefined)
    : -1;
  if (stray < 0) return lines;
  throw new UserError(
    `for_each got JSON that is cut off or mixed with other text, at line ${stray + 1} of ${lines.length}. ` +
      "It needs one whole list, or one value on each line, as from jq -c",
  );
}
