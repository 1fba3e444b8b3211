import { Composer, type CST, isAlias, isScalar, isSeq, Lexer, type ParsedNode, Parser, type YAMLError } from "yaml";
import { MAX_ALIAS_GROWTH, MAX_FILE_BYTES, MAX_YAML_DEPTH, MAX_YAML_TOKENS, tooManySteps } from "./limits.js";
import type { Entry, Node, ScalarNode } from "./nodes.js";
import { CURLY_QUOTES, reportSlip, slipAt, startsWithSyntax, UNQUOTED_TEMPLATE, warnIfCutShort } from "./slips.js";
import { quoted, type Range, type Source, START } from "./source.js";

const STYLES = {
  PLAIN: "plain",
  QUOTE_SINGLE: "single",
  QUOTE_DOUBLE: "double",
  BLOCK_FOLDED: "block",
  BLOCK_LITERAL: "block",
} as const;
/** What a node costs beside its text, when aliases are weighed. */
const NODE_WEIGHT = 32;

/**
 * The file's one document, or nothing after a mistake that leaves its meaning in doubt. Call it in an `attempt`.
 * A list longer than `longestList` stops the parser there, so that a file far past the limit is refused as quickly.
 */
export function parseYaml(source: Source, longestList = Infinity): Node | undefined {
  if (Buffer.byteLength(source.text) > MAX_FILE_BYTES) {
    source.abandon(START, "limit-exceeded", "the file is larger than 2 MiB", "Split it into smaller files.");
  }
  // The library's check for repeated keys takes quadratic time, and its aliases have no bound on their text.
  const documents = new Composer({ uniqueKeys: false, schema: "core", merge: false }).compose(
    tokensOf(source, longestList),
  );
  let contents: ParsedNode | undefined;
  for (const document of documents) {
    reportSyntax(source, document.errors);
    if (!document.contents || (isScalar(document.contents) && document.contents.source === "")) continue;
    if (contents) {
      const at = { start: document.range[0], end: document.range[0] + 3 };
      source.abandon(at, "yaml-syntax", "a second YAML document starts here", "Keep one document in each file.");
    }
    contents = document.contents;
  }
  return source.failed ? undefined : new TreeBuilder(source).build(contents ?? null, START, 0);
}

function* tokensOf(source: Source, longestList: number): Generator<CST.Token> {
  const parser = new Parser();
  const here = () => ({ start: parser.offset, end: parser.offset });
  let lexemes = 0;
  for (const lexeme of new Lexer().lex(source.text)) {
    for (const token of parser.next(lexeme)) {
      yield token;
      // Past this point the parser has lost its place, and would call every further token an error.
      if (token.type === "error") return;
    }
    if (parser.stack.length > MAX_YAML_DEPTH) tooDeep(source, here());
    if (++lexemes > MAX_YAML_TOKENS) {
      source.abandon(
        here(),
        "limit-exceeded",
        "the file has over a million YAML tokens",
        "Split it into smaller files.",
      );
    }
    if (itemsBegun(parser.stack.at(-1)) > longestList) tooManySteps(source, here());
  }
  yield* parser.end();
}

function itemsBegun(token: CST.Token | undefined): number {
  // The parser opens an item for a last comment or comma too.
  if (token?.type === "flow-collection") return token.start.source === "[" ? token.items.length - 1 : 0;
  if (token?.type !== "block-seq") return 0;
  return token.items.length - (token.items.at(-1)?.start.at(-1)?.type === "seq-item-ind" ? 0 : 1);
}

function tooDeep(source: Source, at: Range): never {
  source.abandon(at, "limit-exceeded", `values are nested over ${MAX_YAML_DEPTH} deep`, "Flatten them.");
}

/** One slip upsets the lines after it, so past the first error only those with a known cause are reported. */
function reportSyntax(source: Source, errors: YAMLError[]): void {
  for (const { pos, message, code } of errors.toSorted((a, b) => a.pos[0] - b.pos[0])) {
    const at = { start: pos[0], end: pos[1] };
    const slip = slipAt(source, at.start) ?? slipAt(source, at.end);
    if (slip) reportSlip(source, slip.at, slip);
    else if (!source.failed) {
      const fix =
        code === "BAD_DQ_ESCAPE"
          ? "In double quotes a backslash starts an escape. Double it, or use single quotes."
          : "Check the indentation, quotes and brackets here and just above. Quote a value that holds YAML's own signs.";
      source.error(at, "yaml-syntax", message.charAt(0).toLowerCase() + message.slice(1, 200), fix);
    }
  }
}

class TreeBuilder {
  private readonly anchors = new Map<string, { node: Node; weight: number; height: number }>();
  /** The size of everything built so far, with aliases written out, and the aliases' share of it. */
  private weight = 0;
  private growth = 0;
  private deepest = 0;

  constructor(private readonly source: Source) {}

