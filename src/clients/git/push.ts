// Tells a push that origin refuses from one that may work when tried again.
import { UserError } from "../../base/errors.js";
import { indent, printable } from "../../base/text/plain.js";
import { type Git, GitError } from "./git.js";
import { porcelain } from "./porcelain.js";

/** GitHub gives a broken rule a code, such as GH013 for push protection. */
const REFUSAL = /\bGH0\d\d\b|push declined/;
const MOST_LINES = 40;

/** Another try would fail alike. It is not a GitError, which is taken for an outage. */
export class PushRefused extends UserError {}

export async function push(git: Git, args: string[]): Promise<void> {
  try {
    await porcelain(git, ["push", ...args]);
  } catch (cause) {
    if (!(cause instanceof GitError) || !REFUSAL.test(cause.message)) throw cause;
    throw new PushRefused(
      `origin refused the push:\n${indent(reasonIn(cause.message))}`,
      "Allow what it names, by its link if it gives one, and try again.",
      { cause },
    );
  }
}

/** The server's own lines, less its rules and blank ones. */
function reasonIn(message: string): string {
  const said = [...printable(message).matchAll(/remote: (.*)/g)].map(([, line = ""]) =>
    line.replaceAll("—", "").trim(),
  );
  const lines = [...new Set(said.filter((line) => line !== "" && !line.startsWith("Resolving deltas")))];
  return lines.length > 0 ? lines.slice(0, MOST_LINES).join("\n") : printable(message);
}
