// Parses `when`. The result is data: nothing here, or in condition-eval.ts, runs a condition as code.

import type { Problem } from "./diagnostic.js";
import type { Comparison, Expression, Json, Reference } from "./model.js";
import { parseExactNumber } from "./scalars.js";

/** Gives what a name points at. When it gives nothing, it has reported why. */
export type ResolveName = (name: string, start: number, end: number) => Reference | undefined;

interface Token {
  kind: "symbol" | "text" | "word" | "reference" | "end";
  /** Without quotes or braces. */
  text: string;
  start: number;
  end: number;
}

const MAX_NESTING = 32;
const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*`;
const BRACED = String.raw`\{\{\s*(${NAME})\s*\}\}`;
const TOKEN_PATTERNS = [
  ["symbol", /(==(?!=)|!=(?!=)|<=|>=|&&|\|\||[<>()]|!(?!=))/y],
  ["reference", new RegExp(BRACED, "uy")],
  ["word", new RegExp(`(-?${NAME})`, "uy")],
] as const;
const WHOLE_REFERENCE = new RegExp(`^${BRACED}$`, "u");
const INNER_REFERENCE = new RegExp(String.raw`(?<!\\)${BRACED}`, "u");
const NUMBER = /^-?\d+(\.\d+)?$/;
const BARE_VERSION = /^v?\d+\.\d+\.\d[\w.-]*$|^v\d+\.\d+$/;
const COMPARISONS: Comparison[] = ["==", "!=", "<", "<=", ">", ">=", "contains"];
const STATUSES = ["pending", "running", "paused", "success", "failed", "skipped"];
const CONSTANTS = new Map<string, Json>(Object.entries({ true: true, false: false, null: null }));
const ESCAPES = new Map(Object.entries({ n: "\n", t: "\t", "\\": "\\", '"': '"', "'": "'", "{": "{" }));
const OTHER_SPELLINGS = new Map(
  Object.entries({
    and: "&&",
    or: "||",
    not: "!",
    is: "==",
    "=": "==",
    "===": "==",
    "!==": "!=",
    "&": "&&",
    "|": "||",
  }),
);
const GRAMMAR = "Use references, quoted text, numbers, true, false, null, == != < <= > >= contains && || ! and ( ).";

class Mistake extends Error {
  readonly problem: Problem;

  constructor(message: string, fix: string, { start, end }: { start: number; end: number }) {
    super(message);
    this.problem = { code: "bad-condition", message, fix, start, end };
  }
}

function unexpected(source: string, place: { start: number; end: number }, fix = GRAMMAR): Mistake {
  const found = source.slice(place.start, place.end).slice(0, 40);
  const ours = OTHER_SPELLINGS.get(found.toLowerCase());
  return new Mistake(`unexpected ${found} in the condition`, ours ? `Write ${ours} instead.` : fix, place);
}

function quotedText(source: string, start: number): Token {
  let close = start + 1;
  while (close < source.length && source[close] !== source[start]) close += source[close] === "\\" ? 2 : 1;
  if (close >= source.length) {
    throw new Mistake("this quote is never closed", `Add the closing ${source[start]}.`, { start, end: start + 1 });
  }
  const place = { start, end: close + 1 };
  const inside = source.slice(start + 1, close);
  const name = WHOLE_REFERENCE.exec(inside)?.[1];
  if (name) return { kind: "reference", text: name, ...place };
  if (INNER_REFERENCE.test(inside)) {
    throw new Mistake("a reference is mixed with quoted text", "Compare the reference alone, or use contains.", place);
  }
  return { kind: "text", text: inside.replace(/\\(.)/g, (typed, letter) => ESCAPES.get(letter) ?? typed), ...place };
}

function tokenAt(source: string, from: number): Token {
  let start = from;
  while (/\s/.test(source.charAt(start))) start++;
  if (start >= source.length) return { kind: "end", text: "", start: Math.max(0, from - 1), end: from };
  if (source[start] === '"' || source[start] === "'") return quotedText(source, start);
  for (const [kind, pattern] of TOKEN_PATTERNS) {
    pattern.lastIndex = start;
    const text = pattern.exec(source)?.[1];
    if (text) return { kind, text, start, end: pattern.lastIndex };
  }
  const [stray = ""] = /^(!?=+|\$?\{\{|.)/u.exec(source.slice(start)) ?? [];
  const fix = stray.endsWith("{{") ? "Leave the braces out, or put one name in each pair: {{count}} > 1." : GRAMMAR;
  throw unexpected(source, { start, end: start + stray.length }, fix);
}

class Parser {
  private token: Token;
  private depth = 0;
  hasUnknownName = false;

  constructor(
    private readonly source: string,
    private readonly resolveName: ResolveName,
  ) {
    this.token = tokenAt(source, 0);
  }

  whole(): Expression {
    const expression = this.any();
    if (this.token.kind !== "end") throw unexpected(this.source, this.token);
    return expression;
  }

  private advance(): Token {
    const { token } = this;
    this.token = tokenAt(this.source, token.end);
    return token;
  }

  private accept(operator: string): boolean {
    const found = this.token.text === operator && (this.token.kind === "symbol" || this.token.kind === "word");
    if (found) this.advance();
    return found;
  }

  private any(): Expression {
    return this.joined("any", "||", () => this.joined("all", "&&", () => this.comparison()));
  }

  private joined(kind: "all" | "any", operator: string, operand: () => Expression): Expression {
    const first = operand();
    const operands = [first];
    while (this.accept(operator)) operands.push(operand());
    return operands.length === 1 ? first : { kind, operands };
  }

  /** `!` takes a whole comparison, so `!a contains "x"` means what it says. */
  private comparison(): Expression {
    if (this.accept("!")) return { kind: "not", operand: this.nested(() => this.comparison()) };
    const readsStatus = this.token.text.endsWith(".status");
    const left = this.operand();
    const operator = COMPARISONS.find((candidate) => this.accept(candidate));
    if (!operator) return left;
    const bareStatus = readsStatus && this.token.kind === "word" && STATUSES.includes(this.token.text);
    const right: Expression = bareStatus ? { kind: "literal", value: this.advance().text } : this.operand();
    return { kind: "compare", operator, left, right };
  }

  private operand(): Expression {
    const { token } = this;
    if (this.accept("(")) {
      const inner = this.nested(() => this.any());
      if (this.accept(")")) return inner;
      if (this.token.kind !== "end") throw unexpected(this.source, this.token);
      throw new Mistake("this parenthesis is never closed", "Add the closing ).", token);
    }
    if (token.kind === "end") throw new Mistake("the condition ends where a value should be", GRAMMAR, token);
    const isOperator = token.kind === "word" && (token.text === "contains" || OTHER_SPELLINGS.has(token.text));
    if (token.kind === "symbol" || isOperator) throw unexpected(this.source, token);
    this.advance();
    const value = literalOf(token);
    if (value !== undefined) return { kind: "literal", value };
    const reference = this.resolveName(token.text, token.start, token.end);
    if (!reference) this.hasUnknownName = true;
    return reference ? { kind: "reference", reference } : { kind: "literal", value: null };
  }

  private nested(parse: () => Expression): Expression {
    if (++this.depth > MAX_NESTING) {
      throw new Mistake(`the condition is nested over ${MAX_NESTING} deep`, "Work it out in a step.", this.token);
    }
    const expression = parse();
    this.depth--;
    return expression;
  }
}

function literalOf({ kind, text }: Token): Json | undefined {
  if (kind !== "word") return kind === "text" ? text : undefined;
  if (BARE_VERSION.test(text)) return text;
  return NUMBER.test(text) ? (parseExactNumber(text) ?? text) : CONSTANTS.get(text.toLowerCase());
}

export function parseCondition(
  source: string,
  resolveName: ResolveName,
): { expression?: Expression; problems: Problem[] } {
  try {
    // Syntax comes first, so that the stray words of a broken condition are not reported as inputs too.
    new Parser(source, () => undefined).whole();
    const parser = new Parser(source, resolveName);
    const expression = parser.whole();
    return parser.hasUnknownName ? { problems: [] } : { expression, problems: [] };
  } catch (error) {
    if (error instanceof Mistake) return { problems: [error.problem] };
    throw error;
  }
}
