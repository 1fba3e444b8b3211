// The line that has cron start a repository's schedules.
import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import { UserError } from "../base/errors.js";
import { shellQuoted } from "../base/text/plain.js";

/** Cron drops a longer command, or the end of it. */
const LONGEST_COMMAND = 990;

/** Cron's own PATH has only /usr/bin and /bin, where neither an agent nor a version manager's Node is. */
export function crontabLine(root: string, within?: string): string {
  const folders = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && existsSync(folder));
  const words = [
    process.execPath,
    process.argv[1] ?? "baton",
    "trigger-scheduled",
    ...(within ? ["--within", within] : []),
  ];
  const path = shellQuoted([...new Set(folders)].join(delimiter));
  const command = `cd ${shellQuoted(root)} && PATH=${path} ${words.map(shellQuoted).join(" ")}`;
  if (command.length > LONGEST_COMMAND) {
    throw new UserError("this shell's PATH is too long for a line of cron", "Run this again with a shorter one.");
  }
  // To cron, a bare % is a line break.
  return `*/5 * * * * ${command.replaceAll("%", "\\%")}`;
}
