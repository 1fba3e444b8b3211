// A file whose structure has been checked: plain values, and the way back from each to its place.
import type { ErrorObject } from "ajv";
import type { Problem } from "./diagnostic.js";
import { describe, type Shape } from "./keys/shape.js";
import { MAX_STEPS } from "./limits.js";
import { type Node, rangeInside } from "./nodes.js";
import { type Holder, Normaliser, type Origin } from "./normalise.js";
import { reportSlip, slipAt } from "./slips.js";
import { quoted, type Range, type Source, START } from "./source.js";
import { didYouMean } from "./suggest.js";
import { parseYaml } from "./yaml.js";

interface Validator {
  (value: unknown): boolean;
  errors?: ErrorObject[] | null;
}

type Name = string | number;

export class Document<T = unknown> {
  constructor(
    readonly source: Source,
    /** Refused values are left out, so later checks can still look at the rest. */
    readonly value: T,
    private readonly holders: Map<object, Holder>,
  ) {}

  node(holder: object, name: Name): Node | undefined {
    return this.origin(holder, name)?.node;
  }

  /** The value's place; that of its holder if there is no such value. */
  at(holder: object, name?: Name): Range {
    return (name === undefined ? undefined : this.node(holder, name)) ?? this.holders.get(holder)?.node ?? START;
  }

  keyAt(holder: object, name: Name): Range {
    return this.origin(holder, name)?.key ?? this.at(holder, name);
  }

  /** Whether the file tried to give this key and has already been told what is wrong with it. */
  refused(holder: object, name: string): boolean {
    if (Reflect.get(holder, name) !== undefined) return false;
    const known = this.holders.get(holder);
    return known !== undefined && (known.origins.has(name) || known.meant?.includes(name) === true);
  }

  /** The place of a part of a text. */
  inside(holder: object, name: Name, start: number, end: number): Range {
    const node = this.node(holder, name);
    return node?.kind === "scalar" ? rangeInside(node, this.source.text, start, end) : this.at(holder, name);
  }

  report(holder: object, name: Name, problems: Problem[]): void {
    for (const { start, end, code, message, fix, severity } of problems) {
      if (severity !== "warning") this.source.error(this.inside(holder, name, start, end), code, message, fix);
      else if (this.source.takesWarnings) this.source.warn(this.inside(holder, name, start, end), code, message, fix);
    }
  }

  /** Reports a key that is needed here, unless it is there or was refused. */
  require(holder: object, name: string, owner: string, fix: string): void {
    if (Reflect.get(holder, name) !== undefined || this.refused(holder, name)) return;
    this.source.error(this.at(holder), "missing-key", `${owner} needs "${name}"`, fix);
  }

  private origin(holder: object, name: Name): Origin | undefined {
    return this.holders.get(holder)?.origins.get(name);
  }
}

/** Nothing if the file is not a mapping in good YAML. An empty file is an empty mapping. Call it in an `attempt`. */
export function readDocument<T>(source: Source, shape: Shape<T>, validate: Validator): Document<T> | undefined {
  const parsed = parseYaml(source, MAX_STEPS);
  if (!parsed) return undefined;
  const isEmpty = parsed.kind === "scalar" && parsed.value === null;
  const node: Node = isEmpty ? { kind: "map", entries: [], ...START } : parsed;
  const root: Origin = { node, key: undefined, shape };
  if (node.kind !== "map") {
    reportWrongType(source, root, "the file");
    return undefined;
  }

  const normaliser = new Normaliser(source);
  // The schema is made from the same table as the type, and what it refuses is removed below.
  const document = new Document(source, normaliser.value(root) as T, normaliser.holders);
  if (!validate(document.value)) {
    // A run's stored text keeps a value that a later bound refuses.
    const errors = (validate.errors ?? []).filter(
      ({ keyword }) => source.storedIn === undefined || keyword === "type" || keyword === "enum",
    );
    const faults = errors.flatMap((error) => locate(error, document.value, root, normaliser.holders));
    for (const fault of faults) explain(document, fault);
    removeRefused(faults, normaliser.holders);
  }
  return document;
}

interface Fault {
  error: ErrorObject;
  value: unknown;
  origin: Origin;
  holder: object;
  name: Name;
}

