// What a condition makes of values: which are true, equal or in order. What has no clear answer throws a UserError.
import { UserError } from "../../base/errors.js";
import { compareNumbers, type ExactNumber, isNumeric, writeJson } from "../../base/json.js";
import { compareVersions } from "../../base/version-order.js";
import type { Json } from "./model.js";
import { parseBoolean, parseExactNumber } from "./scalars.js";
import { asText, isRecord, own, parseExactJson } from "./values.js";

/** Also as a model or a person answers: "**No.**", or "n". */
const FALSE_TEXT = /^([*`]*(false|no?|off|null|none|undefined)[*`.]*|\[\s*\]|\{\s*\}|)$/i;
const VERSION = /^v?\d+(\.\d+)*(-[\da-z.-]+)?(\+[\da-z.-]+)?$/i;
const DATE = /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d[\d:.]*( ?(Z|[+-]\d\d:?\d\d))?)?)?$/;
const ZONE = /:\d\d[\d.]* ?(Z|[+-]\d\d:?\d\d)$/;
const AMOUNT = /^([$€£¥]?)([-+]?\d+(?:\.\d+)?) ?(%|\p{L}*)$/u;
const SHOWN = 40;

/** Commands and models pad what they print, so text is judged without the space around it. */
function trimmed(value: Json): string {
  return asText(value).trim();
}

function asNumber(value: Json): number | ExactNumber | undefined {
  if (isNumeric(value)) return value;
  // Nobody writes zero as 0e12345: that is a hash.
  return typeof value === "string" && !/^\s*0+e|_/i.test(value) ? parseExactNumber(value) : undefined;
}

function shown(value: Json): string {
  if (trimmed(value) === "") return "an empty value";
  if (Array.isArray(value)) return "a list";
  if (isRecord(value)) return "an object";
  if (typeof value !== "string") return isNumeric(value) ? `the number ${asText(value)}` : asText(value);
  const text = value.trim();
  return `the text ${writeJson(text.length > SHOWN ? `${text.slice(0, SHOWN)}...` : text)}`;
}

export function isTrue(value: Json): boolean {
  const number = asNumber(value);
  return number === undefined ? !FALSE_TEXT.test(trimmed(value)) : compareNumbers(number, 0) !== 0;
}

export function equal(left: Json, right: Json): boolean {
  const same = sameness(left, right);
  if (same === undefined) throw new UserError(`${shown(left)} cannot be compared with ${shown(right)}`);
  return same;
}

/** Nothing for values of different kinds. Two texts compare as text; otherwise text is read as the other's type. */
function sameness(left: Json, right: Json): boolean | undefined {
  if (typeof left !== "string" && typeof right === "string") return sameness(right, left);
  if (typeof right === "string" || right === null || trimmed(left) === "") return trimmed(left) === trimmed(right);
  const read = typeof left === "string" ? readLike(right, left) : left;
  return read === undefined || kindOf(read) !== kindOf(right) ? undefined : isSameJson(read, right);
}

function readLike(other: Json, text: string): Json | undefined {
  if (isNumeric(other)) return asNumber(text);
  return typeof other === "boolean" ? parseBoolean(text) : parseExactJson(text);
}

function kindOf(value: Json): string {
  return value === null ? "null" : isNumeric(value) ? "number" : Array.isArray(value) ? "list" : typeof value;
}

/** As deep equality, but 1.0 is 1. */
export function isSameJson(left: Json | undefined, right: Json | undefined): boolean {
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right) === 0;
  if (Array.isArray(left) && Array.isArray(right))
    return left.length === right.length && left.every((item, index) => isSameJson(item, right[index]));
  if (!isRecord(left) || !isRecord(right)) return left === right;
  return Object.keys({ ...left, ...right }).every((key) => isSameJson(own(left, key), own(right, key)));
}

