// Turns what varied between the occurrences of a habit into inputs.
import { type Draft, groupBy } from "./activity.js";
import { shellWords } from "./moves.js";
import { SECRET_MARK } from "./secrets.js";

/** Names that templates already know. */
const RESERVED = [
  "repo",
  "branch",
  "run_id",
  "iteration",
  "steps_count",
  "run_log",
  "diff",
  "item",
  "env",
  "event",
  "pr",
  "input",
  "inputs",
];

const LOOKS: [string, RegExp][] = [
  ["date", /^\d{4}-\d\d(?:-\d\d)?$/],
  ["version", /^v?\d+(?:\.\d+)+[\w.-]*$/],
  ["number", /^#?\d+$/],
  ["url", /^https?:\/\/\S+$/],
  ["path", /^\S*(?:\/\S*|\.[a-z]\w{0,4})$/],
];

/** The inputs and step ids of one draft, which must all differ. */
export class Names {
  readonly inputs: Draft["inputs"] = [];
  private readonly taken = new Set(RESERVED);
  private readonly byValues = new Map<string, string>();

  unique(wanted: string, separator: string): string {
    let name = RESERVED.includes(wanted) ? `${wanted}${separator}name` : wanted;
    for (let suffix = 2; this.taken.has(name); suffix++) name = `${wanted}${separator}${suffix}`;
    this.taken.add(name);
    return name;
  }

  /** A reference to an input with these values, oldest first. Parts that always varied together share one. */
  reference(values: string[], wanted: string): string {
    const key = JSON.stringify(values);
    let name = this.byValues.get(key);
    if (name === undefined) {
      name = this.unique(wanted, "_");
      this.byValues.set(key, name);
      const latest = values.at(-1) ?? "";
      this.inputs.push(latest.includes("‹") ? { name, required: true } : { name, default: latest });
    }
    return `{{${name}}}`;
  }
}

/** History's text as part of a template, where its own braces mean nothing. */
export function literal(text: string): string {
  return text.replace(/\{\{(?=\s*[\p{L}_])/gu, "\\{{");
}

function nameFor(value: string, otherwise: string): string {
  return LOOKS.find(([, look]) => look.test(value))?.[0] ?? otherwise;
}

const PIECE = /‹\w+›|\p{Script=Han}|(?:[#./]*(?:(?!\p{Script=Han})[\p{L}\p{N}_])+(?:[:@-]+(?=[\w/]))?)+/gu;
const HAN = /^\p{Script=Han}/u;

/** The latest text, with each stretch that the earlier ones lack made into an input. */
export function textTemplate(texts: string[], names: Names): string {
  const latest = texts.at(-1) ?? "";
  const earlier = texts.slice(-20, -1).map((text) => text.toLowerCase());
  const earlierPieces = earlier.map((text) => new Set(text.match(PIECE)));
  const stretches: { start: number; end: number }[] = [];
  for (const { 0: piece, index } of latest.matchAll(PIECE)) {
    // One Chinese character turns up anywhere, so it counts only beside a neighbour.
    const pairs = [latest.slice(Math.max(0, index - 1), index + 1), latest.slice(index, index + 2)];
    const holding = HAN.test(piece)
      ? earlier.filter((text) => pairs.some((pair) => text.includes(pair.toLowerCase())))
      : earlierPieces.filter((pieces) => pieces.has(piece.toLowerCase()));
    if (holding.length >= 0.8 * earlier.length || piece.startsWith("‹")) continue;
    const previous = stretches.at(-1);
    if (previous && /^ *$/.test(latest.slice(previous.end, index))) previous.end = index + piece.length;
    else stretches.push({ start: index, end: index + piece.length });
  }
  let template = "";
  let copied = 0;
  for (const { start, end } of stretches) {
    const value = latest.slice(start, end);
    template += literal(latest.slice(copied, start)) + names.reference([value], nameFor(value, "topic"));
    copied = end;
  }
  return template + literal(latest.slice(copied));
}

/** The usual form of a command, with each word that varied made into an input, and each secret into a variable. */
export function commandTemplate(commands: string[], names: Names): string {
  const [alike = []] = groupBy(commands.map(shellWords), (words) => words.length);
  const latest = alike.at(-1) ?? [];
  const words = latest.map((word, index) => {
    const typed = alike.map((other) => other[index] ?? "");
    const values = typed.flatMap((other) => plainValue(other) ?? []);
    if (values.length < typed.length || new Set(values).size === 1) return withSecretVariables(literal(word));
    const { before, after } = sharedEnds(values);
    const varied = values.map((value) => value.slice(before.length, value.length - after.length));
    const label = /^(?:--)?([a-z][\w-]*)=$/i.exec(before) ?? /^--([a-z][\w-]*)$/.exec(latest[index - 1] ?? "");
    const otherwise = latest[index - 1]?.match(/^-a?m$/) ? "message" : "value";
    const wanted = label?.[1]?.toLowerCase().replaceAll("-", "_") ?? nameFor(varied.at(-1) ?? "", otherwise);
    return before + names.reference(varied, wanted) + after;
  });
  return words.join(" ");
}

/** What a word means, if the shell does nothing to it but take off its quotes. */
function plainValue(word: string): string | undefined {
  if (!/^(?:[\p{L}\p{N}_@%+=:,./-]|'[^'‹]*'|"[^"$`\\‹]*")+$/u.test(word)) return undefined;
  return word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2");
}

/** What all values start and end with, in whole parts: `dist/app-` and `.tgz` around a version. */
function sharedEnds(values: string[]): { before: string; after: string } {
  const [first = ""] = values;
  const cuts = [...first.matchAll(/[=/:_-](?<!\d-|^--?)|\.(?=[a-z])/g)].map(({ index }) => index);
  const isShared = (end: string, has: (value: string) => boolean) => /^[\w=/:.-]+$/.test(end) && values.every(has);
  const before =
    cuts
      .map((cut) => first.slice(0, cut + 1))
      .findLast((start) => isShared(start, (value) => value.startsWith(start) && value !== start)) ?? "";
  const after =
    cuts
      .map((cut) => first.slice(cut))
      .find((end) => isShared(end, (value) => value.endsWith(end) && value.length > before.length + end.length)) ?? "";
  return { before, after };
}

/** Each mark becomes a variable, quoted for where it stands. */
function withSecretVariables(word: string): string {
  return word.replace(/'[^']*'|"(?:\\.|[^"\\])*"|[^'"]+/g, (part) => {
    const variable = part.startsWith("'") ? `'"$$$1"'` : part.startsWith('"') ? "$${$1}" : '"$$$1"';
    return part.replace(SECRET_MARK, variable);
  });
}

/** Fit for a workflow's name or a step's id; empty if the text has no Latin word. */
export function slug(text: string): string {
  return (text.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? []).join("-").slice(0, 48).replace(/-$/, "");
}
