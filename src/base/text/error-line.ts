// The one line of a program's output that says why it failed.

const LOOKED_AT = 32_000;
/** Of Node, Java, .NET and Ruby. */
const FRAME = /^\s+(?:at|from) \S/;
/** What those print after the frames: an error's fields, and the runtime's version. */
const TRAILER = /^\s|^}$|^Node\.js v\d/;
const THROWN = /^\s*(?:Caused by: |Exception in thread "[^"]*" )?[\w.$]*(?:Error|Exception)\b/;

/** The last line, unless the output ends in a stack trace: then the error above that. */
export function errorLine(output: string): string {
  const lines = output
    .trimEnd()
    .slice(-LOOKED_AT)
    .split("\n")
    .filter((line) => line.trim() !== "");
  return (aboveFrames(lines) ?? panicIn(lines) ?? lines.at(-1) ?? "").trim();
}

function aboveFrames(lines: string[]): string | undefined {
  const last = lines.findLastIndex((line) => FRAME.test(line));
  if (last < 0 || !lines.slice(last + 1).every((line) => TRAILER.test(line))) return undefined;
  const above = lines.slice(0, lines.slice(0, last).findLastIndex((line) => !FRAME.test(line)) + 1);
  // A message may have several lines. The search stops at the frames of an earlier error.
  const message = above.slice(above.findLastIndex((line) => FRAME.test(line)) + 1).slice(-40);
  return message.findLast((line) => THROWN.test(line)) ?? message.at(-1);
}

/** Of Go and Rust. */
function panicIn(lines: string[]): string | undefined {
  if (lines.at(-1)?.startsWith("note: run with `RUST_BACKTRACE")) return lines.at(-2);
  const trace = lines.findLastIndex((line) => /^goroutine \d+ \[/.test(line));
  return lines.slice(0, Math.max(0, trace)).findLast((line) => /^(?:panic|fatal error): /.test(line));
}