/** Negative, zero or positive. */
export function order(left: Json, right: Json): number {
  const isScalar = (value: Json) => isNumeric(value) || (typeof value === "string" && value.trim() !== "");
  const result = isScalar(left) && isScalar(right) ? orderOfScalars(left, right) : undefined;
  if (result === undefined) throw new UserError(`${shown(left)} and ${shown(right)} cannot be put in order`);
  return result;
}

function orderOfScalars(left: Json, right: Json): number | undefined {
  const [a, b] = [trimmed(left), trimmed(right)];
  const both = (pattern: RegExp) => pattern.test(a) && pattern.test(b);
  const [first, second] = [asNumber(left), asNumber(right)];
  if (first !== undefined && second !== undefined) {
    const byNumber = compareNumbers(first, second);
    // A number that is written 3.10 is more likely a version than a long way to say 3.1.
    const mayBeVersion = (value: Json) => typeof value === "string" || /^[1-9]\d*\.[1-9]0$/.test(asText(value));
    const mayBeVersions = mayBeVersion(left) && mayBeVersion(right) && both(/^\d+\.\d+$/);
    if (!mayBeVersions || Math.sign(byNumber) === Math.sign(compareVersions(a, b))) return byNumber;
    throw new UserError(
      `${a} and ${b} are in one order as numbers and in another as versions. ` +
        'For numbers, write one without quotes or a last zero, or give its step "output: json". For versions, put a v before one',
    );
  }
  if (DATE.test(a) || DATE.test(b)) {
    if (!both(DATE)) return undefined;
    return both(ZONE) ? Date.parse(a) - Date.parse(b) : byCharacter(a.replace(" ", "T"), b.replace(" ", "T"));
  }
  if (both(VERSION)) return compareVersions(a, b);
  const [[, currency, amount, unit] = [], [, otherCurrency, otherAmount, otherUnit] = []] = [a, b].map(
    (text) => AMOUNT.exec(text) ?? undefined,
  );
  if (amount && otherAmount && currency === otherCurrency && unit === otherUnit)
    return Number(amount) - Number(otherAmount);
  // By character, 100 MB would come before 9 GB, and "error" after any version.
  const isFigure = (text: string) => /^[v$€£¥+-]?\.?\d/i.test(text);
  return isFigure(a) || isFigure(b) ? undefined : byCharacter(a, b);
}

/** Digits inside count as a number, so node-9 comes before node-10. */
function byCharacter(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => text.replace(/\d+/g, (digits) => digits.padStart(24, "0")));
  return first === second ? 0 : String(first) > String(second) ? 1 : -1;
}

const indexes = new WeakMap<Json[], { texts: Set<string>; numbers: Set<number>; isAllText: boolean }>();

/** Answers the usual cases without a pass over the list, which every item of a fan-out may ask about. */
function lookUp(list: Json[], part: Json): boolean | undefined {
  const roughly = (value: Json) => Number(asText(asNumber(value) ?? "none"));
  const index = indexes.get(list) ?? {
    texts: new Set(list.map(trimmed)),
    numbers: new Set(list.map(roughly).filter((number) => !Number.isNaN(number))),
    isAllText: list.every((item) => item === null || typeof item === "string"),
  };
  indexes.set(list, index);
  if (index.texts.has(trimmed(part))) return true;
  if (index.isAllText && typeof part === "string") return false;
  const number = roughly(part);
  return !Number.isNaN(number) && index.numbers.size > 0 && !index.numbers.has(number) ? false : undefined;
}

export function contains(whole: Json, part: Json): boolean {
  if (Array.isArray(whole)) {
    const known = lookUp(whole, part);
    if (known !== undefined) return known;
    const results = whole.map((item) => sameness(item, part));
    if (whole.length === 0 || results.some((same) => same !== undefined)) return results.includes(true);
    throw new UserError(
      `no item of the list can be compared with ${shown(part)}: the first is ${shown(whole[0] ?? null)}`,
    );
  }
  const sought = asText(part);
  if (isRecord(whole)) return Object.hasOwn(whole, sought);
  return sought !== "" && asText(whole).includes(sought);
}
