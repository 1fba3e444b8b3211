/** A failure the user can mend. The doors print its message and hint, never a stack trace. */
export class UserError extends Error {
  readonly hint: string | undefined;
  /** More fields for the `--json` document. */
  details: Record<string, unknown> | undefined;

  constructor(message: string, hint?: string, options?: ErrorOptions) {
    super(message, options);
    this.hint = hint;
  }
}

/** The command line itself is wrong: exit code 2. */
export class UsageError extends UserError {}

/** A person pressed Ctrl-C at a question: exit code 130. */
export class Cancelled extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message, and below it the hint. */
export function explanationOf(error: unknown): string {
  return [messageOf(error), error instanceof UserError && error.hint].filter(Boolean).join("\n");
}

/** The `ENOENT`-style code of a failed system call. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}
