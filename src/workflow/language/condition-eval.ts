import { isDeepStrictEqual } from "node:util";
import type { Comparison, Condition, Expression, Json, Reference } from "./model.js";
import { asText, isRecord, parseExactJson, type Resolve } from "./values.js";

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function evaluateCondition(condition: Condition, resolve: Resolve): boolean {
  return isTrue(evaluate(condition.expression, resolve));
}

export function conditionReferences(condition: Condition): Reference[] {
  return referencesIn(condition.expression);
}

function referencesIn(expression: Expression): Reference[] {
  switch (expression.kind) {
    case "literal":
      return [];
    case "reference":
      return [expression.reference];
    case "not":
      return referencesIn(expression.operand);
    case "compare":
      return [expression.left, expression.right].flatMap(referencesIn);
    default:
      return expression.operands.flatMap(referencesIn);
  }
}

function evaluate(expression: Expression, resolve: Resolve): Json {
  const holds = (operand: Expression) => isTrue(evaluate(operand, resolve));
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "reference":
      return resolve(expression.reference);
    case "not":
      return !holds(expression.operand);
    case "all":
      return expression.operands.every(holds);
    case "any":
      return expression.operands.some(holds);
    case "compare":
      return compare(expression.operator, evaluate(expression.left, resolve), evaluate(expression.right, resolve));
  }
}

/** Commands and models pad what they print, so text is judged without the space around it. */
function trimmed(value: Json): string {
  return asText(value).trim();
}

function asNumber(value: Json): number | undefined {
  if (typeof value === "number") return value;
  return typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : undefined;
}

function isTrue(value: Json): boolean {
  return !["", "false", "null", "[]", "{}"].includes(trimmed(value).toLowerCase()) && asNumber(value) !== 0;
}

/** Two texts are compared as text, so version "1.10" is not "1.1". Otherwise text is read as the other side's type. */
function equal(left: Json, right: Json): boolean {
  if (typeof left !== "string") return typeof right === "string" ? equal(right, left) : isDeepStrictEqual(left, right);
  if (typeof right === "number") return asNumber(left) === right;
  if (typeof right === "boolean") return trimmed(left).toLowerCase() === String(right);
  if (typeof right === "object" && right !== null) return isDeepStrictEqual(parseExactJson(left), right);
  return trimmed(left) === trimmed(right);
}

/** Negative, zero or positive; NaN, which fails every comparison, for values that have no order. */
function order(left: Json, right: Json): number {
  const [first, second] = [asNumber(left), asNumber(right)];
  if (first !== undefined || second !== undefined) return (first ?? Number.NaN) - (second ?? Number.NaN);
  if (typeof left !== "string" || typeof right !== "string") return Number.NaN;
  const [a, b] = [left.trim(), right.trim()];
  return a === "" || b === "" ? Number.NaN : Number(a > b) - Number(a < b);
}

function contains(whole: Json, part: Json): boolean {
  if (Array.isArray(whole)) return whole.some((item) => equal(item, part));
  const sought = asText(part);
  if (isRecord(whole)) return Object.hasOwn(whole, sought);
  return sought !== "" && asText(whole).includes(sought);
}

function compare(operator: Comparison, left: Json, right: Json): boolean {
  switch (operator) {
    case "==":
      return equal(left, right);
    case "!=":
      return !equal(left, right);
    case "<":
      return order(left, right) < 0;
    case "<=":
      return order(left, right) <= 0;
    case ">":
      return order(left, right) > 0;
    case ">=":
      return order(left, right) >= 0;
    case "contains":
      return contains(left, right);
  }
}
