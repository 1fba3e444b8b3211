import { printable } from "../report/text.js";
import { EXIT, type Reply } from "./define.js";

/** The reply when a person says no. */
export const DECLINED: Reply = { json: { declined: true }, text: "Nothing was changed.", exitCode: EXIT.failed };

/** For what a person should see beside a command's result, or before its question. It stays out of stdout. */
export function tell(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function warn(message: string): void {
  tell(printable(`warning: ${message}`));
}
