// The one place where other spellings and ordinary forms become the form that the schema checks.
import { parseDuration } from "./duration.js";
import type { RecordForm, Shape } from "./keys/shape.js";
import { MAX_STEPS, tooManySteps } from "./limits.js";
import { type Entry, type Node, type ScalarNode, toJson } from "./nodes.js";
import { parseBoolean, parseNumber } from "./scalars.js";
import { reportSlip, slipAt } from "./slips.js";
import { quoted, type Source } from "./source.js";
import { suggest } from "./suggest.js";

/** Where a value came from, and what it should be. */
export interface Origin {
  node: Node;
  /** Its key as typed; for a list's item, the list's key. */
  key: ScalarNode | undefined;
  shape: Shape;
}

/** What is known of one list or mapping in the result. */
export interface Holder {
  node: Node;
  origins: Map<string | number, Origin>;
  /** Keys that a misspelt key probably meant. */
  meant?: string[];
}

const spellingsByRecord = new Map<RecordForm, Map<string, string>>();

/** Each spelling of a record's keys, to the key that it means. */
function spellingsOf(shape: RecordForm): Map<string, string> {
  const known = spellingsByRecord.get(shape) ?? new Map<string, string>();
  if (known.size === 0) {
    for (const [name, { also = [] }] of Object.entries(shape.keys)) {
      for (const spelling of [name, ...also]) known.set(spelling, name);
    }
    spellingsByRecord.set(shape, known);
  }
  return known;
}

export class Normaliser {
  readonly holders = new Map<object, Holder>();
  private steps = 0;

  constructor(private readonly source: Source) {}

  /** A value that has no reading in its shape is passed on as it is, for the schema to refuse. */
  value(origin: Origin): unknown {
    const { node, key, shape } = origin;
    if (shape.kind === "any") return toJson(node, shape.asTyped);
    if (shape.kind === "step" || shape.kind === "either") {
      if (shape.kind === "step" && ++this.steps > MAX_STEPS) tooManySteps(this.source, node);
      origin.shape = shape.kind === "step" ? shape.shape() : isOfKind(node, shape.when) ? shape.first : shape.second;
      return this.value(origin);
    }
    if (shape.kind === "list") {
      const items = node.kind === "list" ? node.items : [node];
      const split = shape.commas ? items.flatMap((item) => splitAtCommas(item)) : items;
      return this.fill(
        [],
        node,
        split.map((item, index) => [index, { node: item, key, shape: shape.item }]),
      );
    }
    if (node.kind === "scalar") {
      if (shape.kind !== "record" || !shape.shorthand || node.value === null) return scalar(node, shape);
      const name = shape.shorthand(node.text);
      const implied = shape.keys[name];
      return implied && this.fill({}, node, [[name, { node, key, shape: implied.shape }]]);
    }
    if (node.kind === "map" && shape.kind === "record") return this.record(node, node.entries, shape);
    if (node.kind === "map" && shape.kind === "map") {
      const values = node.entries.map(({ key, value }): Slot => [key.text, { node: value, key, shape: shape.value }]);
      // With no prototype, `__proto__` is a name like any other.
      return this.fill(Object.create(null), node, values);
    }
    return node.kind === "list" ? [] : null;
  }

  private fill(result: object, node: Node, slots: Iterable<Slot>, meant?: string[]): object {
    const origins = new Map(slots);
    this.holders.set(result, { node, origins, meant });
    for (const [name, origin] of origins) Reflect.set(result, name, this.value(origin));
    return result;
  }

