// The upper half of the scanner: as much of bash's grammar as it takes to know where each word stands.
import { ARRAY_LITERAL, type Findings, flag, MARK, type SimpleCommand, type Word } from "./syntax.js";
import { TooDeep, WordScanner } from "./words.js";

interface HereDocument {
  delimiter: string;
  quoted: boolean;
  stripsTabs: boolean;
  command: SimpleCommand;
}

const BLANKS = /(?:[ \t]|\\\n)+/y;
const keyword = (words: string) => new RegExp(String.raw`(?:${words})(?=[ \t\n;&|<>()]|\\\n|$)`, "y");
/** Words after which a command may start. */
const LEAD_IN = keyword(
  String.raw`if|then|elif|else|fi|while|until|do|done|time(?: +-p)?|coproc(?: +\w+(?= +[{(]))?|[!{}]`,
);
const FUNCTION = keyword("function");
const LOOP = keyword("for|select");
const IN = keyword("in");
const CASE = keyword("case");
const ESAC = keyword("esac");
const CLAUSE_END = new RegExp(`;;&?|;&|(?=${ESAC.source})`, "y");
const TEST_START = keyword(String.raw`\[\[`);
const TEST_END = keyword(String.raw`\]\]`);
const REDIRECTION = /(?:\d+|\{\w+\})?(?:<<<|<<-?|&>>?|>[>&|]|<[&>]|[<>](?!\())/y;
const NUMERIC_TEST = /^-(eq|ne|lt|le|gt|ge)$/;

class CommandScanner extends WordScanner {
  /** Here-documents whose text starts on the next line. */
  private pending: HereDocument[] = [];

  protected script(text: string): void {
    new CommandScanner(text, this.found, this.depth).list();
  }

  protected substitution(): void {
    const outer = this.pending;
    this.pending = [];
    this.enclosed(() => this.list(/\)/y));
    for (const document of this.pending) outer.push(document);
    this.pending = outer;
  }

  /** Scans commands through `closer`, and says whether it came. */
  list(closer?: RegExp): boolean {
    let pipedFrom: SimpleCommand | undefined;
    for (this.skipSpace(); this.next; this.skipSpace()) {
      if (closer && this.take(closer) !== undefined) return true;
      if (this.take(/&&|\|\||[;)]|&(?!>)|\|&?/y) || this.compound()) continue;
      const command = this.simpleCommand(pipedFrom);
      pipedFrom = this.take(/\|(?!\|)&?/y) ? command : undefined;
    }
    return false;
  }

  /** Skips blanks, comments and line ends, with the here-documents that follow them. */
  private skipSpace(): void {
    for (;;) {
      this.take(BLANKS);
      if (this.next === "#") while (!["", "\n"].includes(this.next)) this.character("comment");
      if (!this.take("\n")) return;
      for (const document of this.pending.splice(0)) this.hereDocument(document);
    }
  }

  private compound(): boolean {
    if (this.take(/\((?=\()/y)) this.balanced("(", ")", "arithmetic");
    else if (this.take("(")) this.enclosed(() => this.list(/\)/y));
    else if (this.take(TEST_START)) this.enclosed(() => this.test());
    else if (this.take(CASE)) this.enclosed(() => this.caseClauses());
    else if (this.take(FUNCTION)) flag(this.nextWord().slots, "name");
    else if (this.take(LOOP)) this.loopHead();
    else return this.take(LEAD_IN) !== undefined;
    return true;
  }

  /** `for name in words` assigns each word to the name. */
  private loopHead(): void {
    const name = this.nextWord();
    flag(name.slots, "name");
    this.skipSpace();
    if (!this.take(IN)) return;
    const assignments: Word[] = [];
    for (this.take(BLANKS); this.sees(/[^\n;&|()<>#]|[<>]\(/y); this.take(BLANKS)) {
      const { text, slots } = this.word();
      assignments.push({ text: `${name.text.replaceAll(MARK, "")}=${text}`, slots });
    }
    this.found.commands.push({ assignments, words: [], input: [] });
  }

  private nextWord(): Word {
    this.take(BLANKS);
    return this.word();
  }

  private simpleCommand(pipedFrom: SimpleCommand | undefined): SimpleCommand {
    const command: SimpleCommand = { assignments: [], words: [], input: [], pipedFrom };
    for (; this.next && !this.sees(/[\n;|()#]|&(?!>)/y); this.take(BLANKS)) {
      const redirection = this.take(REDIRECTION);
      if (redirection) {
        this.redirect(redirection, command);
        continue;
      }
      const mayAssign = command.words.length === 0;
      const word = this.collect(() => this.argument(mayAssign));
      const assigns = mayAssign && /^\w+(\[\0*\])?\+?=/.test(word.text);
      (assigns ? command.assignments : command.words).push(word);
    }
    this.found.commands.push(command);
    return command;
  }

  /** A word, which may assign to an item (`a[i + 1]=x`) or to a whole array (`a=(x y)`). */
  private argument(mayAssign: boolean): string {
    const array = mayAssign ? this.take(/[A-Za-z_]\w*\[/y) : undefined;
    const text = (array ? `${array}${this.balanced("[", "]", "subscript")}]` : "") + this.word().text;
    return text.endsWith("=") && this.take("(") ? `${text}${this.arrayItems()}` : text;
  }

  private arrayItems(): string {
    const items = this.enclosed(() => {
      for (this.skipSpace(); this.next; this.skipSpace()) {
        if (this.take(")")) return true;
        if (this.take("[")) this.balanced("[", "]", "subscript");
        if (!this.take(/[;&|(]|[<>](?!\()/y)) this.word();
      }
      return false;
    });
    return `${ARRAY_LITERAL}${items}`;
  }

  private redirect(redirection: string, command: SimpleCommand): void {
    this.take(BLANKS);
    const start = this.at;
    const target = this.word();
    const operator = redirection.replace(/^[^<>&]+/, "");
    if (operator === "<<" || operator === "<<-") {
      flag(target.slots, "delimiter");
      const quoted = /['"]|\\[^\n]/.test(this.text.slice(start, this.at));
      this.pending.push({ delimiter: target.text, quoted, stripsTabs: operator === "<<-", command });
    } else if (operator === ">&") flag(target.slots, "descriptor");
    else if (operator === "<<<" || (operator === "<" && target.text.startsWith("<"))) command.input.push(target);
  }

  private hereDocument({ delimiter, quoted, stripsTabs, command }: HereDocument): void {
    let body = "";
    while (this.next) {
      let line = this.take(quoted ? /[^\n]*/y : /(?:[^\n\\]+|\\.?)*/sy) ?? "";
      this.take("\n");
      if (!quoted) line = line.replace(/\\./gs, (pair) => (pair === "\\\n" ? "" : pair));
      if (!line.includes(MARK) && (stripsTabs ? line.replace(/^\t+/, "") : line) === delimiter) break;
      body += `${line}\n`;
    }
    command.input.push(new CommandScanner(body, this.found, this.depth).documentText(quoted));
  }

  private documentText(quoted: boolean): Word {
    return this.collect(() => {
      let text = "";
      while (this.next) text += quoted ? this.character("double", "quotedDocument") : this.quotedPiece(false);
      return text;
    });
  }

  /** The rest of a `[[`. */
  private test(): boolean {
    let previous: Word | undefined;
    for (this.skipSpace(); this.next; this.skipSpace()) {
      if (this.take(TEST_END)) return true;
      const operator = previous?.text ?? "";
      if (operator !== "=~" && this.take(/[;&|()]|[<>](?!\()/y)) continue;
      const word = operator === "=~" ? this.collect(() => this.regularExpression()) : this.word();
      if (NUMERIC_TEST.test(word.text)) flag(previous?.slots, "numericTest");
      if (NUMERIC_TEST.test(operator)) flag(word.slots, "numericTest");
      if (operator === "-v" || operator === "-R") flag(word.slots, "name");
      previous = word;
    }
    return false;
  }

  /** After `=~`, a word goes on through `|` and through anything in parentheses. */
  private regularExpression(): string {
    let text = this.word().text;
    for (let joint = this.take(/[(|]/y); joint; joint = this.take(/[(|]/y)) {
      text += (joint === "(" ? this.balanced("(", ")") : joint) + this.word().text;
    }
    return text;
  }

  /** The rest of a `case`. Its patterns end in a `)` that closes nothing. */
  private caseClauses(): boolean {
    this.nextWord();
    this.skipSpace();
    this.take(IN);
    for (this.skipSpace(); this.next; this.skipSpace()) {
      if (this.take(ESAC)) return true;
      this.take("(");
      do this.nextWord();
      while (this.take(/[ \t]*\|/y));
      if (!this.take(/[ \t]*\)/y)) return false;
      this.list(CLAUSE_END);
    }
    return false;
  }
}

/** Finds the place of each MARK in a script. Gives nothing for a script that is nested too deeply. */
export function scanScript(text: string): Findings | undefined {
  const found: Findings = { slots: [], commands: [] };
  try {
    new CommandScanner(text, found).list();
    return found;
  } catch (error) {
    if (error instanceof TooDeep) return undefined;
    throw error;
  }
}
