import { UserError } from "../../base/errors.js";
import type { Diagnostic, Place } from "./diagnostic.js";
import { MAX_DIAGNOSTICS } from "./limits.js";

/** Offsets into a file's text. */
export interface Range {
  start: number;
  end: number;
  /** Another file than the one that is being read, such as a prompt's. */
  file?: Source;
}

export const START: Range = { start: 0, end: 0 };

/** Ends the reading of a file that is past a limit. What was found by then stands. */
class Abandoned extends Error {}

/** The version of the language. It rises when the same text could mean something else, as with a new built-in name. */
export const LANGUAGE = 2;

/**
 * The errors after which a part of the workflow cannot be built. Only these count in a run's stored text, which passed
 * every check of its day. So a new check takes a code that is not listed here, and still builds what it objects to.
 */
const NOT_UNDERSTOOD = new Set([
  "unreadable-file",
  "yaml-syntax",
  "unknown-key",
  "wrong-type",
  "duplicate-id",
  "unknown-step",
  "dependency-cycle",
  "unknown-name",
  "bad-condition",
  "unknown-workflow",
  "workflow-cycle",
]);

/** One file's text, and the mistakes found in it. */
export class Source {
  readonly text: string;
  readonly diagnostics: Diagnostic[] = [];
  private readonly counts = { error: 0, warning: 0 };
  /** Text under a YAML anchor is read once for each alias, but is only wrong once. */
  private readonly seen = new Set<string>();
  private lineStarts: number[] | undefined;

  constructor(
    readonly file: string,
    text: string,
    /** For a run's stored text, the version of the language that it was checked in. */
    readonly storedIn?: number,
  ) {
    this.text = cleanText(text);
  }

  static unreadable(file: string, { message, hint = "Check the file." }: UserError): Source {
    const source = new Source(file, "");
    source.error(START, "unreadable-file", message, hint);
    return source;
  }

  get failed(): boolean {
    return this.counts.error > 0;
  }

  /** Whether one more warning would be kept, for those that take work to word. */
  get takesWarnings(): boolean {
    return this.storedIn === undefined && this.counts.warning < MAX_DIAGNOSTICS;
  }

  error(at: Range, code: string, message: string, fix: string): void {
    if (this.storedIn !== undefined && !NOT_UNDERSTOOD.has(code)) return;
    if (this.counts.error === MAX_DIAGNOSTICS) {
      this.abandon(at, "too-many-errors", `stopped after ${MAX_DIAGNOSTICS} errors`, "Mend these, then check again.");
    }
    this.add("error", at, code, message, fix);
  }

  warn(at: Range, code: string, message: string, fix: string): void {
    if (this.takesWarnings) this.add("warning", at, code, message, fix);
  }

  /** Reports an error and leaves the enclosing `attempt`. */
  abandon(at: Range, code: string, message: string, fix: string): never {
    this.add("error", at, code, message, fix);
    throw new Abandoned();
  }

  attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof Abandoned) return undefined;
      throw error;
    }
  }

  /** In the order of the file. */
  sorted(): Diagnostic[] {
    return this.diagnostics.toSorted((a, b) => a.line - b.line || a.column - b.column);
  }

  /** For callers that want a value or nothing. */
  throwIfFailed(): void {
    const [first, ...others] = this.sorted().filter(({ severity }) => severity === "error");
    if (!first) return;
    const headline = ({ file, line, column, message }: Diagnostic) => `${file}:${line}:${column}: ${message}`;
    const more = others.flatMap((other) => [`error: ${headline(other)}`, other.fix]);
    throw new UserError(headline(first), [first.fix, ...more].join("\n"));
  }

  /** The whole line that holds an offset, without its line break. */
  lineAt(offset: number): Range & { number: number; text: string } {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    let [low, high] = [0, this.lineStarts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    const start = this.lineStarts[low] ?? 0;
    const end = (this.lineStarts[low + 1] ?? this.text.length + 1) - 1;
    return { number: low + 1, start, end, text: this.text.slice(start, end) };
  }

  place({ start, end }: Range): Place {
    const line = this.lineAt(start);
    const length = Math.max(1, Math.min(end, line.end) - start);
    return { file: this.file, line: line.number, column: start - line.start + 1, length, sourceLine: line.text };
  }

  private add(severity: Diagnostic["severity"], at: Range, code: string, message: string, fix: string): void {
    const identity = `${at.file?.file ?? ""} ${at.start} ${message}`;
    if (this.seen.has(identity)) return;
    this.seen.add(identity);
    this.counts[severity]++;
    this.diagnostics.push({ ...(at.file ?? this).place(at), severity, code, message, fix });
  }
}

/** Without a byte-order mark, and with Unix line ends. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** A user's word, quoted and cut to fit in a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 70 ? `${text.slice(0, 67)}...` : text);
}
