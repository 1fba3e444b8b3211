import { CommanderError } from "commander";
import { Cancelled, codeOf, messageOf, UsageError, UserError } from "../base/errors.js";
import { forgetHookRepository } from "../clients/git/git.js";
import { EXIT } from "./define.js";
import { createProgram } from "./program.js";

// Output that cannot be written must not stop a run.
let lostOutput: Error | undefined;
process.stderr.on("error", () => {});
process.stdout.on("error", (error) => {
  // A reader that leaves early, as `head` does, or a terminal that was closed, wants no more.
  if (codeOf(error) !== "EPIPE" && codeOf(error) !== "EIO") lostOutput = error;
});
process.on("exit", () => {
  if (!lostOutput) return;
  process.stderr.write(
    `error: cannot write to standard output: ${lostOutput.message.replace(/^\w+: |, write$/g, "")}\n`,
  );
  process.exitCode ||= EXIT.failed;
});

forgetHookRepository();

createProgram()
  .parseAsync(commandFirst(process.argv.slice(2)), { from: "user" })
  .catch(async (error: unknown) => {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const message = messageFor(error);
    const hint = error instanceof UserError ? error.hint : undefined;
    if (process.argv.includes("--json")) {
      const details = error instanceof UserError ? error.details : undefined;
      process.stdout.write(`${JSON.stringify({ error: { message, hint }, ...details }, null, 2)}\n`);
    }
    if (process.env.BATON_DEBUG) console.error(error);
    else if (error instanceof Cancelled) console.error("Cancelled.");
    else if (!(error instanceof CommanderError)) (await import("./notes.js")).complain(message, hint);
    process.exitCode = exitCodeFor(error);
  });

/** A file that cannot be read or written is named with the reason, and without Node's codes. */
function messageFor(error: unknown): string {
  return messageOf(error)
    .replace(/^error: /, "")
    .replace(/^E[A-Z]+: ([^,]+), \w+ '(.+)'$/, "cannot use $2: $1");
}

/** The flags that every command takes may also come before it. */
function commandFirst(args: string[]): string[] {
  const start = args.findIndex((arg) => !["--json", "--yes", "-y"].includes(arg));
  if (start <= 0) return args;
  const end = start + (args[start] === "community" ? 2 : 1);
  return [...args.slice(start, end), ...args.slice(0, start), ...args.slice(end)];
}

function exitCodeFor(error: unknown): number {
  if (error instanceof Cancelled) return EXIT.cancelled;
  return error instanceof CommanderError || error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