  build(parsed: ParsedNode | null, near: Range, depth: number): Node {
    if (parsed === null) return empty(near);
    const at = { start: parsed.range[0], end: parsed.range[1] };
    if (isAlias(parsed)) return this.follow(parsed.source, at, depth);
    // `command: ! grep x` would lose its `!` without a word.
    if (parsed.tag?.startsWith("!")) {
      const start = this.source.text.lastIndexOf(parsed.tag, at.start);
      this.refuse({ start, end: start + 1 }, startsWithSyntax("!"));
    }
    const [weightBefore, deepestBefore] = [this.weight, this.deepest];
    this.weight += NODE_WEIGHT;
    this.deepest = depth;
    const node = this.convert(parsed, at, depth);
    if (parsed.anchor) {
      this.anchors.set(parsed.anchor, { node, weight: this.weight - weightBefore, height: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return node;
  }

  private convert(parsed: Exclude<ParsedNode, { source: string; resolve: unknown }>, at: Range, depth: number): Node {
    if (isScalar(parsed)) return this.scalar(parsed.value, parsed.source, STYLES[parsed.type ?? "PLAIN"], at);
    if (isSeq(parsed))
      return { kind: "list", items: parsed.items.map((item) => this.build(item, at, depth + 1)), ...at };
    if (this.source.text.startsWith("{{", at.start)) this.refuse(at, UNQUOTED_TEMPLATE);

    const own = new Map<string, Entry>();
    const merged: Entry[] = [];
    for (const pair of parsed.items) {
      const key = this.build(pair.key, at, depth + 1);
      const value = this.build(pair.value, key, depth + 1);
      if (key.kind !== "scalar") {
        this.source.abandon(key, "yaml-syntax", "a key must be a word, not a list or mapping", "Put it in quotes.");
      }
      const earlier = own.get(key.text);
      if (key.text === "<<" && key.style === "plain") merged.push(...this.entriesToMerge(value));
      else if (earlier) {
        const message = `${quoted(key.text)} is already set on line ${this.source.lineAt(earlier.key.start).number}`;
        this.source.error(key, "duplicate-key", message, 'Remove one. If a new list item starts here, put "- " first.');
      } else own.set(key.text, { key, value });
    }
    for (const entry of merged) if (!own.has(entry.key.text)) own.set(entry.key.text, entry);
    return { kind: "map", entries: [...own.values()], ...at };
  }

  private scalar(value: unknown, text: string, style: ScalarNode["style"], at: Range): ScalarNode {
    this.weight += text.length;
    if (style === "plain") warnIfCutShort(this.source, text, at.end);
    if (style === "plain" && /^(“[^“”]*[”"]|”[^“”]*”|‘[^‘’]*’)$/.test(text)) {
      reportSlip(this.source, at, CURLY_QUOTES);
      return { kind: "scalar", value: text.slice(1, -1), text: text.slice(1, -1), style: "single", ...at };
    }
    // As a list's item, a key with an odd space after its colon is valid YAML: one piece of text.
    const slip = style === "plain" && /^[\w-]+:[^\S \t]/.test(text) ? slipAt(this.source, at.start) : undefined;
    if (slip?.code === "odd-space") reportSlip(this.source, slip.at, slip);
    const isNumber = typeof value === "number" && (Number.isFinite(value) || /\d/.test(text));
    const kept = value === null || typeof value === "boolean" || isNumber ? value : text;
    return { kind: "scalar", value: kept, text, style, ...at };
  }

  private follow(name: string, at: Range, depth: number): Node {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      const fix = `Define &${name} above it. If the value is text that starts with *, put it in quotes.`;
      this.source.abandon(at, "yaml-syntax", `no anchor above is named ${quoted(name)}`, fix);
    }
    this.weight += anchor.weight;
    this.growth += anchor.weight;
    if (this.growth > MAX_ALIAS_GROWTH) {
      this.source.abandon(
        at,
        "limit-exceeded",
        "aliases expand this file past 16 MiB",
        "Use fewer or smaller aliases.",
      );
    }
    this.deepest = Math.max(this.deepest, depth + anchor.height);
    if (this.deepest > MAX_YAML_DEPTH) tooDeep(this.source, at);
    return anchor.node;
  }

  private entriesToMerge(value: Node): Entry[] {
    return (value.kind === "list" ? value.items : [value]).flatMap((node) => {
      if (node.kind === "map") return node.entries;
      return this.source.abandon(node, "yaml-syntax", "<< can only merge mappings", "Give it an alias of a mapping.");
    });
  }

  private refuse(at: Range, { code, message, fix }: typeof CURLY_QUOTES): never {
    this.source.abandon(at, code, message, fix);
  }
}

function empty({ start, end }: Range): ScalarNode {
  return { kind: "scalar", value: null, text: "", style: "plain", start, end };
}