  private record(node: Node, entries: Entry[], shape: RecordForm): object {
    const spellings = spellingsOf(shape);
    const origins = new Map<string, Origin>();
    const meant: string[] = [];
    for (const { key, value } of entries.flatMap((entry) => lift(entry, shape))) {
      if (key.text.startsWith("x-")) continue;
      const name = spellings.get(key.text) ?? "";
      const known = shape.keys[name];
      const earlier = origins.get(name)?.key;
      if (!known) meant.push(...this.unknownKey(key, shape));
      else if (earlier) {
        const line = this.source.lineAt(earlier.start).number;
        const message = `${quoted(key.text)} sets what ${quoted(earlier.text)} on line ${line} has set`;
        this.source.error(key, "duplicate-key", message, "Remove one of the two.");
      } else if (!isEmpty(value)) origins.set(name, { node: value, key, shape: known.shape });
    }
    return this.fill({}, node, origins, meant);
  }

  /** Reports it, and gives the keys that were probably meant. */
  private unknownKey(key: ScalarNode, shape: RecordForm): string[] {
    const spellings = spellingsOf(shape);
    const holders = Object.keys(shape.alsoUnder ?? {});
    const [word = ""] = key.text.trim().split("：");
    const near = spellings.has(word) ? word : suggest(word, [...spellings.keys(), ...holders]);
    const slip = word === key.text ? undefined : slipAt(this.source, key.start);
    if (slip) reportSlip(this.source, slip.at, slip);
    else if (holders.includes(word)) {
      this.source.error(key, "wrong-type", `${quoted(word)} must be a mapping`, "Put keys and values under it.");
    } else {
      const names = Object.keys(shape.keys);
      const choices = names.length <= 20 ? `It takes: ${names.join(", ")}.` : "docs/keys.md lists the keys.";
      const fix = near ? `Did you mean "${near}"?` : `${choices} Start a key of your own with "x-".`;
      this.source.error(key, "unknown-key", `${quoted(key.text)} is not a key of ${shape.noun}`, fix);
    }
    const meant = near ?? word;
    return holders.includes(meant) ? [meant, ...(shape.alsoUnder?.[meant] ?? [])] : [spellings.get(meant) ?? meant];
  }
}

type Slot = [string | number, Origin];

function isEmpty(node: Node): boolean {
  return node.kind === "scalar" && node.value === null;
}

function isOfKind(node: Node, kind: "boolean" | "string" | "object"): boolean {
  if (node.kind !== "scalar") return node.kind === "map" && kind === "object";
  return kind === "string" || (kind === "boolean" && parseBoolean(node.text) !== undefined);
}

/** Moves keys up from under `config` or `retry`. A holder that is no key itself gives up all that it holds. */
function lift(entry: Entry, shape: RecordForm): Entry[] {
  const { key, value } = entry;
  const names = shape.alsoUnder && Object.hasOwn(shape.alsoUnder, key.text) && shape.alsoUnder[key.text];
  if (!names) return [entry];
  if (value.kind !== "map") return isEmpty(value) ? [] : [entry];
  if (!shape.keys[key.text]) return value.entries;
  const lifted = value.entries.filter((inner) => names.includes(inner.key.text));
  const kept = value.entries.filter((inner) => !names.includes(inner.key.text));
  return kept.length > 0 ? [{ key, value: { ...value, entries: kept } }, ...lifted] : lifted;
}

function splitAtCommas(node: Node): Node[] {
  if (node.kind !== "scalar" || !/[,，]/.test(node.text)) return [node];
  const words = node.text.split(/[,，]/).flatMap((word) => word.trim() || []);
  return words.map((word) => ({ ...node, text: word, value: word }));
}

function finite({ value, text }: ScalarNode): unknown {
  return typeof value === "number" && !Number.isFinite(value) ? text : value;
}

function scalar(node: ScalarNode, shape: Shape): unknown {
  switch (shape.kind) {
    case "text":
      return node.text;
    case "choice": {
      const word = node.text.trim().toLowerCase().replace(/[- ]/g, "_");
      return Object.hasOwn(shape.also, word) ? shape.also[word] : word;
    }
    case "number":
      return parseNumber(node.text) ?? finite(node);
    case "duration":
      return parseNumber(node.text) ?? parseDuration(node.text) ?? finite(node);
    case "boolean":
      return parseBoolean(node.text) ?? node.value;
    default:
      return node.value;
  }
}