/** `if` and `propertyNames` errors only repeat the one inside them. */
function locate(error: ErrorObject, value: unknown, origin: Origin, holders: Map<object, Holder>): Fault[] {
  if (error.keyword === "if" || error.keyword === "propertyNames") return [];
  const path = error.instancePath.split("/").slice(1);
  const names = path.map((part) => part.replaceAll("~1", "/").replaceAll("~0", "~"));
  let fault: Fault = { error, value, origin, holder: {}, name: "" };
  for (const part of error.propertyName === undefined ? names : [...names, error.propertyName]) {
    const holder: object = Object(fault.value);
    const name = Array.isArray(holder) ? Number(part) : part;
    const inner = holders.get(holder)?.origins.get(name) ?? fault.origin;
    fault = { error, value: Reflect.get(holder, name), origin: inner, holder, name };
  }
  return [fault];
}

function explain(document: Document, { error, value, origin, holder, name }: Fault): void {
  const { source } = document;
  const { node, shape, key } = origin;
  const label = quoted(key?.text ?? String(name));
  const subject = Array.isArray(holder) && key ? `each item of ${label}` : label;
  const invalid = (message: string, fix: string) => source.error(node, "invalid-value", message, fix);

  if (error.propertyName !== undefined) {
    const fix = "Use letters, digits and underscores, and start with a letter.";
    source.error(key ?? node, "invalid-value", `${label} cannot be a name here`, fix);
  } else if (error.keyword === "required" && shape.kind === "record") {
    const missing = String(error.params.missingProperty);
    document.require(Object(value), missing, shape.noun, `Add "${missing}:". ${shape.keys[missing]?.about}`);
  } else if (error.keyword === "type" || node.kind !== "scalar") {
    reportWrongType(source, origin, subject);
  } else if (shape.kind === "choice") {
    const refusal = [`${label} cannot be ${quoted(node.text)}`, didYouMean(node.text, shape.values)] as const;
    if (source.storedIn !== undefined) source.abandon(node, "invalid-value", ...refusal);
    invalid(...refusal);
  } else if (error.keyword === "minimum") {
    invalid(`${label} is too small`, `Give at least ${error.params.limit}.`);
  } else if (error.keyword === "maxLength") {
    invalid(`${label} is longer than ${error.params.limit} characters`, "Shorten it.");
  } else if (shape.kind === "text" && shape.expects) {
    invalid(`${label} cannot be ${quoted(node.text)}`, `Use ${shape.expects}.`);
  } else invalid(`${subject} cannot be empty`, "Give it a value, or remove it.");
}

function reportWrongType(source: Source, { node, shape }: Origin, subject: string): void {
  const slip = node.kind === "scalar" && describe(shape) === "a mapping" && slipAt(source, node.start);
  if (slip) {
    reportSlip(source, slip.at, slip);
    return;
  }
  const found = node.kind === "scalar" ? quoted(node.text) : node.kind === "list" ? "a list" : "a mapping";
  source.error(node, "wrong-type", `${subject} must be ${describe(shape)}, not ${found}`, exampleOf(shape));
}

function exampleOf(shape: Shape): string {
  switch (shape.kind) {
    case "text":
      return "If this is meant as text, put it in quotes, or on the lines below a `|`.";
    case "duration":
      return "Write it like 90, 5m or 1h30m.";
    case "number":
      return "Write digits only, with no unit or comma.";
    case "record":
      return `Put keys under it, such as "${Object.keys(shape.keys)[0]}:".`;
    case "map":
      return 'Put "name: value" lines under it.';
    default:
      return `Write ${describe(shape)}.`;
  }
}

function removeRefused(faults: Fault[], holders: Map<object, Holder>): void {
  const lists = new Set<unknown[]>();
  for (const { error, holder, name } of faults) {
    if (error.keyword === "required") continue;
    Reflect.deleteProperty(holder, name);
    if (Array.isArray(holder)) lists.add(holder);
  }
  for (const list of lists) {
    const known = holders.get(list);
    const origins = list.flatMap((_, index) => known?.origins.get(index) ?? []);
    if (known) known.origins = new Map(origins.entries());
    const kept = list.filter(() => true);
    list.length = 0;
    for (const item of kept) list.push(item);
  }
}
