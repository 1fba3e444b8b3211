// A `terminal` or `gate` step.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { errorLine } from "../../base/text/error-line.js";
import type { CommandWork, Outcome } from "../../engine/task.js";
import { filledScript } from "../../workflow/language/shell/filled.js";
import { failure, type StepContext } from "./context.js";

/** Values past this, all told, go through files: the environment has a size limit. */
const ENVIRONMENT_BYTES = 32 * 1024;
const SHOWN_ERROR = 300;
const SHOWN_VALUE = 1000;
/** Longer than any secret, so that one which the cut goes through is still recognised. */
const MASKED_VALUE = 64_000;

export async function runCommand(
  { script, values }: CommandWork,
  name: string,
  context: StepContext,
): Promise<Outcome> {
  if (values.some((value) => value.includes("\0"))) {
    return failure("a value in the command holds a NUL character, which bash cannot hold: pass it in a file", false);
  }
  const env = { ...context.env };
  let room = ENVIRONMENT_BYTES;
  // Each ends up in a variable that the step's own programs do not inherit. One line keeps bash's line numbers true.
  const loading = values.map((value, index) => {
    const variable = `BATON_VALUE_${index}`;
    const size = Buffer.byteLength(value);
    if (size <= room) {
      room -= size;
      env[variable] = value;
      return `export -n ${variable}; `;
    }
    env[variable] = join(context.scratch(), variable);
    writeFileSync(env[variable], value);
    return `export -n ${variable}; IFS= read -r -d '' ${variable} < "$${variable}" || true; `;
  });
  const shown = values.map((value) => excerptOf(value, context));
  context.emit({ kind: "command", text: filledScript(script, shown) });
  const { exitCode, stdout, stderr, cut, notUtf8 } = await context.spawn({
    script: loading.join("") + script,
    name,
    cwd: context.cwd,
    env,
    isShown: true,
  });
  const error = exitCode === 0 ? undefined : explain(exitCode, context.redact(stderr.trim() === "" ? stdout : stderr));
  return { output: stdout.endsWith("\n") ? stdout.slice(0, -1) : stdout, stderr, exitCode, cut, notUtf8, error };
}

function excerptOf(value: string, { redact }: StepContext): string {
  const masked = redact(value.slice(0, MASKED_VALUE));
  if (masked.length <= SHOWN_VALUE && value.length <= MASKED_VALUE) return masked;
  return `${masked.slice(0, SHOWN_VALUE)} [cut: ${value.length} characters in all]`;
}

function explain(exitCode: number, output: string): Outcome["error"] {
  const line = errorLine(output).slice(0, SHOWN_ERROR);
  if (line.endsWith("Argument list too long")) {
    const way = "give it on standard input instead, as in: printf %s {{step.output}} | program";
    return { message: `a value is too large to be a program's argument (${line}); ${way}`, retryable: false };
  }
  return { message: `exit code ${exitCode}${line && `: ${line}`}`, retryable: true };
}
