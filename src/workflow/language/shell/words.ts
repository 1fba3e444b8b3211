// The lower half of the scanner: quotes and expansions. commands.ts adds the grammar around them.
import type { Hazard } from "./hazards.js";
import { type Findings, flag, MARK, type Quoting, type Word } from "./syntax.js";

const MAX_NESTING = 64;
const WORD_END = " \t\n;&|<>()";

export class TooDeep extends Error {}

export abstract class WordScanner {
  protected at = 0;

  constructor(
    protected readonly text: string,
    protected readonly found: Findings,
    protected depth = 0,
  ) {}

  /** Scans the commands of a `$(` or `<(`, through its `)`. */
  protected abstract substitution(): void;
  /** Scans text that bash cuts out first and parses later. */
  protected abstract script(text: string): void;

  protected get next(): string {
    return this.text.charAt(this.at);
  }

  protected sees(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  /** Patterns must be sticky. */
  protected take(expected: string | RegExp): string | undefined {
    if (typeof expected === "string" && !this.text.startsWith(expected, this.at)) return undefined;
    const taken = typeof expected === "string" ? expected : this.sees(expected);
    this.at += taken?.length ?? 0;
    return taken;
  }

  /** Takes one character, and notes the place if it is a reference. */
  protected character(quoting: Quoting, hazard?: Hazard): string {
    const character = this.next;
    if (character === MARK) this.found.slots.push({ quoting, hazards: new Set(hazard && [hazard]) });
    this.at += character.length;
    return character;
  }

  protected collect(scan: () => string): Word {
    const first = this.found.slots.length;
    return { text: scan(), slots: this.found.slots.slice(first) };
  }

  /** Scans a construct that must be closed: `scan` says whether it was. Gives a MARK for each reference in it. */
  protected enclosed(scan: () => boolean, hazard?: Hazard): string {
    if (++this.depth > MAX_NESTING) throw new TooDeep();
    const first = this.found.slots.length;
    const closed = scan();
    const slots = this.found.slots.slice(first);
    if (!closed) flag(slots, "unclosed");
    if (hazard) flag(slots, hazard);
    this.depth--;
    return MARK.repeat(slots.length);
  }

  /** Repeats `piece` through `closer`, and joins what it gives. */
  protected through(closer: string, piece: () => string): string {
    let text = "";
    this.enclosed(() => {
      while (this.next && this.next !== closer) text += piece();
      return this.take(closer) !== undefined;
    });
    return text;
  }

  protected word(): Word {
    return this.collect(() => {
      let text = "";
      while (this.next) {
        if (this.take(/[<>]\(/y)) text += `<${this.commandsInside()}`;
        else if (this.take(/[?*+@!]\(/y)) text += `*${this.balanced("(", ")")}`;
        else if (WORD_END.includes(this.next)) break;
        else text += this.piece();
      }
      return text;
    });
  }

  /** Scans through the `closer` that matches an `opener` already taken. */
  protected balanced(opener: string, closer: string, hazard?: Hazard): string {
    return this.enclosed(() => {
      let open = 1;
      while (this.next && open > 0) {
        if (this.next === opener) open++;
        if (this.next === closer) open--;
        this.piece();
      }
      return open === 0;
    }, hazard);
  }

  /** One piece of a word. The word of a `${x:-word}` may itself stand in quotes. */
  private piece(quoted = false): string {
    if (this.take("'")) return this.through("'", () => this.character("single"));
    if (this.take("$'")) return this.through("'", () => this.escape() ?? this.character("ansi"));
    if (this.take(/\$?"/y)) return this.through('"', () => this.quotedPiece(true));
    return this.escape() ?? this.expansion(quoted, false) ?? this.character("bare");
  }

  /** One piece of text in double quotes, or else in a here-document. */
  protected quotedPiece(inQuotes: boolean): string {
    return this.escape() ?? this.expansion(true, inQuotes) ?? this.character("double");
  }

  private escape(): string | undefined {
    if (!this.take("\\")) return undefined;
    return this.take("\n") ? "" : this.character("bare", "escaped");
  }

  private expansion(quoted: boolean, inQuotes: boolean): string | undefined {
    if (this.take("`")) return `$${this.backticks(inQuotes)}`;
    if (!this.take("$")) return undefined;
    if (this.next === MARK) return `$${this.character("bare", "escaped")}`;
    if (this.take("[")) return `$${this.balanced("[", "]", "arithmetic")}`;
    if (this.take("{")) return `$${this.parameter(quoted)}`;
    if (this.take(/\((?=\()/y)) return `$${this.balanced("(", ")", "arithmetic")}`;
    if (this.take("(")) return `$${this.commandsInside()}`;
    return `$${this.take("$") ?? ""}`;
  }

  private commandsInside(): string {
    return this.enclosed(() => {
      this.substitution();
      return true;
    });
  }

  /** Bash finds the closing backtick, removes one level of backslashes, and only then parses what is inside. */
  private backticks(inQuotes: boolean): string {
    const start = this.at;
    while (this.next && this.next !== "`") this.at += this.next === "\\" ? 2 : 1;
    const inside = this.text.slice(start, this.at).replace(inQuotes ? /\\([$`\\"])/g : /\\([$`\\])/g, "$1");
    return this.enclosed(() => {
      this.script(inside);
      return this.take("`") !== undefined;
    });
  }

  /** The rest of a `${`. */
  private parameter(quoted: boolean): string {
    const name = this.enclosed(() => {
      this.take(/[!#]?([@*#?$!-](?=[^\w\0]))?/y);
      while (/[\w\0]/.test(this.next)) this.character("bare", "name");
      if (this.take("[")) this.balanced("[", "]", "subscript");
      return true;
    });
    const isDefault = this.take(/:?[-=+]/y) !== undefined;
    const isSlice = !isDefault && this.sees(/:(?!\?)/y) !== undefined;
    // In a quoted default, single quotes hide a closing brace but are otherwise ordinary characters.
    const operand = () =>
      quoted && isDefault && this.take("'")
        ? this.through("'", () => this.expansion(true, false) ?? this.escape() ?? this.character("bare"))
        : this.piece(quoted);
    const rest = this.collect(() => this.through("}", operand));
    if (isSlice) flag(rest.slots, "arithmetic");
    return name + MARK.repeat(rest.slots.length);
  }
}
