import { contains, equal, isTrue, order } from "./comparisons.js";
import type { Comparison, Condition, Expression, Json, Reference } from "./model.js";
import type { Resolve } from "./values.js";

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
