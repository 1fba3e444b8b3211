/** A command of Baton's that would help. It is data, because a terminal and a comment spell commands differently. */
export interface NextCommand {
  /** Such as "Follow it". */
  purpose: string;
  verb: string;
  args: string[];
}

export function nextCommand(purpose: string, verb: string, ...args: string[]): NextCommand {
  return { purpose, verb, args };
}

/** `program` is what is typed before the verb. */
export function spellCommand({ purpose, verb, args }: NextCommand, program = "baton"): string {
  return `${purpose}: ${[program, verb, ...args].join(" ")}`;
}

/** A failure the user can mend. The doors print its message and hint, never a stack trace. */
export class UserError extends Error {
  /** What to do about it, as a terminal says it. */
  readonly hint: string | undefined;
  /** The hint as data, where it is a command. */
  readonly next: NextCommand | undefined;
  /** More fields for the `--json` document. */
  details: Record<string, unknown> | undefined;

  constructor(message: string, hint?: string | NextCommand, options?: ErrorOptions) {
    super(message, options);
    this.next = typeof hint === "object" ? hint : undefined;
    this.hint = typeof hint === "object" ? spellCommand(hint) : hint;
  }
}

/** The command line itself is wrong: exit code 2. */
export class UsageError extends UserError {}

/** A person pressed Ctrl-C at a question: exit code 130. */
export class Cancelled extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message, and below it the hint. `spell` words a hint that is a command. */
export function explanationOf(error: unknown, spell: (next: NextCommand) => string = spellCommand): string {
  const hint = error instanceof UserError && (error.next ? spell(error.next) : error.hint);
  return [messageOf(error), hint].filter(Boolean).join("\n");
}

/** The `ENOENT`-style code of a failed system call. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
