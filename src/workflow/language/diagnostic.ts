/** A place in a file. Lines and columns count from 1. */
export interface Place {
  file: string;
  line: number;
  column: number;
  /** Characters to underline. */
  length: number;
  sourceLine: string;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning";
  /** Stable, in kebab case: `unknown-key`. */
  code: string;
  message: string;
  fix: string;
}

/** A mistake inside one string, at offsets into it. The reader of the file turns it into a Diagnostic. */
export interface Problem {
  /** An error unless it says otherwise. */
  severity?: "warning";
  code: string;
  message: string;
  fix: string;
  start: number;
  end: number;
}

export function hasErrors(diagnostics: Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}
